"""The elementary shapes, shared by the text and its legend."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ...core.scoring import Verdict
from .inks import UNDERLINES, Dashes, Ink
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


def arc(painter: QPainter, curve: Curve, colour: QColor, width: float, unit: float) -> None:
    # Half a pixel puts a thin line on one row of pixels.
    half = QPointF(0.5, 0.5)
    start, end, lane = curve.start + half, curve.end + half, curve.lane + 0.5
    radius = min(6 * unit, abs(end.x() - start.x()) / 2)
    onwards = 1 if end.x() >= start.x() else -1
    inwards = 1 if curve.arc.is_gold else -1
    path = QPainterPath(start)
    if start.y() != lane:
        path.lineTo(start.x(), lane + inwards * radius)
        path.quadTo(start.x(), lane, start.x() + onwards * radius, lane)
    if end.y() != lane:
        path.lineTo(end.x() - onwards * radius, lane)
        path.quadTo(end.x(), lane, end.x(), lane + inwards * radius)
    path.lineTo(end)
    painter.strokePath(path, pen(colour, width, curve.arc.ink.dashes))
    if curve.arc.ink.has_arrow:
        along = QPointF(0, inwards) if end.y() != lane else QPointF(onwards, 0)
        base, across = end - along * 6 * unit, QPointF(along.y(), along.x()) * 3 * unit
        painter.setPen(_NO_PEN)
        painter.setBrush(colour)
        painter.drawPolygon([end, base + across, base - across])
