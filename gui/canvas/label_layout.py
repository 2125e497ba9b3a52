"""Stacks the labels on one side of a line so that none touches another."""

from itertools import count, pairwise

from .label_sizing import LabelSizer
from .metrics import Metrics
from .shapes import Join, Label, Piece, collide
from .shaping import Interval, Line
from .spreading import Slot, pack, reach, spread

_GAP = 3
_JOIN = 14
_HOLD = 10
"""However far a label slides, it reaches this far past the middle of its words."""


def place_labels(
    sizer: LabelSizer, groups: list[list[Piece]], line: Line, metrics: Metrics, margins: Interval, edge: float
) -> tuple[list[Label], list[Join]]:
    """Each group holds one mention's pieces, shortest mention first. The innermost labels touch `edge`."""
    groups = [starting for group in groups if (starting := [p for p in group if p.fragment[0] >= line.start])]
    homes = list(dict.fromkeys(piece.home for group in groups for piece in group))
    sized = [[sizer.label(piece, homes) for piece in group] for group in groups]
    placed = [labels[0] for labels in sized if len(labels[0].piece.mark.fragments) == 1]
    taken = _stack(placed, margins, metrics)
    # Discontinuous mentions go outermost, as their joins would otherwise lift everything between the fragments.
    joined = [_side_by_side(labels, metrics, margins) for labels in sized if len(labels[0].piece.mark.fragments) > 1]
    for labels in joined:
        covered = reach(labels[0].piece.mark, [_extent(label) for label in labels], line, margins)
        inside = (other.level for other in placed for label in labels if _overlap(label, other))
        levels = count(1 + max(inside, default=-1))
        level = next(lv for lv in levels if not any(lv == at and collide(covered, other, _GAP) for other, at in taken))
        taken.append((covered, level))
        placed += labels
        for label in labels:
            label.level = level
    for label in placed:
        rise = label.level * metrics.label_step
        label.rect.moveTop(edge - rise - metrics.label_height if label.piece.mark.is_gold else edge + rise)
    return placed, [join for labels in joined for join in _joins(labels, line, margins)]


def _overlap(first: Label, second: Label) -> bool:
    return collide(first.piece.home, second.piece.home, -0.5)


def _box(label: Label) -> Interval:
    return label.rect.left(), label.rect.right()


def _extent(label: Label) -> Interval:
    """The box with the bracket that shows its span, less a little so that neighbouring words can share a level."""
    left, right = label.piece.home
    return min(label.rect.left(), left + _GAP), max(label.rect.right(), right - _GAP)


def _stack(labels: list[Label], margins: Interval, metrics: Metrics) -> list[tuple[Interval, int]]:
    """Fills level after level. A label waits for those of the shorter mentions that it overlaps."""
    taken: list[tuple[Interval, int]] = []
    waiting = list(labels)
    for level in count():
        if not waiting:
            break
        ready: list[Label] = []
        earlier: set[Interval] = set()
        for label in waiting:
            label.level, home = -1, label.piece.home
            if home not in earlier and not any(collide(home, other, -0.5) for other in earlier):
                ready.append(label)
            earlier.add(home)
        ready.sort(key=lambda label: sum(label.piece.home))
        slots = [_slot(label, level, margins, metrics) for label in ready]
        for label, slot, left in zip(ready, slots, pack(slots, _GAP), strict=True):
            if left is not None:
                label.level = level
                label.rect.translate(left - slot.wanted, 0)
                taken.append(((left, left + slot.width), level))
        waiting = [label for label in waiting if label.level < 0]
    return taken


def _slot(label: Label, level: int, margins: Interval, metrics: Metrics) -> Slot:
    (left, right), width = label.piece.home, label.rect.width()
    if level and right - left > width:
        left, right = _extent(label)
        return Slot(left, right - left, left, left)
    middle, hold = (left + right) / 2, min(_HOLD * metrics.unit, width / 2)
    ends = (min(left, middle + hold - width), max(right - width, middle - hold))
    low, high = (max(margins[0], min(end, margins[1] - width)) for end in ends)
    return Slot(label.rect.left(), width, low, high)


def _side_by_side(labels: list[Label], metrics: Metrics, margins: Interval) -> list[Label]:
    """One mention's labels, left to right. If the line cannot hold them all, the last fragments go without."""
    gap = _JOIN * metrics.unit
    while len(labels) > 1 and sum(label.rect.width() + gap for label in labels) - gap > margins[1] - margins[0]:
        labels.pop()
    labels.sort(key=lambda label: label.rect.center().x())
    for label, left in zip(labels, spread([_box(label) for label in labels], gap, margins), strict=True):
        label.rect.moveLeft(left)
    return labels


def _joins(labels: list[Label], line: Line, margins: Interval) -> list[Join]:
    mark, boxes = labels[0].piece.mark, [_box(label) for label in labels]
    left, right = reach(mark, boxes, line, margins)
    stops = pairwise([(left, left), *boxes, (right, right)])
    return [Join(mark, a[1], b[0], labels[0].rect.center().y()) for a, b in stops if b[0] > a[1]]
