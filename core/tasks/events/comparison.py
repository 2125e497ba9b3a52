"""One gold document against one system document, as the official scorer sees the two."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from ...model import Document, Link, LinkKind, Mention, Span
from ...model.nuggets import SEQUENCING, event_clusters, event_mentions, token_ids
from ...model.spans import joined_at_line_breaks, merged, without
from ...scoring.coreference import Cell
from ...scoring.metrics import WHOLE
from ...text.likeness import canonical
from .mapping import Mapper, Pair

_WORD_WITH_SPACES = re.compile(r"\s*(\w+)(?=(\s*))")


class Rules(Struct, frozen=True):
    whitelist: frozenset[str] = frozenset()
    invisible: frozenset[str] = frozenset()
    cluster_level: str = "mention_type"
    threshold: float = 1.0

    def lists(self, mention: Mention) -> bool:
        return not self.whitelist or canonical(mention.type) in self.whitelist


class Side:
    """The scored mentions of one document. Clusters and links refer to them by index."""

    def __init__(self, document: Document, mentions: list[Mention]) -> None:
        self._document = document
        self.mentions = mentions
        self._index = {mention.key: index for index, mention in enumerate(mentions)}

    @cached_property
    def written_clusters(self) -> list[list[int]]:
        listed = (dict.fromkeys(link.members) for link in event_clusters(self._document))
        return [members for keys in listed if (members := [self._index[key] for key in keys if key in self._index])]

    @property
    def shared_member(self) -> Mention | None:
        """A mention that is in two clusters, which the scorer refuses."""
        seen: set[int] = set()
        for index in (index for cluster in self.written_clusters for index in cluster):
            if index in seen:
                return self.mentions[index]
            seen.add(index)
        return None

    @cached_property
    def clusters(self) -> list[list[int]]:
        """With the singletons."""
        clustered = {index for cluster in self.written_clusters for index in cluster}
        return [*self.written_clusters, *([index] for index in range(len(self.mentions)) if index not in clustered)]

    @cached_property
    def cluster_of(self) -> dict[int, int]:
        return {index: number for number, cluster in enumerate(self.clusters) for index in cluster}

    @cached_property
    def lifted_links(self) -> dict[Link, tuple[int, int]]:
        """After and Subevent links between scored mentions, each with the clusters of its ends."""
        return {
            link: (self.cluster_of[self._index[link.members[0]]], self.cluster_of[self._index[link.members[1]]])
            for link in self._document.links
            if link.kind is LinkKind.RELATION and link.type in SEQUENCING and link.members
            if all(key in self._index for key in link.members)
        }


class Comparison:
    def __init__(self, gold: Document, system: Document | None, rules: Rules) -> None:
        system = system or Document("")
        self.document_id = gold.id
        self.rules = rules
        self._gold_document = gold
        self.in_tokens = gold.in_tokens or system.in_tokens
        self._numbers: dict[str, int] = {}
        self.gold, self.system = (Side(document, self._scored(document)) for document in (gold, system))
        gold_units, system_units = (
            [self._units(mention) for mention in side.mentions] for side in (self.gold, self.system)
        )
        if not self.in_tokens and (text := gold.text or system.text):
            # The scorer reads no brat. A brat answer that had to skip a line break meets the gold span that holds it.
            spans = set(gold_units)
            for index, (mention, span) in enumerate(zip(self.system.mentions, system_units, strict=True)):
                if span[1:] and mention.part_ids and span not in spans and joined_at_line_breaks(text, span) in spans:
                    system_units[index] = joined_at_line_breaks(text, span)
        self.mapper = Mapper(self.gold.mentions, gold_units, self.system.mentions, system_units)
        self._mappings: dict[str, list[Pair]] = {}

    def mapping(self, level: str) -> list[Pair]:
        if level not in self._mappings:
            self._mappings[level] = self.mapper.mapping(level)
        return self._mappings[level]

    def _scored(self, document: Document) -> list[Mention]:
        events: Sequence[Mention] = event_mentions(document)
        if self.in_tokens and not document.in_tokens:
            # The official converter skips a mention that covers no token.
            events = [mention for mention in events if token_ids(mention, self._gold_document)]
        return list(filter(self.rules.lists, events) if self.rules.whitelist else events)

    def visible_tokens(self, mention: Mention) -> list[str]:
        ids, table = dict.fromkeys(token_ids(mention, self._gold_document)), self._gold_document.tokens
        if not (self.rules.invisible and table):
            return list(ids)
        return [each for each in ids if not ((token := table.get(each)) and token.text.lower() in self.rules.invisible)]

    def visible_span(self, mention: Mention) -> Span:
        span, text = merged(mention.span), self._gold_document.text
        for start, end in span if self.rules.invisible and text else ():
            for word in _WORD_WITH_SPACES.finditer(text or "", max(start, 0), end):
                if word[1].lower() in self.rules.invisible:
                    span = without(span, (word.start(), word.end(2)))
        return span

    def _units(self, mention: Mention) -> Span:
        if not self.in_tokens:
            return self.visible_span(mention)
        numbers = (self._numbers.setdefault(each, len(self._numbers)) for each in self.visible_tokens(mention))
        return merged(tuple((number, number + 1) for number in numbers))


def shared_pairs(comparison: Comparison) -> list[Pair]:
    least = comparison.rules.threshold * WHOLE * (1 - 1e-12)
    return [pair for pair in comparison.mapping(comparison.rules.cluster_level) if pair.credit >= least]


def cells_of(comparison: Comparison) -> Counter[Cell]:
    gold, system = comparison.gold.cluster_of, comparison.system.cluster_of
    return Counter((gold[pair.gold], system[pair.system]) for pair in shared_pairs(comparison))
