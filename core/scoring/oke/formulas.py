"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

import numpy

from ..statistics.formula import Array, Count, ratio_named, share
from .keys import ENTRIES, GLOBAL, LINKING, ONE, OUTCOMES, RECOGNITION, TYPING


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    part, average, name = key.rsplit(".", 2)
    if part == GLOBAL:
        parts = [RECOGNITION, TYPING, *([LINKING] if f"{LINKING}.documents" in tally_keys else [])]
        mean = numpy.mean([figure(f"{each}.{average}.{name}", count, tally_keys) for each in parts], axis=0)
        return numpy.where(count(ENTRIES) > 0, mean, 0)
    if average == "macro":
        return share(count(f"{part}.sum.{name}"), count(f"{part}.documents") * ONE)
    if part == TYPING:
        whole = count(ENTRIES) * ONE
        return ratio_named(
            name, lambda: share(count(f"{TYPING}.precision"), whole), lambda: share(count(f"{TYPING}.recall"), whole)
        )
    tp, fp, fn = (count(f"{part}.{outcome}") for outcome in OUTCOMES)
    return numpy.where(tp + fp + fn > 0, ratio_named(name, lambda: share(tp, tp + fp), lambda: share(tp, tp + fn)), 1)
