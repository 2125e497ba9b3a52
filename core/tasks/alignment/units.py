"""One pair of ontologies as the pairs of entities in it, for intervals and tests."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from ...scoring.cases import Tally
from .comparison import Comparison, Pair
from .judging import judged


@cache
def _tally(keys: tuple[str, ...]) -> Tally:
    return Tally(keys)


def tallies_by_pair(comparisons: Sequence[Comparison]) -> list[list[Tally]]:
    """For each system, over the scored pairs that the reference or any of the systems relates."""
    systems = []
    for comparison in comparisons:
        counts: defaultdict[Pair, tuple[str, ...]] = defaultdict(tuple)
        for gold, system, is_unknown in comparison.all():
            if (key := gold or system) and not is_unknown:
                counts[key[:2]] += judged(gold, system, False)[1]
        systems.append(counts)
    pairs = sorted(set[Pair]().union(*systems))
    return [[_tally(counts[pair]) for pair in pairs] for counts in systems]
