"""The TAC KBP scorer's greedy mapping of event mentions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from ...formats.tbf.projection import realis
from ...model import Mention
from ...model.spans import merged, shared_size, size

LEVELS = {
    "plain": (False, False),
    "mention_type": (True, False),
    "realis_status": (False, True),
    "mention_type+realis_status": (True, True),
}
"""Whether type and realis must agree."""
WHOLE = 10**18
"""Credit is counted in these units, so that sums are exact."""
_WILDCARD = "notannotated"


class Overlap(Struct, frozen=True, gc=False):
    gold: int
    system: int
    credit: int
    same_type: bool
    same_realis: bool


@lru_cache(maxsize=4096)
def canonical(value: str) -> str:
    return "".join(filter(str.isalnum, value.lower()))


def _agree(gold: str, system: str) -> bool:
    return gold == system or canonical(gold) in (_WILDCARD, canonical(system))


def overlaps(gold: Sequence[Mention], system: Sequence[Mention]) -> list[Overlap]:
    """Every pair that shares a character, by index, in the order in which the scorer considers them."""
    spans = [[merged(mention.span) for mention in side] for side in (gold, system)]
    starts = sorted((span[0][0], side, index) for side in (0, 1) for index, span in enumerate(spans[side]) if span)
    open_mentions: dict[int, list[int]] = defaultdict(list)
    found = []
    for start, side, index in starts:
        others = open_mentions[1 - side] = [i for i in open_mentions[1 - side] if spans[1 - side][i][-1][1] > start]
        open_mentions[side].append(index)
        for other in others:
            g, s = (other, index) if side else (index, other)
            if shared := shared_size(spans[0][g], spans[1][s]):
                credit = 2 * shared * WHOLE // (size(spans[0][g]) + size(spans[1][s]))
                same_realis = _agree(realis(gold[g]), realis(system[s]))
                found.append(Overlap(g, s, credit, _agree(gold[g].type, system[s].type), same_realis))
    found.sort(key=lambda pair: (-pair.credit, pair.system, pair.gold))
    return found


def greedy(candidates: Iterable[Overlap]) -> list[Overlap]:
    taken_gold: set[int] = set()
    taken_system: set[int] = set()
    accepted = []
    for pair in candidates:
        if pair.gold not in taken_gold and pair.system not in taken_system:
            taken_gold.add(pair.gold)
            taken_system.add(pair.system)
            accepted.append(pair)
    return accepted


def mapping(candidates: Iterable[Overlap], level: str) -> list[Overlap]:
    by_type, by_realis = LEVELS[level]
    return greedy(p for p in candidates if (p.same_type or not by_type) and (p.same_realis or not by_realis))


def near_misses(candidates: Iterable[Overlap], accepted: Sequence[Overlap]) -> list[Overlap]:
    """Pairs among the unmapped that overlap but disagree. They earn nothing, and are shown as one wrong label."""
    return greedy([*accepted, *candidates])[len(accepted) :]
