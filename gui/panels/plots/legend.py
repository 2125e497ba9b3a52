"""The systems of a plot. Pointing at one, or choosing it, fades the others."""

from functools import cache

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ....core.reports.plots.palette import SYMBOLS
from ....core.reports.plots.plot import Series
from ...widgets import theme

_ICON, _WIDEST, _MOST_COLUMNS = 12, 190, 2


@cache
def outline(symbol: str) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in SYMBOLS[symbol]]))
    path.closeSubpath()
    return path


def _icon(series: Series) -> QIcon:
    size = _ICON * 3
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(size / 2, size / 2)
        painter.scale(size * 0.8, size * 0.8)
        painter.fillPath(outline(series.symbol), QColor(series.colour))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


class Legend(QListWidget):
    emphasised = Signal(object)
    """The names of the systems that stand out; empty for all."""

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._cell = QSize()
        self.setAccessibleName("Legend")
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.itemEntered.connect(lambda item: self.emphasised.emit(self.chosen | {self._names[self.row(item)]}))
        self.viewportEntered.connect(self._emphasise_chosen)
        self.itemSelectionChanged.connect(self._emphasise_chosen)
        self.hide()

    @property
    def chosen(self) -> set[str]:
        return {self._names[index.row()] for index in self.selectedIndexes()}

    def show_series(self, shown: list[Series]) -> None:
        chosen, metrics = self.chosen, self.fontMetrics()
        self.blockSignals(True)
        self.clear()
        self._names = [series.name for series in shown]
        widest = max(map(metrics.horizontalAdvance, self._names), default=0)
        self._cell = QSize(min(_WIDEST, widest + _ICON + 18), metrics.height())
        for series in shown:
            item = QListWidgetItem(_icon(series), " ".join(series.name.split()), self)
            item.setToolTip(theme.plain_tooltip(f"{series.name}\nClick to keep it in front"))
            item.setSizeHint(self._cell)
            item.setSelected(series.name in chosen)
        self.blockSignals(False)
        self.setVisible(bool(shown))
        self._fit()

    def resizeEvent(self, e: QResizeEvent) -> None:
        super().resizeEvent(e)
        self._fit()

    def leaveEvent(self, event: QEvent) -> None:
        self._emphasise_chosen()

    def _fit(self) -> None:
        is_tall = self.count() * self._cell.height() > self.height() - 4
        self.setFixedWidth(max(0, self._cell.width()) * (_MOST_COLUMNS if is_tall else 1) + 4)

    def _emphasise_chosen(self) -> None:
        self.emphasised.emit(self.chosen)
