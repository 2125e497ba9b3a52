"""The ratios of `figures.py` and `coreference.py`, for many totals at once.

Coreference figures are not cut to four decimals here: that would only make up ties and gaps.
"""

from collections.abc import Sequence

import numpy

from ..statistics.formula import Array, Count, ratio_named, share
from .coreference import AVERAGED
from .mapping import WHOLE


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    prefix, _, part = key.rpartition(".")

    def ratio(precise: str, system: str, recalled: str, gold: str) -> Array:
        return ratio_named(
            part,
            lambda: share(count(precise) / WHOLE, count(system)),
            lambda: share(count(recalled) / WHOLE, count(gold)),
        )

    def of(metric: str) -> Array:
        return figure(f"coref.{metric}.{part}", count, tally_keys)

    match prefix.split("."):
        case ["mention", level, "micro"]:
            return ratio(f"{level}.credit", "system", f"{level}.credit", "gold")
        case ["mention", level, "macro"]:
            return ratio(f"{level}.precision", "documents", f"{level}.recall", "documents")
        case ["type", *_]:
            return ratio(f"{prefix}.credit", f"{prefix}.system", f"{prefix}.credit", f"{prefix}.gold")
        case ["coref", "average"]:
            return numpy.mean([of(metric) for metric in AVERAGED], axis=0)
        case ["coref", "blanc"]:
            kinds = numpy.sum([count(f"coref.{kind}.gold") > 0 for kind in ("together", "apart")], axis=0)
            return share(of("together") + of("apart"), kinds)
        case _:
            return ratio(f"{prefix}.precise", f"{prefix}.system", f"{prefix}.recalled", f"{prefix}.gold")
