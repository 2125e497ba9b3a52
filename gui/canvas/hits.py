"""What is under a point."""

from itertools import pairwise

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from .document_layout import DocumentLayout
from .layout import underline_y
from .scene import Arc, Badge, Mark, Scene
from .shapes import Curve, Drawing, Row

_NEAR = 3


class Hit(Struct):
    row: Row
    point: QPointF
    """In the row's own coordinates."""
    scene: Scene | None = None
    marks: list[Mark] = []
    """Innermost first, and gold before the system."""
    is_label: bool = False
    arc: Arc | None = None
    badge: Badge | None = None

    @property
    def boundary(self) -> int:
        return self.row.line.boundary_at(self.point.x()) if self.row.line else 0

    @property
    def character(self) -> int | None:
        return self.row.line.character_at(self.point.x()) if self.row.line else None


def hit_at(sheet: DocumentLayout, rows: list[tuple[Row, int]], point: QPointF, column: int | None = None) -> Hit:
    """A point above or below all the rows belongs to the nearest."""
    row, top = next(((row, top) for row, top in rows if point.y() < top + row.height), rows[-1])
    column = column_at(sheet, point) if column is None else column
    hit = Hit(row, point - QPointF(sheet.left(column), top + row.above))
    if row.drawings:
        hit.scene = row.drawings[column].scene
        _find_shapes(hit, row.drawings[column], sheet)
    return hit


def column_at(sheet: DocumentLayout, point: QPointF) -> int:
    return int(len(sheet.runs) > 1 and point.x() >= sheet.column_width)


def _find_shapes(hit: Hit, drawing: Drawing, sheet: DocumentLayout) -> None:
    point, metrics = hit.point, sheet.metrics
    if label := next((label for label in drawing.labels if label.rect.contains(point)), None):
        hit.marks, hit.is_label = [label.piece.mark], True
        hit.badge = next((badge for badge, rect in label.badge_rects() if rect.contains(point)), None)
        return
    curves = [curve for curve in drawing.curves if curve.rect.contains(point)]
    if curves := curves or [curve for curve in drawing.curves if _is_on(curve, point)]:
        hit.arc = curves[0].arc
        return
    pieces = [piece for piece in drawing.pieces if any(a <= point.x() < b for a, b in piece.intervals)]
    if -1 <= point.y() < metrics.band:
        pieces.sort(key=lambda piece: (not piece.mark.is_strong, piece.fragment[1] - piece.fragment[0]))
    else:
        reach = metrics.underline_step / 2
        pieces = [p for p in pieces if p.mark.is_gold and abs(underline_y(p.level, metrics) - point.y()) <= reach]
    hit.marks = [piece.mark for piece in pieces]


def _is_on(curve: Curve, point: QPointF) -> bool:
    strokes = (QRectF(start, end).normalized() for start, end in pairwise(curve.points))
    return any(stroke.adjusted(-_NEAR, -_NEAR, _NEAR, _NEAR).contains(point) for stroke in strokes)
