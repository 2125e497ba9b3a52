"""One of a task's figures for thousands of totals at once."""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

from ..cases import Tally
from ..task import Task

Array = NDArray[numpy.float64]


class _Sources:
    """Stands in for a number, and notes which counts it is worked out from."""

    def __init__(self, keys: frozenset[str]) -> None:
        self.keys = keys

    def _with(self, other: object) -> "_Sources":
        return _Sources(self.keys | other.keys) if isinstance(other, _Sources) else self

    __add__ = __radd__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __gt__ = __le__ = _with


class Formula:
    """A figure as a function of only the counts that it needs, so that systems equal in those do not differ."""

    def __init__(self, task: Task, key: str, systems: Sequence[Sequence[Tally]]) -> None:
        self._task, self._key = task, key
        self._tally_keys = Tally({name for tallies in systems for name in set[str]().union(*tallies)})
        sources = task.figure(key, lambda name: _Sources(frozenset([name])), self._tally_keys)
        names = sorted(sources.keys) if isinstance(sources, _Sources) else [""]
        self._places = {name: place for place, name in enumerate(names)}

    def counts(self, tallies: Sequence[Tally]) -> Array:
        """A row for each count that the figure depends on, and a column for each document."""
        rows = [[tally.get(name, 0) for tally in tallies] for name in self._places]
        return numpy.array(rows, dtype=numpy.float64).reshape(len(rows), len(tallies))

    def __call__(self, totals: Array) -> Array:
        """The last axis but one runs over the counts, and is gone from the result."""

        def count(name: str) -> Array | int:
            return totals[..., self._places[name], :] if name in self._places else 0

        return numpy.broadcast_to(self._task.figure(self._key, count, self._tally_keys), totals[..., 0, :].shape)
