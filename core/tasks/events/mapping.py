"""The TAC KBP scorer's greedy mapping of event mentions."""

from collections import defaultdict, deque
from collections.abc import Sequence

from msgspec import Struct

from ...model import Mention, Span
from ...model.nuggets import realis
from ...model.spans import shared_size, size
from ...scoring.metrics import WHOLE
from ...text.likeness import canonical

LEVELS = {
    "plain": (False, False),
    "mention_type": (True, False),
    "realis_status": (False, True),
    "mention_type+realis_status": (True, True),
}
"""Whether type and realis must agree, in the order of the official option for coreference."""
_WILDCARD = "notannotated"


class Pair(Struct, frozen=True, gc=False):
    """Of indices into the two sides' mentions."""

    gold: int
    system: int
    credit: int


def agree(gold: str, system: str) -> bool:
    return canonical(gold) in (_WILDCARD, canonical(system))


def _grouped(spans: Sequence[Span]) -> dict[Span, list[int]]:
    groups: dict[Span, list[int]] = defaultdict(list)
    for index, span in enumerate(spans):
        if span:
            groups[span].append(index)
    return groups


def _overlapping(gold: Sequence[Span], system: Sequence[Span]) -> list[tuple[Span, Span, int]]:
    starts = sorted((span[0][0], side, span) for side, spans in enumerate((gold, system)) for span in spans)
    still_open: list[list[Span]] = [[], []]
    found = []
    for start, side, span in starts:
        still_open[1 - side] = [other for other in still_open[1 - side] if other[-1][1] > start]
        still_open[side].append(span)
        for other in still_open[1 - side]:
            if other == span:
                found.append((span, span, WHOLE))
            elif shared := shared_size(span, other):
                credit = 2 * shared * WHOLE // (size(span) + size(other))
                found.append((other, span, credit) if side else (span, other, credit))
    return found


class Mapper:
    """The scorer takes pairs by overlap, then system line, then gold line. So within one overlap, each system mention
    in turn takes the first free gold mention. Equal spans are handled together, which keeps a pile of them linear.
    """

    def __init__(
        self,
        gold: Sequence[Mention],
        gold_units: Sequence[Span],
        system: Sequence[Mention],
        system_units: Sequence[Span],
    ) -> None:
        """Units are merged spans."""
        self._gold_labels, self._system_labels = (
            [(canonical(mention.type), canonical(realis(mention))) for mention in side] for side in (gold, system)
        )
        gold_groups, system_groups = _grouped(gold_units), _grouped(system_units)
        turns: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
        for gold_span, system_span, credit in _overlapping(list(gold_groups), list(system_groups)):
            for index in system_groups[system_span]:
                turns[-credit, index].append(gold_groups[gold_span])
        self._turns = [(-lost, index, turns[lost, index]) for lost, index in sorted(turns)]

    def mapping(self, level: str, beyond: Sequence[Pair] = ()) -> list[Pair]:
        """`beyond` holds pairs whose mentions are taken already."""
        if len(beyond) == min(len(self._gold_labels), len(self._system_labels)):
            return []
        by_type, by_realis = LEVELS[level]
        taken_gold, taken_system = {pair.gold for pair in beyond}, {pair.system for pair in beyond}
        piles: dict[int, dict[tuple[str, str], deque[int]]] = {}
        accepted = []
        for credit, index, groups in self._turns:
            if index in taken_system:
                continue
            kind, mood = self._system_labels[index]
            best = None
            for group in groups:
                for candidate in group if len(group) == 1 else self._heads(group, piles, taken_gold):
                    gold_kind, gold_mood = self._gold_labels[candidate]
                    if (
                        candidate not in taken_gold
                        and (not by_type or gold_kind in (kind, _WILDCARD))
                        and (not by_realis or gold_mood in (mood, _WILDCARD))
                        and (best is None or candidate < best)
                    ):
                        best = candidate
            if best is not None:
                taken_gold.add(best)
                taken_system.add(index)
                accepted.append(Pair(best, index, credit))
        return accepted

    def _heads(
        self, group: list[int], piles: dict[int, dict[tuple[str, str], deque[int]]], taken: set[int]
    ) -> list[int]:
        """Of the gold mentions on one span, the first free one with each label."""
        if group[0] not in piles:
            piles[group[0]] = defaultdict(deque)
            for index in group:
                piles[group[0]][self._gold_labels[index]].append(index)
        queues = piles[group[0]].values()
        for queue in queues:
            while queue and queue[0] in taken:
                queue.popleft()
        return [queue[0] for queue in queues if queue]

    def near_misses(self, accepted: Sequence[Pair]) -> list[Pair]:
        """Pairs among the unmapped that overlap but disagree. They earn nothing, and are shown as one wrong label."""
        return self.mapping("plain", beyond=accepted)

    @property
    def ties(self) -> int:
        """Above 0 if the order of lines had to settle anything."""
        claims = [(credit, index) for credit, _, groups in self._turns for group in groups for index in group[:2]]
        return 2 * len(claims) - len(set(claims)) - len(self._turns)
