"""Draws a plot in pyqtgraph, and tells which mark the mouse or the keys are on."""

from collections.abc import Collection

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QToolTip

from ....core.reports.plots.plot import Mark, Plot, Shape
from ...widgets import theme
from . import items
from .frame import Frame
from .lettering import Lettering

_FADED, _MOST_NAMED, _AXIS_HEIGHT = 0.15, 5, 30
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class PlotView(pg.GraphicsView):
    picked = Signal(object)
    laid_out = Signal()
    reveal_requested = Signal(object)

    def __init__(self) -> None:
        self.frame: Frame | None = None
        super().__init__()
        self.current: Mark | None = None
        self._plot: Plot | None = None
        self._emphasised: Collection[str] = ()
        self._items: list[tuple[str, QGraphicsItem]] = []
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._box.disableAutoRange()
        self._axes = [pg.AxisItem(side, linkView=self._box, maxTickLength=0) for side in ("bottom", "left")]
        for item in (self._box, *self._axes):
            self.addItem(item)
        self.setAccessibleName("Plot")
        self.setViewportUpdateMode(pg.GraphicsView.ViewportUpdateMode.FullViewportUpdate)

    def show_plot(self, plot: Plot, emphasised: Collection[str]) -> None:
        is_same = self._plot is not None and self._plot.title == plot.title
        self._plot, self._emphasised, self.current = plot, emphasised, None
        self.frame = self.frame if is_same else None
        self._draw(plot)

    def emphasise(self, names: Collection[str]) -> None:
        self._emphasised = names
        for name, item in self._items:
            item.setOpacity(_FADED if name and names and name not in names else 1)
            item.setZValue(name in names)

    def scroll_to(self, column: int, row: int) -> None:
        if frame := self.frame:
            frame.first = column, row
            self._box.setRange(xRange=frame.x_range, yRange=frame.y_range, padding=0)
            self.viewport().update()

    def _draw(self, plot: Plot) -> None:
        colours, first = theme.current(), self.frame.first if self.frame else (0, 0)
        self.frame = frame = Frame(plot, self.size(), QFontMetricsF(self.font()))
        frame.first, area = first, frame.area
        self.setBackground(colours.paper)
        self._box.invertY(bool(plot.y.names))
        self._box.setGeometry(area)
        ticks = items.ticks(plot.x, int(area.width() / 90)), items.ticks(plot.y, int(area.height() / 30))
        for axis, own in zip(self._axes, ticks, strict=True):
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setTicks([own])
        below, beside = self._axes
        below.setHeight(_AXIS_HEIGHT)
        below.setGeometry(QRectF(area.left(), area.bottom(), area.width(), _AXIS_HEIGHT))
        beside.setWidth(int(area.left()))
        beside.setGeometry(QRectF(0, area.top(), area.left(), area.height()))
        self._box.clear()
        self._items = [("", item) for item in items.rules(plot, colours, *([at for at, _ in own] for own in ticks))]
        self._items += [(series.name, item) for series in plot.series for item in items.marks(plot, series)]
        for _, item in self._items:
            self._box.addItem(item, ignoreBounds=True)
        self.emphasise(self._emphasised)
        self.laid_out.emit()

    def resizeEvent(self, ev: QResizeEvent | None) -> None:
        super().resizeEvent(ev)
        if self.frame:
            self._draw(self.frame.plot)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.frame:
            self._draw(self.frame.plot)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.frame:
            painter.setFont(self.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            Lettering(painter, self.frame).paint()
            if self.current and self.frame.shows(self.current):
                painter.setPen(QPen(QColor(theme.current().ink), 1.5))
                painter.drawRoundedRect(self.frame.box(self.current), 3, 3)

    def _reachable(self) -> list[Mark]:
        """Faded marks give way, so that a system can be picked out of a heap."""
        every = self._plot.series if self._plot else ()
        return [
            mark for series in every if not self._emphasised or series.name in self._emphasised for mark in series.marks
        ]

    def _marks_at(self, point: QPointF) -> list[Mark]:
        """The nearest first, and of those the one drawn last."""
        if (frame := self.frame) is None:
            return []
        hit = (mark for mark in reversed(self._reachable()) if frame.shows(mark) and frame.box(mark).contains(point))
        return sorted(hit, key=lambda mark: (frame.point(mark.x, mark.y) - point).manhattanLength())

    def _point_out(self, marks: list[Mark]) -> None:
        mark = next(iter(marks), None)
        if mark is self.current:
            return
        self.current = mark
        self.viewport().update()
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if mark and mark.query else Qt.CursorShape.ArrowCursor
        )
        if mark is None or self.frame is None:
            QToolTip.hideText()
            return
        near = ", ".join(f"{other.run.name} {other.text}" for other in marks[1:_MOST_NAMED] if other.run)
        hint = mark.hint + (f"\nClose by: {near}{' …' * (len(marks) > _MOST_NAMED)}" if near else "")
        self.setAccessibleDescription(hint)
        QToolTip.showText(
            self.mapToGlobal(self.frame.box(mark).bottomRight().toPoint()), theme.plain_tooltip(hint), self
        )

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene has no tooltips, and would hide the mark's."""
        return event.type() is QEvent.Type.ToolTip or super().viewportEvent(event)

    def mouseMoveEvent(self, ev: QMouseEvent) -> None:
        self._point_out(self._marks_at(ev.position()))

    def leaveEvent(self, ev: QEvent) -> None:
        self._point_out([])

    def mousePressEvent(self, ev: QMouseEvent) -> None:
        ev.accept()

    def mouseReleaseEvent(self, ev: QMouseEvent) -> None:
        if ev.button() is Qt.MouseButton.LeftButton and (marks := self._marks_at(ev.position())):
            self._pick(marks[0])

    def wheelEvent(self, ev: QWheelEvent) -> None:
        ev.ignore()

    def keyPressEvent(self, ev: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(ev.key())):
            if mark := self._neighbour(*step):
                self.reveal_requested.emit(mark)
                self._point_out([mark])
        elif ev.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current:
            self._pick(self.current)
        else:
            ev.ignore()

    def _neighbour(self, across: int, down: int) -> Mark | None:
        """Left and right go through all marks by rows, or by system; up and down by columns."""
        if (frame := self.frame) is None or not (marks := self._reachable()):
            return None
        if down:
            marks.sort(key=lambda mark: (mark.x, frame.point(mark.x, mark.y).y()))
        elif frame.plot.y.names:
            marks.sort(key=lambda mark: (mark.y, mark.x))
        elif frame.plot.shape not in (Shape.LINES, Shape.CURVES):
            marks.sort(key=lambda mark: mark.x)
        place = next((place + across + down for place, mark in enumerate(marks) if mark is self.current), 0)
        return marks[place % len(marks)]

    def _pick(self, mark: Mark) -> None:
        QToolTip.hideText()
        self.picked.emit(mark)
