"""A figure for thousands of totals at once, where `Task.scores` gives every figure for one total."""

from collections.abc import Callable, Sequence
from importlib import import_module

import numpy
from numpy.typing import NDArray

from ..cases import Tally
from ..task import Task

Array = NDArray[numpy.float64]
Count = Callable[[str], Array]
"""Given a key of the tally, its number in each total."""


def share(part: Array, whole: Array) -> Array:
    """0 where there is nothing to divide by, as the ranking takes an undefined figure."""
    return part / numpy.where(whole > 0, whole, numpy.inf)


def ratio_named(part: str, precision: Callable[[], Array], recall: Callable[[], Array]) -> Array:
    """Reads only the counts that it needs: two systems with the same recall in a document do not differ there."""
    if part != "f1":
        return {"precision": precision, "recall": recall}[part]()
    precise, recalled = precision(), recall()
    return share(2 * precise * recalled, precise + recalled)


class Formula:
    """A task's module `formulas` has `figure(key, count, tally_keys)`, for each of the task's ratio columns."""

    def __init__(self, task: Task, key: str, systems: Sequence[Sequence[Tally]]) -> None:
        self._figure = import_module(".formulas", import_module(task.__module__).__package__).figure
        self._key = key
        self._tally_keys = sorted({name for tallies in systems for name in set[str]().union(*tallies)})
        self._places: dict[str, int] = {}

        def note(name: str) -> Array:
            self._places.setdefault(name, len(self._places))
            return numpy.zeros(1)

        # Arrays leave a formula no way to branch on numbers, so one dry run finds all the counts that it reads.
        self._figure(key, note, self._tally_keys)

    def counts(self, tallies: Sequence[Tally]) -> Array:
        """A row for each count that the figure depends on, and a column for each document."""
        rows = [[tally.get(name, 0) for tally in tallies] for name in self._places]
        return numpy.array(rows, dtype=numpy.float64).reshape(len(rows), len(tallies))

    def __call__(self, totals: Array) -> Array:
        """The last axis but one runs over the counts, and is gone from the result."""
        return self._figure(self._key, lambda name: totals[..., self._places[name], :], self._tally_keys)
