"""The percentile bootstrap, the paired randomisation test and Holm's correction.

`counts` has the axes system, count and document. All systems get the same draws, so what is found for a system or a
pair depends neither on the other systems nor on their order.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy
from msgspec import Struct

from .formula import Array

Figure = Callable[[Array], Array]
Progress = Callable[[float], None]

_TIE = 1e-11
"""Two gaps this close are one gap, summed in another order."""
_CELLS_AT_ONCE = 1_000_000


class Outcome(Struct, frozen=True):
    p: float
    differing: int
    """The documents in which the two systems' counts differ."""
    is_exact: bool


def bootstrap(figure: Figure, counts: Array, samples: int, seed: int, progress: Progress) -> Array:
    """Each system's figure on each of the collections of documents that are drawn with replacement."""
    random, documents, parts = numpy.random.default_rng([seed, 0]), counts.shape[-1], []
    for size in _batches(samples, counts, progress):
        drawn = random.integers(documents, size=(size, documents))
        drawn += numpy.arange(size)[:, None] * documents
        times = numpy.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        parts.append(figure(_weighted(counts, times.astype(numpy.float64))))
    return numpy.concatenate(parts, axis=-1)


def interval(values: Array, alpha: float) -> tuple[float, float]:
    low, high = numpy.quantile(values, (alpha / 2, 1 - alpha / 2))
    return float(low), float(high)


def randomisation(
    figure: Figure, counts: Array, samples: int, seed: int, progress: Progress
) -> dict[tuple[int, int], Outcome]:
    """For each pair, how often the gap is at least as wide when the two swap their answers in random documents."""
    totals = counts.sum(axis=-1, keepdims=True)
    figures = figure(totals)
    random, hits = numpy.random.default_rng([seed, 1]), numpy.zeros((len(counts), len(counts)), dtype=int)
    for size in _batches(samples, counts, lambda done: progress(done * 0.9)):
        # What a system hands over is the same whoever gets it, so the documents are summed once and not for each pair.
        given = _weighted(counts, (random.random((size, counts.shape[-1])) < 0.5).astype(numpy.float64))
        kept = numpy.maximum(totals - given, 0)
        for one in range(len(counts) - 1):
            others = slice(one + 1, None)
            gaps = figure(kept[one] + given[others]) - figure(kept[others] + given[one])
            hits[one, others] += _as_wide(gaps, figures[one] - figures[others])
    tests = {}
    for one, other in combinations(range(len(counts)), 2):
        progress(0.9 + 0.1 * one / len(counts))
        differs = (counts[one] != counts[other]).any(axis=0)
        differing = int(differs.sum())
        if is_exact := differing < samples.bit_length():
            p = _exact(figure, counts[[one, other]], differs)
        else:
            p = (int(hits[one, other]) + 1) / (samples + 1)
        tests[one, other] = Outcome(p, differing, is_exact)
    return tests


def holm(p_values: Sequence[float]) -> list[float]:
    corrected, highest = [1.0] * len(p_values), 0.0
    for passed, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[place] = highest = max(highest, min(1.0, p_values[place] * (len(p_values) - passed)))
    return corrected


def _exact(figure: Figure, pair: Array, differs: numpy.ndarray) -> float:
    """Tries every way to swap the documents that differ. The first way swaps none."""
    totals = pair[..., ~differs].sum(axis=-1, keepdims=True)
    for document in numpy.flatnonzero(differs):
        answers = pair[..., document, None]
        totals = numpy.concatenate((totals + answers, totals + answers[::-1]), axis=-1)
    gaps = figure(totals[0]) - figure(totals[1])
    return int(_as_wide(gaps, gaps[:1])) / len(gaps)


def _as_wide(gaps: Array, observed: Array) -> numpy.ndarray:
    return (abs(gaps) >= abs(observed) - _TIE).sum(axis=-1)


def _weighted(counts: Array, weights: Array) -> Array:
    return (counts.reshape(-1, counts.shape[-1]) @ weights.T).reshape(*counts.shape[:-1], len(weights))


def _batches(samples: int, counts: Array, progress: Progress) -> Iterator[int]:
    """Small enough to bound the memory, and for a cancelled job to end soon."""
    size = max(1, _CELLS_AT_ONCE // max(counts.shape[-1], counts.shape[0] * counts.shape[1]))
    for done in range(0, samples, size):
        progress(done / samples)
        yield min(size, samples - done)
