"""The TAC KBP scorer's greedy mapping of event mentions."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ...formats.tbf.projection import realis
from ...model import Mention, Span
from ...model.spans import shared_size, size

LEVELS = {
    "plain": (False, False),
    "mention_type": (True, False),
    "realis_status": (False, True),
    "mention_type+realis_status": (True, True),
}
"""Whether type and realis must agree, in the order of the official option for coreference."""
WHOLE = 10**18
"""Credit is counted in these units, so that sums are exact."""
_WILDCARD = "notannotated"


class Pair(Struct, frozen=True, gc=False):
    """Of indices into the two sides' mentions."""

    gold: int
    system: int
    credit: int


@lru_cache(maxsize=4096)
def canonical(value: str) -> str:
    return "".join(filter(str.isalnum, value.lower()))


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
        self._groups, system_groups = _grouped(gold_units), _grouped(system_units)
        turns: dict[tuple[int, int], list[Span]] = defaultdict(list)
        for gold_span, system_span, credit in _overlapping(list(self._groups), list(system_groups)):
            for index in system_groups[system_span]:
                turns[-credit, index].append(gold_span)
        self._turns = sorted(turns.items())

    def mapping(self, level: str, beyond: Sequence[Pair] = ()) -> list[Pair]:
        """`beyond` holds pairs whose mentions are taken already."""
        by_type, by_realis = LEVELS[level]
        taken_gold, taken_system = {pair.gold for pair in beyond}, {pair.system for pair in beyond}
        queues: dict[Span, dict[tuple[str, str], deque[int]]] = {}
        accepted = []
        for (lost, index), spans in self._turns:
            if index in taken_system:
                continue
            kind, mood = self._system_labels[index]
            best = None
            for span in spans:
                if span not in queues:
                    queues[span] = self._queues(span, taken_gold, by_type, by_realis)
                for (gold_kind, gold_mood), queue in queues[span].items():
                    fits = queue and gold_kind in (kind, _WILDCARD) and gold_mood in (mood, _WILDCARD)
                    if fits and (best is None or queue[0] < best[0]):
                        best = queue
            if best:
                taken_system.add(index)
                accepted.append(Pair(best.popleft(), index, -lost))
        return accepted

    def _queues(self, span: Span, taken: set[int], by_type: bool, by_realis: bool) -> dict[tuple[str, str], deque[int]]:
        queues: dict[tuple[str, str], deque[int]] = defaultdict(deque)
        for index in self._groups[span]:
            if index not in taken:
                kind, mood = self._gold_labels[index]
                queues[kind if by_type else _WILDCARD, mood if by_realis else _WILDCARD].append(index)
        return queues

    def near_misses(self, accepted: Sequence[Pair]) -> list[Pair]:
        """Pairs among the unmapped that overlap but disagree. They earn nothing, and are shown as one wrong label."""
        return self.mapping("plain", beyond=accepted)

    @property
    def has_ties(self) -> bool:
        """Whether the order of lines had to settle anything."""
        claims = [(lost, span) for (lost, _), spans in self._turns for span in spans]
        has_choice = any(len(spans) > 1 or len(self._groups[spans[0]]) > 1 for _, spans in self._turns)
        return has_choice or len(set(claims)) < len(claims)
