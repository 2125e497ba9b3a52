"""Horizontal arithmetic that underlines and labels share."""

from math import inf

from msgspec import Struct

from .scene import Mark
from .shaping import Interval, Line


def reach(mark: Mark, covered: list[Interval], line: Line, margins: Interval) -> Interval:
    """From the first stretch to the last, and on to the margin where the mention has fragments on other lines."""
    before, after = mark.fragments[0][0] < line.start, mark.fragments[-1][0] >= line.stop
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


class Slot(Struct, frozen=True):
    """A box whose left edge may be anywhere from `low` to `high`."""

    wanted: float
    width: float
    low: float
    high: float


def pack(slots: list[Slot], gap: float) -> list[float | None]:
    """Left edges for as many of the boxes, given in order, as fit side by side; neighbours give way equally."""
    earliest: dict[int, float] = {}
    limit = -inf
    for number, slot in enumerate(slots):
        if (left := max(slot.low, limit)) <= slot.high:
            earliest[number], limit = left, left + slot.width + gap
    latest: dict[int, float] = {}
    leftish: dict[int, float] = {}
    limit = nearer = inf
    for number in reversed(earliest):
        slot = slots[number]
        latest[number] = min(slot.high, limit - slot.width)
        leftish[number] = min(max(slot.wanted, earliest[number]), latest[number], nearer - slot.width)
        limit, nearer = latest[number] - gap, leftish[number] - gap
    lefts: list[float | None] = [None] * len(slots)
    limit = -inf
    for number, first in earliest.items():
        rightish = max(min(slots[number].wanted, latest[number]), first, limit)
        lefts[number], limit = round((leftish[number] + rightish) / 2), rightish + slots[number].width + gap
    return lefts
