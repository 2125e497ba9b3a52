"""The systems of a plot. Pointing at one, or choosing it, fades the others."""

from functools import cache

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ....core.reports.plots.palette import SYMBOLS, opacity
from ....core.reports.plots.plot import Plot, Series
from ....core.text.names import short_names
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


def _swatch(colour: str, strength: float) -> QIcon:
    picture, fill = QPixmap(_ICON, _ICON), QColor(colour)
    fill.setAlphaF(strength)
    picture.fill(fill)
    return QIcon(picture)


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
        self.itemEntered.connect(
            lambda item: self.emphasised.emit(self.chosen | set(self._names[self.row(item) :][:1]))
        )
        self.viewportEntered.connect(self._emphasise_chosen)
        self.itemSelectionChanged.connect(self._emphasise_chosen)
        self.hide()

    @property
    def chosen(self) -> set[str]:
        return {self._names[index.row()] for index in self.selectedIndexes()}

    def show_key(self, plot: Plot) -> None:
        """The systems, or the shades of a heat map."""
        chosen, metrics, shown = self.chosen, self.fontMetrics(), plot.legend
        self.blockSignals(True)
        self.clear()
        self._names = [series.name for series in shown]
        short = short_names(self._names)
        widest = max(map(metrics.horizontalAdvance, (*short.values(), *(text for text, *_ in plot.scale))), default=0)
        self._cell = QSize(min(_WIDEST, widest + _ICON + 18), metrics.height())
        for series in shown:
            item = QListWidgetItem(_icon(series), short[series.name], self)
            item.setToolTip(theme.plain_tooltip(f"{series.name}\nClick to keep it in front"))
            item.setSizeHint(self._cell)
            item.setSelected(series.name in chosen)
        for text, colour, shade in plot.scale:
            item = QListWidgetItem(_swatch(colour, opacity(shade)), text, self)
            item.setSizeHint(self._cell)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.blockSignals(False)
        self.setVisible(bool(self.count()))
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
