"""From several annotators to one gold: what all agree on, and a suspect for each link that they do not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from msgspec.structs import replace

from ..checks.findings import Fix
from ..editing import EditError, links, mentions
from ..editing.links import LinkType
from ..model import Corpus, Document, Link, LinkKind, Mention
from ..model.arguments import base_role, counterparts
from ..model.clusters import clusters_of, is_cluster_link
from ..model.entity_links import drawn_links
from ..text.wording import plural, quote
from .inputs import ReviewInput, narrowed, place_of, stable_key
from .proposals import CHANGED, event_words
from .suspects import Proposal, Suspect

_Tie = tuple[LinkType, tuple[Mention, ...]]
"""A relation, an argument or a whole cluster, with its mentions."""
_Namer = Callable[[Mention], Hashable]


def _ties(document: Document) -> Iterator[tuple[_Tie, tuple[Link, ...]]]:
    """A cluster is one, however its relations are chained."""
    by_key = {mention.key: mention for mention in document.mentions}
    for link in (each for each in drawn_links(document) if each.members and not is_cluster_link(each)):
        name = base_role(link.type) if link.kind is LinkKind.ARGUMENT else link.type
        ends = tuple(by_key[key] for key in link.members if key in by_key)
        yield (LinkType(link.kind, name, link.roles), ends), (link,)
    for cluster in clusters_of(document):
        ends = tuple(mentions.in_text_order(by_key[key] for key in cluster.members if key in by_key))
        is_chain = cluster.links[0].kind is LinkKind.RELATION
        yield (LinkType(LinkKind.CLUSTER, cluster.type, as_chain=is_chain), ends), cluster.links


def _said(tie: _Tie, name: _Namer = lambda mention: mention.key) -> Hashable:
    link_type, ends = tie[0], map(name, tie[1])
    return link_type.kind, link_type.name, frozenset(ends) if link_type.kind is LinkKind.CLUSTER else tuple(ends)


def _in_terms_of(inputs: ReviewInput, gold: Document, answers: Document) -> _Namer:
    """Names an annotator's mention by its key in the gold, or by what it says if the gold lacks it."""
    pairs = counterparts(gold, answers, inputs.label)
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
    heads, held = [each for each in document.mentions if each.parent is None], list(_ties(document))
    dropped, disputed = set[int](), set[int]()
    for peer in peers:
        pairs, name = counterparts(document, peer, inputs.label), _in_terms_of(inputs, document, peer)
        same = (
            pairs[m.key].key for m in peer.mentions if m.key in pairs and inputs.label(m) == inputs.label(pairs[m.key])
        )
        dropped |= {each.key for each in heads}.difference(same)
        theirs = {_said(tie, name) for tie, _ in _ties(peer)}
        disputed.update(link.key for tie, own in held if _said(tie) not in theirs for link in own if not link.entities)
        agreed = {(each.type, frozenset(each.entities)) for each in peer.links}
        disputed.update(e.key for e in document.links if e.entities and (e.type, frozenset(e.entities)) not in agreed)
        if adapter := inputs.task.adapter:
            counts = Counter(map(adapter.identity, peer.statements))
            for statement in document.statements:
                counts[said := adapter.identity(statement)] -= 1
                dropped.update([statement.key] if counts[said] < 0 else [])
    kept = replace(document, links=tuple(each for each in document.links if each.key not in disputed))
    for key in sorted(dropped) if heads else ():
        kept = mentions.delete(kept, key)
    return replace(kept, statements=tuple(each for each in kept.statements if each.key not in dropped))


def link_suspects(inputs: ReviewInput) -> Iterator[Suspect]:
    """Suspects for the links in dispute. They rank below mentions, which must be settled first."""
    for index, document in enumerate(inputs.gold.documents):
        held = {_said(tie) for tie, _ in _ties(document)}
        voters, ties = defaultdict[Hashable, dict[str, None]](dict), dict[Hashable, tuple[_Tie, Document]]()
        peers = [
            (annotator.name, answers) for annotator in inputs.annotators if (answers := annotator.predictions[index])
        ]
        for voter, answers in (each for each in peers if each[1].links):
            name = _in_terms_of(inputs, document, answers)
            for tie, _ in _ties(answers):
                if (said := _said(tie, name)) not in held and len(tie[1]) > 1:
                    voters[said][voter] = None
                    ties.setdefault(said, (tie, answers))
        for said, (tie, answers) in ties.items():
            have = "have" if len(voters[said]) > 1 else "has"
            reason = f"{len(voters[said])} of {plural(len(peers), 'annotator')} {have} this link."
            yield _suspect(inputs, index, tie, answers, reason, tuple(voters[said]))


def _suspect(
    inputs: ReviewInput, index: int, tie: _Tie, answers: Document, reason: str, voters: tuple[str, ...]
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

    def linked(gold: Corpus) -> dict[int, Document]:
        revised = gold.documents[index]
        pairs = counterparts(revised, answers, inputs.label)
        if lacking := [end for end in ends if end.key not in pairs]:
            raise EditError(f"The gold has no mention {quote(document.text_of(lacking[0]), 30)} to link.")
        for other in ends[1:]:
            revised = links.add(revised, pairs[ends[0].key].key, pairs[other.key].key, link_type)
        return {index: revised}

    def obstacle(gold: Corpus) -> str:
        if (now := gold.documents[index]) is document:
            return ""
        said = _said(tie, _in_terms_of(inputs, now, answers))
        return CHANGED if any(_said(each) == said for each, _ in _ties(now)) else ""

    proposal = Proposal(Fix(f"Add {link_type.name}: {words}", linked), reason, voters=voters)
    return Suspect(index, (key,), words, ends[0].span, None, reason, (proposal,), 0, obstacle)
