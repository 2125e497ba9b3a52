"""A softmax over each unit's vector and its neighbours', cross-validated: no unit is tagged by a head that saw its
label.
"""

from collections.abc import Callable
from math import ceil

import numpy
from numpy.typing import NDArray

from .network import Floats

Whole = NDArray[numpy.intp]
FOLDS = 5
_BATCH, _EPOCHS, _STEPS = 256, 6, range(300, 2501)
_RATE, _DECAY = 0.0008, 1.0
_SHARES = numpy.array([[0.5], [1], [0.5]], numpy.float32)
"""Of the unit before, the unit itself and the one after."""


def cross_validated(
    vectors: Floats, tags: Whole, folds: Whole, classes: int, progress: Callable[[float], None]
) -> Floats:
    """The log-probabilities of each unit's tags. A tag of -1 teaches nothing. All folds are fitted at once."""
    sample = vectors[:: max(1, len(vectors) // 20_000)].astype(numpy.float32)
    mean, scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 1e-3)

    def inputs(rows: Whole) -> Floats:
        around = numpy.clip(rows[:, None] + numpy.arange(-1, 2), 0, len(vectors) - 1)
        own = ((vectors[around] - mean) * (scale * _SHARES)).reshape(len(rows), -1)
        return numpy.hstack((own, numpy.full((len(rows), 1), 3, numpy.float32)))

    taught, generator = numpy.flatnonzero(tags >= 0), numpy.random.default_rng(0)
    weights = numpy.zeros((3 * vectors.shape[1] + 1, FOLDS * classes), numpy.float32)
    weights[-1] = numpy.tile(numpy.log(numpy.bincount(tags[taught], minlength=classes) + 1) / 3, FOLDS)
    steps = min(max(_EPOCHS * len(taught) // _BATCH, _STEPS.start), _STEPS[-1])
    order = numpy.concatenate([generator.permutation(taught) for _ in range(ceil(steps * _BATCH / len(taught)))])
    momentum, spread = numpy.zeros_like(weights), numpy.zeros(FOLDS * classes, numpy.float32)
    for step in range(steps):  # Adam, with one second moment for each class, weight decay and a falling rate.
        progress(step / steps)
        rows = order[step * _BATCH : (step + 1) * _BATCH]
        batch, places = inputs(rows), numpy.arange(len(rows))
        errors = numpy.exp(_log_softmax((batch @ weights).reshape(len(rows), FOLDS, classes)))
        errors[places, :, tags[rows]] -= 1
        errors[places, folds[rows]] = 0
        gradient = batch.T @ errors.reshape(len(rows), -1) / len(rows)
        momentum += 0.1 * (gradient - momentum)
        spread += 0.01 * (numpy.square(gradient).mean(axis=0) - spread)
        rate = _RATE * (1 - step / steps)
        weights[:-1] *= 1 - rate * _DECAY
        weights -= momentum * (rate / (numpy.sqrt(spread / (1 - 0.99 ** (step + 1))) + 1e-6))
    parts = (numpy.arange(start, min(start + 4096, len(vectors))) for start in range(0, len(vectors), 4096))
    own = (
        (inputs(rows) @ weights).reshape(len(rows), FOLDS, classes)[numpy.arange(len(rows)), folds[rows]]
        for rows in parts
    )
    return numpy.concatenate(list(map(_log_softmax, own)))


def _log_softmax(scores: Floats) -> Floats:
    scores = scores - scores.max(axis=-1, keepdims=True)
    return scores - numpy.log(numpy.exp(scores).sum(axis=-1, keepdims=True))
