"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

from ..statistics.formula import Array, Count, ratio_named, share
from .judging import FN, FP, TP


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    group, dot, part = key.rpartition(".")

    def against(error: str) -> Array:
        right = count(group + dot + TP)
        return share(right, right + count(group + dot + error))

    return ratio_named(part, lambda: against(FP), lambda: against(FN))
