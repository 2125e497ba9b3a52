"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

import numpy

from ..statistics.formula import Array, Count, ratio_named, share
from .comparison import FN, FP, PAGES, TP, dataset_key
from .figures import datasets_in


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    group, _, part = key.partition(".")[2].rpartition(".")

    def of_dataset(name: str) -> Array:
        return _ratio(part, lambda outcome: count(dataset_key(name, outcome))) * (count(dataset_key(name, PAGES)) > 0)

    if group == "micro":
        return _ratio(part, count)
    if group != "macro":
        return of_dataset(group.removeprefix("datasets."))
    # The mean is over the datasets of which a page was drawn.
    names = datasets_in(tally_keys)
    drawn = numpy.sum([count(dataset_key(name, PAGES)) > 0 for name in names], axis=0)
    return share(numpy.sum(list(map(of_dataset, names)), axis=0), drawn)


def _ratio(part: str, count: Count) -> Array:
    tp, fp, fn = map(count, (TP, FP, FN))
    return ratio_named(part, lambda: share(tp, tp + fp), lambda: share(tp, tp + fn)) + (tp + fp + fn == 0)
