"""Horizontal arithmetic that underlines and labels share."""

from .scene import Mark
from .shaping import Interval, Line


def reach(mark: Mark, covered: list[Interval], line: Line, margins: Interval) -> Interval:
    """From the first stretch to the last, and on to the margin where the mention has fragments on other lines."""
    before, after = mark.fragments[0][0] < line.start, mark.fragments[-1][0] >= line.stop
    if len(covered) == 1 and mark.fragments[0][0] < line.start < mark.fragments[0][1]:
        before = False
    to_left, to_right = (after, before) if line.is_right_to_left else (before, after)
    return (
        margins[0] if to_left else min(left for left, _ in covered),
        margins[1] if to_right else max(right for _, right in covered),
    )


def spread(wanted: list[Interval], gap: float, margins: Interval) -> list[float]:
    """Left edges for boxes, given in order, that keep them apart and inside the margins. They must fit."""
    lefts: list[float] = []
    limit = margins[0]
    for left, right in wanted:
        lefts.append(max(left, limit))
        limit = lefts[-1] + right - left + gap
    limit = margins[1]
    for number, (left, right) in reversed(list(enumerate(wanted))):
        lefts[number] = min(lefts[number], limit - (right - left))
        limit = lefts[number] - gap
    return lefts
