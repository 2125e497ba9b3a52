"""Learning from verdicts which of the open suspects are errors.

It is a logistic model whose prior is each suspect's score. Every value of every trait has a weight, which starts at
zero. The fit depends only on which verdicts there are, so it is the same after a restart or an undo.
"""

from collections.abc import Iterable, Sequence
from math import log
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from ..model import Mention
from ..model.spans import extent
from .candidates import Candidate, Kind
from .consistency import TOKEN
from .decisions import Lesson
from .inputs import ReviewInput
from .questions import words_of
from .suspects import Suspect

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

TRAITS = {
    "any": 4.0,
    "kind of change": 1.0,
    "labels": 1.0,
    "string": 2.0,
    "first word": 0.5,
    "last word": 0.5,
    "word before": 0.5,
    "difference": 1.0,
    "document": 0.3,
}
"""Each with the variance of its weights before any verdict."""
_TRUST = 0.5
"""The factor on the log-odds of a score."""
_ROUNDS, _REACH = 12, 40


def traits_of(inputs: ReviewInput, candidate: Candidate) -> tuple[str, ...]:
    """An empty one says nothing."""
    document, kind, item = inputs.gold.documents[candidate.index], candidate.kind, candidate.item
    labels = (
        inputs.kind(e) if isinstance(e, Mention) else e.predicate if e else ""
        for e in (candidate.gold, candidate.answer)
    )
    string = words_of(inputs, candidate.index, candidate.gold or item).casefold()
    text, start = document.text or "", extent(item.span)[0] if isinstance(item, Mention) else 0
    words, before = TOKEN.findall(string) or [""], TOKEN.findall(text, max(0, start - _REACH), start) or [""]
    difference = ""
    if kind is Kind.RESIZE and isinstance(candidate.gold, Mention) and isinstance(item, Mention):
        (a, b), (c, d) = extent(candidate.gold.span), extent(item.span)
        difference = f"{(c > a) - (c < a)} {(d > b) - (d < b)}"
    own = ("→".join(labels), string, words[0], words[-1], before[-1].casefold(), difference)
    return "any", kind, *(each and f"{kind} {each}" for each in own), document.id


class Learner:
    """Orders one list of suspects."""

    def __init__(self, suspects: Sequence[Suspect]) -> None:
        import numpy  # It would delay every start.

        self._suspects, self._numbers = suspects, {(slot, ""): 0 for slot in range(len(TRAITS))}
        self._traits, self._priors = self._table(suspects), numpy.array([_log_odds(each.score) for each in suspects])

    def _table(self, rows: Sequence[Suspect | Lesson]) -> "NDArray[numpy.intp]":
        """The numbers of the rows' weights. Weight 0 is for an empty trait, and stays zero."""
        import numpy

        numbers, table = self._numbers, numpy.zeros((len(rows), len(TRAITS)), numpy.intp)
        for place, row in enumerate(rows):
            if len(row.traits) == len(TRAITS):
                table[place] = [numbers.setdefault(each, len(numbers)) for each in enumerate(row.traits)]
        return table

    def ranked(self, lessons: Iterable[Lesson]) -> list[Suspect]:
        import numpy

        taught = sorted(lessons, key=astuple)
        traits, errors = self._table(taught), numpy.array([each.is_error for each in taught], float)
        odds, weights = numpy.array([_log_odds(each.score) for each in taught], float), numpy.zeros(len(self._numbers))
        slots = [numpy.unique(column, return_inverse=True) for column in traits.T]
        for _ in range(_ROUNDS):
            for (numbers, own), variance in zip(slots, TRAITS.values(), strict=True):
                chance = 1 / (1 + numpy.exp(-odds))
                slope = numpy.bincount(own, errors - chance) - weights[numbers] / variance
                step = (slope / (numpy.bincount(own, chance * (1 - chance)) + 1 / variance)).clip(-1, 1) * (numbers > 0)
                weights[numbers] += step
                odds += step[own]
        # A suspect without traits, such as a check's finding, moves only with all the others.
        weights[self._numbers.get((0, "any"), 0)] = 0
        order = numpy.argsort(-(self._priors + weights[self._traits].sum(axis=1)).round(9), kind="stable")
        return list(map(self._suspects.__getitem__, order.tolist()))


def _log_odds(score: float) -> float:
    score = min(max(score, 1e-15), 1 - 1e-15)
    return _TRUST * log(score / (1 - score))
