"""Annotators' relations, arguments and clusters, compared across their different versions of the mentions."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress

from ..editing import EditError, links, mentions
from ..editing.links import LinkType
from ..model import Document, Link, LinkKind, Mention
from ..model.arguments import base_role, counterparts
from ..model.clusters import clusters_of, is_cluster_link
from ..model.entity_links import drawn_links
from ..model.spans import overlap, shared_size
from .inputs import ReviewInput

Tie = tuple[LinkType, tuple[Mention, ...]]
"""A relation, an argument or a whole cluster, with its mentions."""
Namer = Callable[[Mention], Hashable]


def ties_of(document: Document) -> Iterator[tuple[Tie, tuple[Link, ...]]]:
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


def said(tie: Tie, name: Namer = lambda mention: mention.key) -> Hashable:
    link_type, ends = tie[0], map(name, tie[1])
    return link_type.kind, link_type.name, frozenset(ends) if link_type.kind is LinkKind.CLUSTER else tuple(ends)


class Seen:
    """One document's ties, in terms of another annotator's mentions."""

    def __init__(self, inputs: ReviewInput, document: Document, source: Document) -> None:
        self.versions = _versions(inputs, document, source)
        own = [tie for tie, _ in ties_of(document)]
        self._held = set(map(said, own))
        self._clusters = {
            (kind.name, end.key): ends for kind, ends in own if kind.kind is LinkKind.CLUSTER for end in ends
        }

    def ends(self, tie: Tie) -> tuple[Mention, ...]:
        """Empty if the document lacks a mention that the tie needs. A cluster needs any two."""
        found = tuple(self.versions[end.key] for end in tie[1] if end.key in self.versions)
        return found if len(found) >= (2 if tie[0].kind is LinkKind.CLUSTER else max(2, len(tie[1]))) else ()

    def lacks(self, tie: Tie) -> bool:
        """Whether it has the tie's mentions, and does not link them so."""
        if not (ends := self.ends(tie)):
            return False
        if tie[0].kind is LinkKind.CLUSTER:
            return not {e.key for e in ends} <= {e.key for e in self._clusters.get((tie[0].name, ends[0].key), ())}
        return said((tie[0], ends)) not in self._held


def _versions(inputs: ReviewInput, document: Document, source: Document) -> dict[int, Mention]:
    """By the key of each of the source's mentions, the document's on its span, or else a free one that overlaps."""
    pairs = dict(counterparts(document, source, inputs.label))
    claimed = {each.key for each in pairs.values()}
    free = [each for each in document.mentions if each.key not in claimed and each.parent is None]
    for mention in (each for each in source.mentions if each.key not in pairs and each.parent is None):
        near = (
            e
            for e in free
            if e.is_event == mention.is_event and e.span != mention.span and overlap(e.span, mention.span)
        )
        if best := max(near, key=lambda each, own=mention: shared_size(each.span, own.span), default=None):
            pairs[mention.key] = best
            free.remove(best)
    return pairs


def linked(document: Document, kind: LinkType, ends: Sequence[Mention]) -> Document:
    for other in ends[1:]:
        clusters = clusters_of(document) if kind.kind is LinkKind.CLUSTER else ()
        if not any({ends[0].key, other.key} <= set(each.members) for each in clusters):
            document = links.add(document, ends[0].key, other.key, kind)
    return document


def with_agreed_ties(inputs: ReviewInput, index: int, document: Document, source: Document, key: int) -> Document:
    """Adds the ties of the source's mention on which all annotators agree who have their mentions."""
    if not (own := [tie for tie, _ in ties_of(source) if any(end.key == key for end in tie[1])]):
        return document
    peers = [Seen(inputs, theirs, source) for each in inputs.annotators if (theirs := each.predictions[index])]
    gold = Seen(inputs, document, source)
    for tie in (each for each in own if gold.lacks(each) and not any(peer.lacks(each) for peer in peers)):
        with suppress(EditError):  # It is then asked as a question of its own.
            document = linked(document, tie[0], gold.ends(tie))
    return document
