"""Sizes the labels on one side of a line and stacks them so that none touches another."""

from collections import defaultdict
from itertools import count, pairwise

from PySide6.QtCore import QRectF

from ...core.scoring import Verdict
from ..theme import GLYPHS
from .captions import Decoration, decoration, label_forms
from .metrics import Metrics
from .options import Layer
from .scene import Scene
from .shapes import Join, Label, Piece, collide
from .shaping import Interval, Line
from .spreading import reach, spread

_GAP = 3
_JOIN = 14
_ALWAYS_ROOM_FOR = 104
"""A label is stacked rather than cut shorter than this."""
_MOST_OVERHANG = 170


def place_labels(
    scene: Scene, groups: list[list[Piece]], line: Line, metrics: Metrics, margins: Interval, edge: float
) -> tuple[list[Label], list[Join]]:
    """Each group holds one mention's pieces, shortest mention first. The lowest labels touch `edge`."""
    groups = [starting for group in groups if (starting := [p for p in group if p.fragment[0] >= line.start])]
    homes = [_home(piece) for group in groups for piece in group]
    taken: dict[int, list[Interval]] = defaultdict(list)
    placed: list[Label] = []
    joins: list[Join] = []
    # Discontinuous mentions go outermost, as their joins would otherwise lift everything between the fragments.
    for group in sorted(groups, key=lambda group: len(group[0].mark.fragments) > 1):
        labels = _side_by_side([_label(scene, piece, homes, metrics, margins) for piece in group], metrics, margins)
        inside = (o.level for o in placed for piece in group if collide(_home(piece), _home(o.piece), -0.5))
        mark = group[0].mark
        for level in count(1 + max(inside, default=-1)):
            covered = [_extent(label) for label in labels]
            if len(mark.fragments) > 1:
                covered = [reach(mark, covered, line, margins)]
            is_free = not any(collide(covered[0], other, _GAP) for other in taken[level])
            if is_free or (len(mark.fragments) == 1 and _slide(labels[0], taken[level], margins)):
                taken[level].append(covered[0] if is_free else _extent(labels[0]))
                rise = level * metrics.label_step
                for label in labels:
                    label.level = level
                    label.rect.moveTop(edge - rise - metrics.label_height if mark.is_gold else edge + rise)
                break
        placed += labels
        if len(mark.fragments) > 1:
            boxes = [(label.rect.left(), label.rect.right()) for label in labels]
            left, right = reach(mark, boxes, line, margins)
            stops = pairwise([(left, left), *boxes, (right, right)])
            joins += [Join(mark, a[1], b[0], labels[0].rect.center().y()) for a, b in stops if b[0] > a[1]]
    return placed, joins


def _home(piece: Piece) -> Interval:
    """The stretch of text that the label stands over."""
    return max(piece.intervals, key=lambda interval: interval[1] - interval[0])


def _extent(label: Label) -> Interval:
    """The box with the bracket that shows its span, less a little so that neighbouring words can share a level."""
    left, right = _home(label.piece)
    return min(label.rect.left(), left + _GAP), max(label.rect.right(), right - _GAP)


def _label(scene: Scene, piece: Piece, homes: list[Interval], metrics: Metrics, margins: Interval) -> Label:
    mark, (left, right) = piece.mark, _home(piece)
    label = Label(piece, QRectF(), "…", piece.fragment == mark.fragments[0])
    extras = 2 * metrics.padding
    widest = margins[1] - margins[0]
    if label.is_head:
        schema = scene.project.gold.schema
        label.decoration = decoration(schema, mark.mention) if scene.options.shows(Layer.ATTRIBUTES) else Decoration()
        label.glyphs = tuple((g, metrics.bold_width(g.text) + metrics.padding) for g in label.decoration.glyphs)
        label.badges = tuple(
            (badge, max(metrics.label_height, metrics.bold_width(str(badge.number)) + 8 * metrics.unit))
            for badge in scene.badges(mark)
        )
        verdict = mark.case.verdict
        says_verdict = not mark.is_gold or (mark.case.system is None and verdict is not Verdict.CORRECT)
        sign = f"{GLYPHS[verdict]} " if says_verdict and GLYPHS[verdict] else ""
        extras += sum(width for _, width in (*label.glyphs, *label.badges))
        # Each label may take half of the way to its neighbours.
        gaps = [
            left - b if b <= left + 0.5 else a - right for a, b in homes if not collide((a, b), (left, right), -0.5)
        ]
        room = right - left + min([_MOST_OVERHANG * metrics.unit, *gaps]) - _GAP - extras - metrics.width(sign)
        limit = min(max(room, _ALWAYS_ROOM_FOR * metrics.unit), widest - extras - metrics.width(sign))
        label.text = sign + metrics.fitted(label_forms(scene.project, mark.mention), room, limit)
    width = min(widest, round(metrics.width(label.text) + extras))
    label.rect = QRectF(round((left + right - width) / 2), 0, width, metrics.label_height)
    return label


def _side_by_side(labels: list[Label], metrics: Metrics, margins: Interval) -> list[Label]:
    """One mention's labels, left to right. If the line cannot hold them all, the last fragments go without."""
    gap = _JOIN * metrics.unit
    while len(labels) > 1 and sum(label.rect.width() + gap for label in labels) - gap > margins[1] - margins[0]:
        labels.pop()
    labels.sort(key=lambda label: label.rect.center().x())
    lefts = spread([(label.rect.left(), label.rect.right()) for label in labels], gap, margins)
    for label, left in zip(labels, lefts, strict=True):
        label.rect.moveLeft(left)
    return labels


def _slide(label: Label, taken: list[Interval], margins: Interval) -> bool:
    """Moves the label sideways into a gap, if it then still stands over all of its words."""
    left, right = _home(label.piece)
    width, wanted = label.rect.width(), label.rect.left()
    if any(collide((left + _GAP, right - _GAP), other, _GAP) for other in taken):
        return False
    middle = (left + right) / 2
    low = max([margins[0], min(left, right - _GAP - width), *(b + _GAP for a, b in taken if a < middle)])
    high = min([margins[1], max(right, left + _GAP + width), *(a - _GAP for a, _ in taken if a >= middle)]) - width
    if low > high:
        return False
    label.rect.moveLeft(max(low, min(wanted, high)))
    return True
