"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

import numpy

from ..statistics.formula import Array, Count, ratio_named, share
from .figures import MENTION_GROUPS


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    mode, family, name, part = key.split(".")
    members = MENTION_GROUPS[name] if family == "mention_types" else (name,)

    def summed(outcome: str) -> Array:
        return numpy.sum([count(f"{mode}.{member}.{outcome}") for member in members], axis=0)

    right = summed("tp")
    return ratio_named(part, lambda: share(right, right + summed("fp")), lambda: share(right, right + summed("fn")))
