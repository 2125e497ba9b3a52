"""The ratios of `figures.py`, for many totals at once."""

from collections.abc import Sequence

import numpy

from ..cases import Tally, Verdict
from ..columns import verdict_key
from ..statistics.formula import Array, Count, ratio_named, share
from .keys import FN, FP, HALF, MATCHINGS, OUTCOMES, TP, type_key, types_in

_VERDICTS = {
    TP: (Verdict.CORRECT,),
    HALF: (Verdict.PARTIAL,),
    FP: (Verdict.WRONG, Verdict.SPURIOUS),
    FN: (Verdict.WRONG, Verdict.MISSED),
}


def figure(key: str, count: Count, tally_keys: Sequence[str]) -> Array:
    family, _, rest = key.partition(".")
    group, _, part = rest.rpartition(".")

    def of_types(*names: str) -> Count:
        return lambda outcome: numpy.sum([count(type_key(family, name, outcome)) for name in names], axis=0)

    def of_verdicts(outcome: str) -> Array:
        return numpy.sum([count(verdict_key(family, verdict)) for verdict in _VERDICTS[outcome]], axis=0)

    if group.startswith("types."):
        return _ratio(part, of_types(group.removeprefix("types.")))
    if group == "micro" and family in MATCHINGS:
        return _ratio(part, of_verdicts)
    names = types_in(Tally(tally_keys), family) or [""]
    if group == "micro":
        return _ratio(part, of_types(*names))
    # The mean is over the types that occur, and these differ from one total to the next.
    occurring = sum(sum(map(of_types(name), OUTCOMES)) > 0 for name in names)
    return share(numpy.sum([_ratio(part, of_types(name)) for name in names], axis=0), numpy.asarray(occurring))


def _ratio(part: str, outcomes: Count) -> Array:
    right, half = outcomes(TP), outcomes(HALF)
    credit, paired = right + half / 2, right + half
    return ratio_named(part, lambda: share(credit, paired + outcomes(FP)), lambda: share(credit, paired + outcomes(FN)))
