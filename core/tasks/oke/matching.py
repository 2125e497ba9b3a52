"""Pairing the mentions of one document."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ...formats.nif.nodes import addition_of
from ...model import Fragment, Mention

Pair = tuple[Mention, Mention]
Fits = Callable[[Mention, Mention], bool]


def in_order(mentions: Iterable[Mention]) -> list[Mention]:
    """GERBIL's order is arbitrary. Ours is by span, and then the file's.

    One that an edit put on a taken span comes last wherever a save writes it, so that saving moves no score.
    """
    return sorted(mentions, key=lambda mention: (mention.span, addition_of(mention)))


def paired(
    gold: Sequence[Mention], system: Sequence[Mention], is_weak: bool, fits: Fits = lambda *_: True
) -> tuple[list[Pair], list[Mention], list[Mention]]:
    """Each gold mention takes the first free system mention that matches. Also what is left of the two sides."""
    free: dict[Fragment, list[Mention]] = defaultdict(list)
    for answer in system:
        free[answer.span[0]].append(answer)
    spans, first = sorted(free), 0
    pairs, unpaired = [], []
    for label in gold:
        start, end = label.span[0]
        near = [(start, end)]
        if is_weak:
            while first < len(spans) and spans[first][1] <= start:
                first += 1
            near = _overlapping(spans, first, start, end)
        answer = next((each for span in near for each in free.get(span, ()) if fits(label, each)), None)
        if answer is None:
            unpaired.append(label)
        else:
            free[answer.span[0]].remove(answer)
            pairs.append((label, answer))
    return pairs, unpaired, [answer for span in spans for answer in free[span]]


def _overlapping(spans: Sequence[Fragment], first: int, start: int, end: int) -> Iterable[Fragment]:
    for place in range(first, len(spans)):
        if spans[place][0] >= end:
            return
        if max(start, spans[place][0]) < min(end, spans[place][1]):
            yield spans[place]


def is_inside(inner: Mention, outer: Mention) -> bool:
    return outer.span[0][0] <= inner.span[0][0] and inner.span[0][1] <= outer.span[0][1]


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions that lie inside no other. Of several on one span, the first."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.span[0][0], -mention.span[0][1])):
        if not (kept and is_inside(mention, kept[-1])):
            kept.append(mention)
    return kept
