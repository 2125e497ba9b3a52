"""From several annotators to one gold: what all agree on, and a suspect for each link that they do not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from msgspec.structs import replace

from ..checks.findings import Fix
from ..editing import EditError, mentions
from ..model import Corpus, Document, LinkKind
from ..model.arguments import base_role, counterparts
from ..text.wording import plural, quote
from .inputs import ReviewInput, narrowed, place_of, stable_key
from .proposals import CHANGED, event_words
from .suspects import Proposal, Suspect
from .ties import Namer, Seen, Tie, linked, said, ties_of


def _in_terms_of(inputs: ReviewInput, gold: Document, answers: Document) -> Namer:
    """Names an annotator's mention by the key of its version in the gold, or by what it says if the gold has none."""
    pairs = Seen(inputs, gold, answers).versions
    return lambda end: pairs[end.key].key if end.key in pairs else (place_of(end), inputs.arguments(answers, end))


def agreed(inputs: ReviewInput) -> dict[int, Document]:
    """The gold is one of the annotators. Nothing is agreed in a document that one of them lacks."""
    return {
        index: _shared(
            inputs, document, [annotator.predictions[index] or Document("") for annotator in inputs.annotators]
        )
        for index, document in enumerate(inputs.gold.documents)
    }


def _shared(inputs: ReviewInput, document: Document, peers: list[Document]) -> Document:
    heads, held = [each for each in document.mentions if each.parent is None], list(ties_of(document))
    dropped, disputed = set[int](), set[int]()
    for peer in peers:
        pairs, name = counterparts(document, peer, inputs.label), _in_terms_of(inputs, document, peer)
        same = (
            pairs[m.key].key for m in peer.mentions if m.key in pairs and inputs.label(m) == inputs.label(pairs[m.key])
        )
        dropped |= {each.key for each in heads}.difference(same)
        theirs, seen = {said(tie, name) for tie, _ in ties_of(peer)}, Seen(inputs, peer, document)
        # A cluster outlives a member that the other lacks.
        lacking = (own for tie, own in held if (seen.lacks(tie) if _is_cluster(tie) else said(tie) not in theirs))
        disputed.update(link.key for own in lacking for link in own if not link.entities)
        agreed = {(each.type, frozenset(each.entities)) for each in peer.links}
        disputed.update(e.key for e in document.links if e.entities and (e.type, frozenset(e.entities)) not in agreed)
        if adapter := inputs.task.adapter:
            counts = Counter(map(adapter.identity, peer.statements))
            for statement in document.statements:
                counts[identity := adapter.identity(statement)] -= 1
                dropped.update([statement.key] if counts[identity] < 0 else [])
    kept = replace(document, links=tuple(each for each in document.links if each.key not in disputed))
    for key in sorted(dropped) if heads else ():
        kept = mentions.delete(kept, key)
    return replace(kept, statements=tuple(each for each in kept.statements if each.key not in dropped))


def _is_cluster(tie: Tie) -> bool:
    return tie[0].kind is LinkKind.CLUSTER


def link_suspects(inputs: ReviewInput) -> Iterator[Suspect]:
    """Suspects for the links in dispute. Each is asked only while the gold has its mentions and lacks the link."""
    latest: dict[int, tuple[Document, Seen]] = {}

    def seen(now: Document, answers: Document) -> Seen:
        """All links of a document are checked after each edit of it."""
        if id(answers) not in latest or latest[id(answers)][0] is not now:
            latest[id(answers)] = now, Seen(inputs, now, answers)
        return latest[id(answers)][1]

    for index, document in enumerate(inputs.gold.documents):
        held = {said(tie) for tie, _ in ties_of(document)}
        voters, ties = defaultdict[Hashable, dict[str, None]](dict), dict[Hashable, tuple[Tie, Document]]()
        peers = [
            (annotator.name, answers) for annotator in inputs.annotators if (answers := annotator.predictions[index])
        ]
        for voter, answers in (each for each in peers if each[1].links):
            name = _in_terms_of(inputs, document, answers)
            for tie, _ in ties_of(answers):
                if (what := said(tie, name)) not in held and len(tie[1]) > 1:
                    voters[what][voter] = None
                    ties.setdefault(what, (tie, answers))
        for what, (tie, answers) in ties.items():
            have = "have" if len(voters[what]) > 1 else "has"
            reason = f"{len(voters[what])} of {plural(len(peers), 'annotator')} {have} this link."
            yield _suspect(inputs, index, tie, answers, reason, tuple(voters[what]), seen)


def _suspect(
    inputs: ReviewInput,
    index: int,
    tie: Tie,
    answers: Document,
    reason: str,
    voters: tuple[str, ...],
    seen: Callable[[Document, Document], Seen],
) -> Suspect:
    (link_type, ends), document = tie, inputs.gold.documents[index]
    is_cluster, shared = link_type.kind is LinkKind.CLUSTER, [m for m in ends if inputs.shares_trigger(answers, m)]
    words = (", " if is_cluster else " → ").join(
        quote(document.text_of(end), 25) + event_words(inputs, answers, end) * (end in shared) for end in ends
    )
    name = link_type.name if is_cluster else base_role(link_type.name)
    key = stable_key(document.id, (link_type.kind.value, name, tuple(map(place_of, ends))))
    if shared or name != link_type.name:
        key = narrowed(key, link_type.name, [(end.type, inputs.arguments(answers, end)) for end in shared])

    def revise(gold: Corpus) -> dict[int, Document]:
        if not (own := seen(gold.documents[index], answers).ends(tie)):
            raise EditError("The gold lacks a mention that this link needs.")
        return {index: linked(gold.documents[index], link_type, own)}

    def obstacle(gold: Corpus) -> str:
        return "" if seen(gold.documents[index], answers).lacks(tie) else CHANGED

    proposal = Proposal(
        Fix(f"Add {link_type.name}: {words}", revise), reason, voters=voters, choice="Link them", summary=f"add {name}"
    )
    question = f"Do {words} belong together?" if is_cluster else f"Is there a link {link_type.name}: {words}?"
    return Suspect(
        index,
        (key,),
        words,
        ends[0].span,
        None,
        reason,
        (proposal,),
        0,
        obstacle,
        question=question,
        keeping="Leave it out",
        is_conditional=True,
    )
