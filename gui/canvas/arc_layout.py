"""Routes the arcs on one side of a line: short ones nearest to the labels.

An arc to another line runs to the margin and resumes on the line of its other end. The lines between stay clear, and
each part names the words at the far end.
"""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF

from ...core.model.problems import quoted
from .metrics import Metrics
from .scene import Arc, End, Scene
from .shapes import Curve, Label, collide
from .shaping import Interval, Line

_PORT_STEP = 9


def place_arcs(scene: Scene, labels: list[Label], line: Line, metrics: Metrics, margins: Interval) -> list[Curve]:
    heads = {label.piece.mark.mention.key: label for label in labels if label.is_head}
    if not heads:
        return []
    is_gold = labels[0].piece.mark.is_gold

    def x_of(end: End) -> float:
        if end.key in heads:
            return heads[end.key].rect.center().x()
        return margins[(end.offset >= line.start) != line.is_right_to_left]

    arcs = sorted(scene.arcs(list(heads), is_gold), key=lambda arc: abs(x_of(arc.source) - x_of(arc.target)))
    ends = [(x_of(arc.source), x_of(arc.target)) for arc in arcs]
    ports = _ports(arcs, ends, heads, metrics)
    outwards = -1 if is_gold else 1

    def outer_edge(label: Label) -> float:
        return label.rect.top() if is_gold else label.rect.bottom()

    curves: list[Curve] = []
    lanes: list[tuple[Interval, float]] = []
    for number, arc in enumerate(arcs):
        xs = [ports.get((number, side), ends[number][side]) for side in (0, 1)]
        text, left, width = _role(arc, xs, heads, metrics, margins)
        covered = (min(*xs, left), max(*xs, left + width))
        under = [label for label in labels if collide(covered, (label.rect.left(), label.rect.right()), 2)]
        lane = max(outwards * outer_edge(label) for label in under) + round(metrics.role_height * 0.85)
        for other, height in sorted(lanes, key=lambda taken: taken[1]):
            if abs(height - lane) < metrics.role_height and collide(covered, other, 3):
                lane = height + metrics.role_height
        lanes.append((covered, lane))
        y = outwards * lane
        start, end = (
            QPointF(x, outer_edge(heads[each.key]) if each.key in heads else y)
            for x, each in zip(xs, (arc.source, arc.target), strict=True)
        )
        curves.append(
            Curve(arc, start, end, y, text, QRectF(left, y - metrics.role_height / 2, width, metrics.role_height))
        )
    return curves


def _ports(
    arcs: list[Arc], ends: list[tuple[float, float]], heads: dict[int, Label], metrics: Metrics
) -> dict[tuple[int, int], float]:
    """Where each arc meets its labels: in an order in which the arcs of one label do not cross."""
    meetings: dict[int, list[tuple[bool, int, int, int]]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        for side, end in enumerate((arc.source, arc.target)):
            if end.key in heads:
                here, there = ends[number][side], ends[number][1 - side]
                goes_right = there > here or (there == here and side == 0)
                meetings[end.key].append((goes_right, -number if goes_right else number, number, side))
    ports = {}
    for key, met in meetings.items():
        rect = heads[key].rect
        step = min(_PORT_STEP * metrics.unit, rect.width() / (len(met) + 1))
        # Labels in a tower share their middle, so each level's arcs keep to a place of their own.
        spare = max(0, (rect.width() - step * (len(met) + 1)) / 2)
        shift = min(spare, heads[key].level * 2 * step) * (-1 if met[0][0] else 1)
        for place, (_, _, number, side) in enumerate(sorted(met)):
            ports[number, side] = round(rect.center().x() + shift + (place - (len(met) - 1) / 2) * step)
    return ports


def _role(
    arc: Arc, xs: list[float], heads: dict[int, Label], metrics: Metrics, margins: Interval
) -> tuple[str, float, float]:
    """The words on the arc, their left edge and their width."""
    forms, room = arc.forms, abs(xs[0] - xs[1]) - 16 * metrics.unit
    is_whole = arc.source.key in heads and arc.target.key in heads
    leaves = arc.source.key in heads
    if not is_whole:
        far = f"to {quoted(arc.target.text, 22)}" if leaves else f"from {quoted(arc.source.text, 22)}"
        forms = (f"{forms[0]} {far}", *forms)
    widest = margins[1] - margins[0]
    text = metrics.fitted(forms, room, min(max(room, 90 * metrics.unit), widest - metrics.padding))
    width = min(widest, metrics.width(text) + metrics.padding)
    middle = (xs[0] + xs[1]) / 2
    if not is_whole:
        near = xs[0 if leaves else 1]
        farthest = width / 2 + 24 * metrics.unit
        middle = max(near - farthest, min(middle, near + farthest))
    return text, max(margins[0], min(middle - width / 2, margins[1] - width)), width
