"""Precision, recall and F1, written once for single totals and for arrays of thousands of them.

Nothing here branches on a number, and none of it needs numpy.
"""

from collections.abc import Callable, Iterable
from math import fsum
from typing import Any

Number = Any
"""A count or a ratio, or a numpy array of them."""
Count = Callable[[str], Number]
"""Gives the number that a key has in a total."""
Ratios = tuple[Number, Number, Number]
RATIOS = ("precision", "recall", "f1")
WHOLE = 10**18
"""Partial credit is counted in these units, so that sums are exact."""


def share(part: Number, whole: Number) -> Number:
    """0 where there is nothing to divide by, as the ranking takes an undefined figure."""
    return part / (whole + (whole <= 0)) * (whole > 0)


def harmonic(precision: Number, recall: Number) -> Ratios:
    return precision, recall, share(2 * precision * recall, precision + recall)


def pooled(credit: Number, system: Number, gold: Number) -> Ratios:
    """From the credit that is earned, and the numbers of items on each side."""
    return share(credit, system), share(credit, gold), share(2 * credit, gold + system)


def perfect_if(is_empty: Number, ratios: Ratios) -> Ratios:
    """GERBIL gives 1 where neither side has anything."""
    return ratios[0] + is_empty, ratios[1] + is_empty, ratios[2] + is_empty


def mean_where(groups: Iterable[tuple[Number, Ratios]]) -> Ratios:
    """Each ratio's mean over the groups whose first value is true."""
    held = list(groups)

    def mean(part: int) -> Number:
        values = [is_counted * ratios[part] for is_counted, ratios in held]
        total = fsum(values) if all(isinstance(each, float) for each in values) else sum(values)
        return share(total, sum(1 * is_counted for is_counted, _ in held))

    return mean(0), mean(1), mean(2)


def named(prefix: str, ratios: Iterable[Number]) -> dict[str, Number]:
    return {prefix + name: value for name, value in zip(RATIOS, ratios, strict=True)}
