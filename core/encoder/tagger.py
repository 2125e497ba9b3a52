"""Teaches a tagger with the gold's own mentions, and has it tag each part of the gold without having seen that part."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy
from numpy.typing import NDArray

from ..model import Corpus, Document, InputError, Mention
from .head import FOLDS, Whole, cross_validated
from .tagging import OUTSIDE, Tagged, Tagging
from .vectors import Encoded, Encoder

LEAST_MENTIONS, MOST_LABELS = 20, 40
_UNTAUGHT = -1
_BLOCKS = 25
"""Neighbouring sentences share their errors, so a fold is made of a few long stretches."""
_EXPECTED_MENTIONS = 5
"""A document with no mention, where this many would be expected, has not been labelled yet."""
_SHARE_OF_READING = 0.85


def tagged(
    gold: Corpus,
    label: Callable[[Mention], str | None],
    folder: Path,
    progress: Callable[[float], None] = lambda done: None,
) -> Tagging:
    """`label` gives None for a mention that is not scored. `progress` may raise to end the work."""
    documents = [each for each in gold.documents if each.text]
    counts = Counter(label(each) for document in documents for each in _outermost(document))
    labels = {name: n for n, name in enumerate([e for e, _ in counts.most_common() if e is not None][:MOST_LABELS])}
    if (taught := sum(counts[name] for name in labels)) < LEAST_MENTIONS:
        message = (
            f"the encoder needs texts with at least {LEAST_MENTIONS} mentions to learn from, and there are {taught}"
        )
        raise InputError("too-few-mentions", message, gold.path)
    encoded = Encoder(folder).encode(
        [each.text or "" for each in documents], lambda done: progress(_SHARE_OF_READING * done)
    )
    nowhere = numpy.empty((0, 0))
    texts = [Tagged([e.start for e in own], [e.end for e in own], nowhere) for own in encoded.units]
    tags = [
        _tags(document, text, lambda each: labels.get(name) if (name := label(each)) is not None else None)
        if is_labelled
        else numpy.full(len(text.starts), _UNTAUGHT)
        for document, text, is_labelled in zip(documents, texts, _are_labelled(documents), strict=True)
    ]
    every = numpy.concatenate(tags)
    scores = cross_validated(
        encoded.vectors,
        every,
        _folds(encoded, every != _UNTAUGHT),
        2 * len(labels) + 1,
        lambda done: progress(_SHARE_OF_READING + (1 - _SHARE_OF_READING) * done),
    )
    parts = numpy.split(scores, list(accumulate(map(len, tags)))[:-1])
    found = zip(documents, texts, parts, strict=True)
    return Tagging(
        labels, {each.text or "": Tagged(text.starts, text.ends, own).decoded() for each, text, own in found}, taught
    )


def _outermost(document: Document) -> Iterator[Mention]:
    reached = 0
    whole = (each for each in document.mentions if len(each.span) == 1 and each.parent is None)
    for mention in sorted(whole, key=lambda each: (each.span[0][0], -each.span[0][1])):
        if mention.span[0][0] >= reached:
            reached = mention.span[0][1]
            yield mention


def _are_labelled(documents: Sequence[Document]) -> list[bool]:
    labelled = [each for each in documents if each.mentions]
    density = sum(len(each.mentions) for each in labelled) / sum(len(each.text or "") for each in labelled)
    last = max(place for place, each in enumerate(documents) if each.mentions)
    return [
        bool(each.mentions) or (place < last and density * len(each.text or "") < _EXPECTED_MENTIONS)
        for place, each in enumerate(documents)
    ]


def _tags(document: Document, text: Tagged, number: Callable[[Mention], int | None]) -> Whole:
    tags = numpy.full(len(text.starts), _UNTAUGHT)
    scope = text.units(document.scope or (0, len(document.text or "")))
    tags[scope.start : scope.stop] = OUTSIDE
    for fragment in (fragment for each in document.mentions for fragment in each.span):
        tags[(units := text.units(fragment)).start : units.stop] = _UNTAUGHT
    for mention in _outermost(document):
        if (label := number(mention)) is not None and (units := text.units(mention.span[0])):
            tags[units.start : units.stop] = 2 * label + 2
            tags[units.start] -= 1
    return tags


def _folds(encoded: Encoded, is_taught: NDArray[numpy.bool_]) -> Whole:
    """A document stays whole, unless it is a large part of all that teaches."""
    before = numpy.concatenate(([0], numpy.cumsum(is_taught)))
    starts = list(accumulate(map(len, encoded.units), initial=0))
    folds, done, total = numpy.zeros(len(is_taught), numpy.intp), 0, int(before[-1])
    for index, size in encoded.windows:
        is_large = before[starts[index + 1]] - before[starts[index]] > total / FOLDS
        folds[done : done + size] = before[done if is_large else starts[index]] * _BLOCKS // max(total, 1) % FOLDS
        done += size
    return folds
