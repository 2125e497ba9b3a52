"""From several annotators to one gold: what all agree on, and a suspect for each link that they do not."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from ..editing import EditError, links, mentions
from ..editing.links import LinkType
from ..model import Corpus, Document, Link, LinkKind, Mention, Statement
from ..model.clusters import clusters_of, is_cluster_link
from ..model.problems import counted, quoted
from .findings import Fix
from .proposals import CHANGED
from .subject import Subject, place_of, stable_key
from .suspects import Proposal, Suspect

_Tie = tuple[LinkType, tuple[Mention, ...]]
"""A relation, an argument or a whole cluster, with its mentions."""


def _said(subject: Subject, label: Mention | Statement) -> Hashable:
    if isinstance(label, Mention):
        return place_of(label), subject.label(label)
    assert subject.task.phrasing
    return subject.task.phrasing.identity(label)


def _ties(document: Document) -> dict[Hashable, tuple[_Tie, list[Link]]]:
    """By what they say. A cluster is the same however its relations are chained."""
    by_key, ties = {mention.key: mention for mention in document.mentions}, {}
    for link in (each for each in document.links if not is_cluster_link(each)):
        ends = tuple(by_key[key] for key in link.members if key in by_key)
        said = link.kind.value, links.base_role(link.type), tuple(map(place_of, ends))
        ties.setdefault(said, ((LinkType(link.kind, link.type, link.roles), ends), []))[1].append(link)
    for cluster in clusters_of(document):
        ends = tuple(mentions.in_text_order(by_key[key] for key in cluster.members if key in by_key))
        link_type = LinkType(LinkKind.CLUSTER, cluster.type, as_chain=cluster.links[0].kind is LinkKind.RELATION)
        ties["cluster", cluster.type, tuple(map(place_of, ends))] = (link_type, ends), list(cluster.links)
    return ties


def agreed(subject: Subject) -> dict[int, Document]:
    """The gold is one of the annotators. A document that only some of them have goes by those."""
    revised = {}
    for index, document in enumerate(subject.gold.documents):
        peers = list(filter(None, (voice.answers[index] for voice in subject.voices)))
        common = Counter(_said(subject, label) for label in _own_labels(document))
        for peer in peers:
            common &= Counter(_said(subject, label) for label in _own_labels(peer))
        others = [_ties(peer) for peer in peers]
        disputed = {
            link.key
            for said, (_, held) in _ties(document).items()
            if not all(said in each for each in others)
            for link in held
        }
        kept, dropped = (
            replace(document, links=tuple(each for each in document.links if each.key not in disputed)),
            set[int](),
        )
        for label in _own_labels(document):
            common[said := _said(subject, label)] -= 1
            if common[said] < 0:
                dropped.add(label.key)
        for key in dropped if document.mentions else ():
            kept = mentions.delete(kept, key)
        revised[index] = replace(kept, statements=tuple(each for each in kept.statements if each.key not in dropped))
    return revised


def _own_labels(document: Document) -> list[Mention | Statement]:
    return [*document.statements, *(mention for mention in document.mentions if mention.parent is None)]


def link_suspects(subject: Subject) -> Iterator[Suspect]:
    """They score below any mention, since a link needs its mentions to be settled first."""
    for index, document in enumerate(subject.gold.documents):
        held, voters, ties = _ties(document), defaultdict[Hashable, list[str]](list), dict[Hashable, _Tie]()
        peers = [(voice.name, answers) for voice in subject.voices if (answers := voice.answers[index])]
        for name, answers in peers:
            for said, (tie, _) in _ties(answers).items():
                if said not in held and len(tie[1]) > 1:
                    voters[said].append(name)
                    ties.setdefault(said, tie)
        for said, tie in ties.items():
            have = "have" if voters[said][1:] else "has"
            reason = f"{len(voters[said])} of {counted(len(peers), 'annotator')} {have} this link."
            yield _suspect(subject, index, said, tie, reason, tuple(voters[said]))


def _suspect(subject: Subject, index: int, said: Hashable, tie: _Tie, reason: str, voters: tuple[str, ...]) -> Suspect:
    (link_type, ends), document = tie, subject.gold.documents[index]
    words = (", " if link_type.kind is LinkKind.CLUSTER else " → ").join(
        quoted(document.text_of(end), 25) for end in ends
    )

    def linked(gold: Corpus) -> dict[int, Document]:
        revised = gold.documents[index]
        keys = [_key_in(subject, revised, end) for end in ends]
        for other in keys[1:]:
            revised = links.add(revised, keys[0], other, link_type)
        return {index: revised}

    return Suspect(
        index,
        (stable_key(document.id, said),),
        words,
        ends[0].span,
        None,
        reason,
        (Proposal(Fix(f"Add {link_type.name}: {words}", linked), reason, voters=voters),),
        0,
        lambda gold: CHANGED if said in _ties(gold.documents[index]) else "",
    )


def _key_in(subject: Subject, document: Document, end: Mention) -> int:
    here = [mention for mention in document.mentions if place_of(mention) == place_of(end)]
    if not here:
        raise EditError(f"The gold has no mention {quoted(document.text_of(end), 30)} to link.")
    return max(here, key=lambda mention: subject.label(mention) == subject.label(end)).key
