"""The elementary shapes, shared by the text and its legend."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...core.scoring import Verdict
from ..widgets.theme import Theme
from .pens import UNDERLINES, Dashes, Ink
from .shapes import Curve

CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_NO_PEN = QPen(Qt.PenStyle.NoPen)


def pen(colour: QColor, width: float = 1, dashes: Dashes = ()) -> QPen:
    result = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def box(painter: QPainter, rect: QRectF, radius: float, fill: QColor | None, outline: QPen | None = None) -> None:
    painter.setPen(outline or _NO_PEN)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(rect, radius, radius)


def highlight(painter: QPainter, rect: QRectF, ink: Ink, verdict: Verdict, unit: float) -> None:
    """An answer that is not scored has a dotted rim, so that colour is not the only sign."""
    is_unscored = verdict in (Verdict.UNKNOWN, Verdict.IGNORED, Verdict.UNUSED)
    box(painter, rect, 3 * unit, ink.wash, pen(ink.stroke, 1, (1, 2)) if is_unscored else None)


def underline(painter: QPainter, left: float, right: float, y: float, ink: Ink, verdict: Verdict, unit: float) -> None:
    painter.setPen(pen(ink.stroke, max(1, round(2 * unit)), UNDERLINES.get(verdict, ())))
    painter.drawLine(QLineF(left, y, right, y))


def warning(painter: QPainter, centre: QPointF, theme: Theme, unit: float) -> None:
    """A small triangle with an exclamation mark."""
    painter.setPen(_NO_PEN)
    painter.setBrush(theme.mark(Verdict.WRONG))
    painter.drawPolygon([centre + QPointF(x, y) * unit for x, y in ((0, -6), (6, 5), (-6, 5))])
    painter.setPen(pen(QColor("white"), 1.5 * unit))
    painter.drawLines(
        [QLineF(centre + QPointF(0, a * unit), centre + QPointF(0, b * unit)) for a, b in ((-2.5, 1.5), (2.5, 4))]
    )


def arc(painter: QPainter, curve: Curve, colour: QColor, width: float, unit: float) -> None:
    # Half a pixel puts a thin line on one row of pixels.
    points = [point + QPointF(0.5, 0.5) for point in curve.points]
    path = QPainterPath(points[0])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        radius = min(6 * unit, (corner - before).manhattanLength() / 2, (after - corner).manhattanLength() / 2)
        path.lineTo(corner - _heading(before, corner) * radius)
        path.quadTo(corner, corner + _heading(corner, after) * radius)
    path.lineTo(points[-1])
    painter.strokePath(path, pen(colour, width, curve.arc.ink.dashes))
    y = curve.rect.center().y()
    run = [point.x() for point in points if abs(point.y() - y) < 1]
    if run and not (min(run) <= curve.rect.right() and curve.rect.left() <= max(run)):  # Its words stand aside.
        painter.setPen(pen(colour, 1, (1, 2)))
        painter.drawLine(
            QLineF(min(run, key=lambda x: abs(x - curve.rect.left())), y + 0.5, curve.rect.center().x(), y + 0.5)
        )
    if curve.arc.ink.has_arrow:
        along = _heading(points[-2], points[-1])
        base, across = points[-1] - along * 6 * unit, QPointF(along.y(), along.x()) * 3 * unit
        painter.setPen(_NO_PEN)
        painter.setBrush(colour)
        painter.drawPolygon([points[-1], base + across, base - across])


def _heading(start: QPointF, end: QPointF) -> QPointF:
    """One pixel along a level or upright line."""
    return (end - start) / ((end - start).manhattanLength() or 1)
