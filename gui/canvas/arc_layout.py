"""Routes the arcs on one side of a line: short ones nearest to the labels.

An arc to another line runs to the margin and resumes on the line of its other end. The lines between stay clear, and
each part names the words at the far end.
"""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from ...core.text.wording import quote
from .arc_ports import find_ports
from .metrics import Metrics
from .scene import Arc, End, Scene
from .shapes import Curve, Label, collide
from .shaping import Interval, Line

_CLEAR = 1
"""Between a role and the upright part of another arc."""


def place_arcs(scene: Scene, labels: list[Label], line: Line, metrics: Metrics, margins: Interval) -> list[Curve]:
    heads = {label.piece.mark.mention.key: label for label in labels if label.is_head}
    if not heads:
        return []
    is_gold = labels[0].piece.mark.is_gold

    def x_of(end: End) -> float:
        if end.key in heads:
            return heads[end.key].rect.center().x()
        return margins[(end.offset >= line.start) != line.is_right_to_left]

    def order(arc: Arc) -> tuple[bool, float]:
        """A stub too short for its words goes outermost, where no other arc runs through them."""
        length = abs(x_of(arc.source) - x_of(arc.target))
        is_stub = arc.source.key not in heads or arc.target.key not in heads
        return is_stub and length < metrics.width(arc.forms[-1]), length

    arcs = sorted(scene.arcs(list(heads), is_gold), key=order)
    ends = [(x_of(arc.source), x_of(arc.target)) for arc in arcs]
    ports = find_ports(arcs, ends, labels, metrics, margins)
    outwards = -1 if is_gold else 1

    def outer_edge(label: Label) -> float:
        return label.rect.top() if is_gold else label.rect.bottom()

    curves: list[Curve] = []
    lanes: list[tuple[Interval, float]] = []
    legs = [[ports[number, side][-1].x() for side in (0, 1) if (number, side) in ports] for number in range(len(arcs))]
    for number, arc in enumerate(arcs):
        xs = [ports[number, side][-1].x() if (number, side) in ports else ends[number][side] for side in (0, 1)]
        text, left, width = _role(
            arc, xs, heads, metrics, margins, sorted(x for own in legs[number + 1 :] for x in own)
        )
        covered = (min(*xs, left), max(*xs, left + width))
        under = [label for label in labels if collide(covered, (label.rect.left(), label.rect.right()), 2)]
        under += [heads[end.key] for end in (arc.source, arc.target) if end.key in heads]
        lane = max(outwards * outer_edge(label) for label in under) + round(metrics.role_height * 0.85)
        if width > abs(xs[0] - xs[1]) - 6:
            lane += round(4 * metrics.unit)  # The words would hide the arrow.
        for (_, height), own in zip(lanes, legs, strict=False):
            if any(left - _CLEAR < x < left + width + _CLEAR for x in own):
                lane = max(lane, height + metrics.role_height)
        for other, height in sorted(lanes, key=lambda taken: taken[1]):
            if abs(height - lane) < metrics.role_height and collide(covered, other, 3):
                lane = height + metrics.role_height
        lanes.append((covered, lane))
        y = outwards * lane
        source, target = (ports.get((number, side), []) for side in (0, 1))
        points = [*source, QPointF(xs[0], y), QPointF(xs[1], y), *reversed(target)]
        curves.append(Curve(arc, points, text, QRectF(left, y - metrics.role_height / 2, width, metrics.role_height)))
    return curves


def _role(
    arc: Arc, xs: list[float], heads: dict[int, Label], metrics: Metrics, margins: Interval, legs: list[float]
) -> tuple[str, float, float]:
    """The words on the arc, their left edge and their width. They keep clear of the legs of the arcs further out.

    They slide along the arc, then take a shorter form, and at last stand beside it.
    """
    forms, room = arc.forms, abs(xs[0] - xs[1]) - 16 * metrics.unit
    is_whole = arc.source.key in heads and arc.target.key in heads
    leaves = arc.source.key in heads
    if not is_whole:
        far = quote((arc.target if leaves else arc.source).text, 22)
        forms = (f"{forms[0]} · {'to' if leaves else 'from'} {far}", *forms)
    widest = margins[1] - margins[0]
    text = metrics.fitted(forms, room, min(max(room, 130 * metrics.unit), widest - metrics.padding))
    gaps = [(a + _CLEAR, b - _CLEAR) for a, b in pairwise((margins[0] - _CLEAR, *legs, margins[1] + _CLEAR))]

    def placed(words: str) -> tuple[str, float, float]:
        width, middle = min(widest, metrics.width(words) + metrics.padding), (xs[0] + xs[1]) / 2
        if not is_whole:
            near, farthest = xs[0 if leaves else 1], width / 2 + 24 * metrics.unit
            middle = max(near - farthest, min(middle, near + farthest))
        wanted = middle - width / 2
        lefts = [
            max(a, min(wanted, b - width))
            for a, b in [each for each in gaps if each[1] - each[0] >= width] or [margins]
        ]
        return words, min(lefts, key=lambda left: abs(left - wanted)), width

    choices = [placed(each) for each in (text, *(form for form in forms if metrics.width(form) < metrics.width(text)))]
    on_arc = (each for each in choices if min(xs) - each[2] * 0.25 <= each[1] + each[2] / 2 <= max(xs) + each[2] * 0.25)
    return next(on_arc, choices[-1])
