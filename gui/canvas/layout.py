"""Lays out the marks of one line: underlines, highlights and the joins of discontinuous spans."""

from collections import defaultdict
from itertools import pairwise

from .arc_layout import place_arcs
from .label_layout import place_labels
from .label_sizing import LabelSizer
from .metrics import Metrics
from .scene import Scene, touches
from .shapes import Drawing, Join, Piece, collide
from .shaping import Interval, Line
from .spreading import reach

_NARROWEST = 4


def lay_out(scene: Scene, line: Line, metrics: Metrics, width: float) -> Drawing:
    drawing = Drawing(scene)
    marks = scene.marks(line.start, line.stop)
    margins = (-metrics.overhang, width + metrics.overhang)
    sizer = LabelSizer(scene, metrics, margins[1] - margins[0])
    for is_gold in (True, False):
        groups = [
            [
                Piece(mark, fragment, [_visible(interval) for interval in line.intervals(*fragment)])
                for fragment in mark.fragments
                if touches(fragment, line.start, line.stop)
            ]
            for mark in marks
            if mark.is_gold is is_gold
        ]
        if not groups:
            continue
        groups.sort(key=lambda group: sum(end - start for start, end in group[0].mark.fragments))
        # In the Labels view it is the labels that are joined.
        _nest(groups, line, None if scene.options.labels else margins)
        drawing.pieces += [piece for group in groups for piece in group]
        if is_gold:
            drawing.below = (1 + max(group[0].level for group in groups)) * metrics.underline_step
        if scene.options.labels:
            _add_labels(drawing, sizer, groups, line, metrics, margins)
        else:
            drawing.joins += [join for group in groups for join in _joins(group, line, metrics, margins)]
    return drawing


def underline_y(level: int, metrics: Metrics) -> float:
    return metrics.band + 1 + level * metrics.underline_step


def _visible(interval: Interval) -> Interval:
    left, right = interval
    return interval if right - left >= _NARROWEST / 2 else (left - _NARROWEST / 2, left + _NARROWEST / 2)


def _nest(groups: list[list[Piece]], line: Line, margins: Interval | None) -> None:
    """Shorter mentions come first, and each one goes outside all that it overlaps."""
    taken: list[tuple[Interval, int]] = []
    twins: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for group in groups:
        mark = group[0].mark
        # Several events often share a trigger. Two underlines say so, and their labels say how many.
        levels = twins[mark.fragments, id(mark.ink), mark.case.look]
        if len(levels) >= (2 if margins else 1):
            for piece in group:
                piece.level = levels[-1]
            continue
        covered = [interval for piece in group for interval in piece.intervals]
        if margins and len(mark.fragments) > 1:
            covered = [reach(mark, covered, line, margins)]
        inside = (level for other, level in taken for interval in covered if collide(interval, other, -0.5))
        level = 1 + max(inside, default=-1)
        levels.append(level)
        taken += [(interval, level) for interval in covered]
        for piece in group:
            piece.level = level


def _joins(group: list[Piece], line: Line, metrics: Metrics, margins: Interval) -> list[Join]:
    mark = group[0].mark
    if len(mark.fragments) == 1:
        return []
    covered = sorted((piece.left, piece.right) for piece in group)
    left, right = reach(mark, covered, line, margins)
    y = underline_y(group[0].level, metrics) if mark.is_gold else 1
    stops = [(left, left), *covered, (right, right)]
    return [Join(mark, a[1], b[0], y) for a, b in pairwise(stops) if b[0] > a[1]]


def _add_labels(
    drawing: Drawing, sizer: LabelSizer, groups: list[list[Piece]], line: Line, metrics: Metrics, margins: Interval
) -> None:
    """Gold's go above the line, and the system's below the underlines."""
    is_gold = groups[0][0].mark.is_gold
    edge = -3 * metrics.unit if is_gold else metrics.band + drawing.below + 3 * metrics.unit
    labels, joins = place_labels(sizer, groups, line, metrics, margins, round(edge))
    curves = place_arcs(drawing.scene, labels, line, metrics, margins)
    drawing.labels += labels
    drawing.joins += joins
    drawing.curves += curves
    rects = [shape.rect for shape in (*labels, *curves)]
    if is_gold:
        drawing.above = max((-rect.top() for rect in rects), default=0)
    else:
        drawing.below = max((rect.bottom() - metrics.band for rect in rects), default=drawing.below)
