"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

import numpy

from ..statistics.formula import Array, Count, ratio_named, share
from .figures import MENTION_GROUPS, row_total


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    mode, family, rest = key.split(".", 2)
    name, _, part = rest.rpartition(".")
    if part == "rate":
        total = numpy.sum([sign * count(each) for each, sign in row_total(mode, name).items()], axis=0)
        return share(count(f"{mode}.{name}.errors"), total)
    members = MENTION_GROUPS[name] if family == "mention_types" else (name,)

    def summed(outcome: str) -> Array:
        return numpy.sum([count(f"{mode}.{member}.{outcome}") for member in members], axis=0)

    right = summed("tp")
    return ratio_named(part, lambda: share(right, right + summed("fp")), lambda: share(right, right + summed("fn")))
