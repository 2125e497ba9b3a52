"""A plot's names and figures. pyqtgraph's labels would read a user's words as HTML, so these are painted plainly."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ....core.reports.plots.fitting import elided, figures_fit, group_spans
from ....core.reports.plots.plot import Shape
from ...widgets import theme
from .frame import SYMBOL, Frame

_CENTRE, _END = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FAR = 1000


class Lettering:
    def __init__(self, painter: QPainter, frame: Frame) -> None:
        self._painter, self._frame, self._plot, self._colours = painter, frame, frame.plot, theme.current()
        self._measure = painter.fontMetrics().horizontalAdvance

    def paint(self) -> None:
        self._painter.setPen(QColor(self._colours.ink))
        self._names()
        self._figures()
        self._painter.setPen(QColor(self._colours.muted))
        self._headings()
        for guide in self._plot.guides:
            self._painter.drawText(self._frame.point(*guide.anchor) + QPointF(2, -3), guide.text)

    def _text(self, at: QPointF, text: str, side: Qt.AlignmentFlag = _CENTRE, turn: int = 0) -> None:
        self._painter.save()
        self._painter.translate(at)
        self._painter.rotate(turn)
        self._painter.drawText(QRectF(-_FAR, -_FAR, _FAR if side == _END else 2 * _FAR, 2 * _FAR), side, text)
        self._painter.restore()

    def _names(self) -> None:
        frame, area = self._frame, self._frame.area
        for place in range(len(self._plot.x.names))[frame.first[0] :][: frame.columns]:
            x = frame.point(place, 0).x()
            if frame.lines is None:
                self._text(QPointF(x, area.bottom() + 7), frame.slanted[place], _END, -45)
            else:
                for number, line in enumerate(frame.lines[place]):
                    self._text(QPointF(x, area.bottom() + 2 + (number + 0.5) * frame.line), line)
        for place in range(len(frame.beside))[frame.first[1] :][: frame.rows]:
            self._text(QPointF(area.left() - 6, frame.point(0, place).y()), frame.beside[place], _END)

    def _figures(self) -> None:
        frame, is_grid = self._frame, self._plot.shape is Shape.GRID
        if is_grid or figures_fit(self._plot, frame.step, self._measure):
            lift = 0 if is_grid else frame.line / 2 + SYMBOL * 1.3 * bool(self._plot.legend)
            for mark in filter(frame.shows, self._plot.marks):
                self._text(frame.point(mark.x, mark.top) - QPointF(0, lift), mark.text)

    def _headings(self) -> None:
        frame, area, x = self._frame, self._frame.area, self._plot.x
        level = area.bottom() + frame.names_height
        for group, first, last in group_spans(x):
            start, end = max(area.left(), frame.point(first, 0).x()), min(area.right(), frame.point(last, 0).x())
            if start < end:
                self._painter.drawLine(QLineF(start, level, end, level))
                shown = elided(group, end - start + 8, self._measure)
                self._text(QPointF((start + end) / 2, level + 2 + frame.line / 2), shown)
        self._text(QPointF(area.center().x(), level + frame.line / 2), x.title)
        self._text(QPointF(frame.line / 2, area.center().y()), self._plot.y.title, turn=-90)
