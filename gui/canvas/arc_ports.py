"""Where arcs meet their labels."""

from collections import defaultdict

from PySide6.QtCore import QPointF

from .metrics import Metrics
from .scene import Arc
from .shapes import Label, collide
from .shaping import Interval

Port = list[QPointF]
"""A point on a label's outer edge; or one on its side and the corner where the arc turns outwards."""

_STEP = 9
_SIDE_STEP = 4
_CLEARANCE = 9


def find_ports(
    arcs: list[Arc], ends: list[tuple[float, float]], labels: list[Label], metrics: Metrics, margins: Interval
) -> dict[tuple[int, int], Port]:
    """By the arc's number, and 0 for its source or 1 for its target. Arcs come shortest first."""
    heads = {label.piece.mark.mention.key: label for label in labels if label.is_head}
    meetings: dict[int, list[tuple[bool, int, int, int]]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        for side, end in enumerate((arc.source, arc.target)):
            if end.key in heads:
                here, there = ends[number][side], ends[number][1 - side]
                goes_right = there > here or (there == here and side == 0)
                # In this order, the arcs of one label do not cross.
                meetings[end.key].append((goes_right, -number if goes_right else number, number, side))
    ports: dict[tuple[int, int], Port] = {}
    detours: list[float] = []
    for key, met in sorted(meetings.items(), key=lambda item: -heads[item[0]].level):
        label = heads[key]
        is_loop = len({number for _, _, number, _ in met}) < len(met)
        step = min(label.rect.width() if is_loop else _STEP * metrics.unit, label.rect.width() / (len(met) + 1))
        y = label.rect.top() if label.piece.mark.is_gold else label.rect.bottom()
        for place, (goes_right, _, number, side) in enumerate(sorted(met)):
            x = round(label.rect.center().x() + (place - (len(met) - 1) / 2) * step)
            ports[number, side] = [QPointF(x, y)]
            if any(other.level > label.level and _covers(other, x) for other in labels):
                ports[number, side] = _detour(label, x, goes_right, labels, detours, metrics, margins) or [
                    QPointF(x, y)
                ]
    return ports


def _covers(label: Label, x: float) -> bool:
    return label.rect.left() - 3 < x < label.rect.right() + 3


def _detour(
    label: Label,
    x: float,
    goes_right: bool,
    labels: list[Label],
    taken: list[float],
    metrics: Metrics,
    margins: Interval,
) -> Port | None:
    """An arc that passed behind a label stacked on its own would seem to belong to that one, so it goes round."""
    rect, step = label.rect, _SIDE_STEP * metrics.unit
    outer = [other for other in labels if other.level > label.level]
    beside = [
        (other.rect.left(), other.rect.right()) for other in labels if other.level == label.level and other is not label
    ]
    for direction in (1, -1) if goes_right else (-1, 1):
        edge = rect.right() if direction > 0 else rect.left()
        for steps in range(1, round(rect.width() / step) + 12):
            place = round(x + direction * steps * step)
            if not margins[0] < place < margins[1] or any(
                collide((min(x, place), max(x, place)), b, 3) for b in beside
            ):
                break
            beyond = direction * (place - edge)
            is_blocked = any(_covers(other, place) for other in outer) or any(abs(place - t) < step for t in taken)
            if not is_blocked and not -4 < beyond < _CLEARANCE * metrics.unit:
                taken.append(place)
                if beyond < 0:
                    return [QPointF(place, rect.top() if label.piece.mark.is_gold else rect.bottom())]
                return [QPointF(edge, int(rect.center().y())), QPointF(place, int(rect.center().y()))]
    return None
