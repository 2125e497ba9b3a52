"""The table of systems, with the intervals drawn on one scale."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ....core.reports.significance import Significance
from ..table import Index
from .systems_model import BAR, FIGURE, INTERVAL, NAME, RANK, RIVALS, SystemsModel


class _Bars(QStyledItemDelegate):
    def __init__(self, model: SystemsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        estimates = self._model.estimates
        estimate = estimates[index.row()]
        if (value := estimate.entrant.value) is None:
            return
        ends = [end for each in estimates for end in (each.entrant.value, *(each.interval or ())) if end is not None]
        least, reach = min(ends), max(ends) - min(ends)
        area = option.rect.toRectF().adjusted(10, 0, -10, 0)

        def at(figure: float) -> QPointF:
            return QPointF(area.left() + area.width() * ((figure - least) / reach if reach else 0.5), area.center().y())

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ink = self._model.colour(index.row())
        if estimate.interval:
            band = self._model.colour(index.row())
            band.setAlpha(80)
            painter.setPen(QPen(band, 6, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(*map(at, estimate.interval))
        painter.setPen(QPen(ink, 8, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoint(at(value))
        painter.restore()


class SystemsTable(QTableView):
    picked = Signal(int, int)
    """The places of two systems, or twice that of one."""

    def __init__(self) -> None:
        super().__init__()
        self._model = SystemsModel(self)
        self.setModel(self._model)
        self.setItemDelegateForColumn(BAR, _Bars(self._model))
        self.setAccessibleName("Intervals and verdicts")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setMinimumSectionSize(0)
        header.setSectionsClickable(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.clicked.connect(self._pick)

    def show_result(self, result: Significance | None) -> None:
        current, bars = self.currentIndex(), (self.verticalScrollBar(), self.horizontalScrollBar())
        row, column, positions = current.row(), current.column(), [bar.value() for bar in bars]
        self._model.set_result(result)
        self._fit()
        self.setCurrentIndex(self._model.index(row, column))
        for bar, position in zip(bars, positions, strict=True):
            bar.setValue(position)

    def set_stale(self, is_stale: bool) -> None:
        self._model.is_stale = is_stale
        self.viewport().update()

    def mark_pair(self, places: tuple[int, int] | None) -> None:
        self._model.marked = places
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A letter that gets here belongs to a disabled command, and the window says why.
        if event.text().isalpha() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()
            return
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self._pick(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _pick(self, index: Index) -> None:
        compared_run = self._model.rival_in(index.column())
        self.picked.emit(index.row(), index.row() if compared_run is None else compared_run)

    def _fit(self) -> None:
        """With many systems, the rivals shrink to a sign each, and then the sentences give way."""
        model, wide = self._model, self.fontMetrics().horizontalAdvance
        if not model.estimates:
            return
        name = min(max(wide("System"), *(wide(each.entrant.name) for each in model.estimates)), wide("0" * 26))
        widths = {
            RANK: wide("000"),
            NAME: name + 14,
            FIGURE: wide("~100.00") + 10,
            INTERVAL: wide("100.00 – 100.00") + 16,
        }
        room = self.viewport().width() - sum(widths.values())
        least_bar, least_words, roomy = wide("0" * 18), wide("0" * 30), wide("▲ +100.00") + 14
        model.is_roomy = model.rivals * roomy <= room - least_bar
        if model.is_roomy:
            compared_run = max(
                roomy, min(name + wide("vs ") + 14, (room - least_bar - 2 * least_words) // (model.rivals or 1))
            )
        else:
            compared_run = wide("00") + 11
        room -= model.rivals * compared_run
        has_words = room >= least_bar + least_words
        widths[BAR] = max(least_bar, room // 3 if has_words else room)
        widths |= dict.fromkeys(range(RIVALS, RIVALS + model.rivals), compared_run)
        widths[RIVALS + model.rivals] = room - widths[BAR] if has_words else 0
        for column, width in widths.items():
            self.setColumnWidth(column, width)
        self.horizontalHeader().viewport().update()
