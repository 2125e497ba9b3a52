"""The score table's headers: grouped figures on top, and systems with their ranks at the side."""

from itertools import groupby

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from ...core.project import Run
from .. import theme
from ..selection import Selection
from .score_model import ScoreModel, Slot

_GROUP_GAP, _PADDING, _WIDEST_NAME = 10, 5, 220
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def _bold(font: QFont) -> QFont:
    bold = QFont(font)
    bold.setBold(True)
    return bold


class FigureHeader(QHeaderView):
    def __init__(self, model: ScoreModel, selection: Selection) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self._selection = selection
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 6)

    def _groups(self) -> list[tuple[str, list[int]]]:
        slots = self._model.slots
        return [(name, list(places)) for name, places in groupby(range(len(slots)), lambda i: slots[i].column.group)]

    def _title(self, slot: Slot) -> str:
        return ("▾ " if self._model.is_sorted_by(slot) else "") + slot.title

    def fit(self) -> None:
        metrics, bold = self.fontMetrics(), QFontMetrics(_bold(self.font()))
        for name, places in self._groups():
            widths = []
            for place in places:
                cells = (self._model.index(row, place).data() for row in range(self._model.rowCount()))
                widest = max(map(bold.horizontalAdvance, ("00.00", *cells)))
                widths.append(
                    max(widest, metrics.horizontalAdvance(self._title(self._model.slots[place]))) + 2 * _PADDING
                )
            widths[0] += _GROUP_GAP + max(0, bold.horizontalAdvance(name) + 2 * _PADDING - sum(widths))
            for place, width in zip(places, widths, strict=True):
                self.resizeSection(place, width)

    def paintEvent(self, e: QPaintEvent) -> None:
        colours, half = theme.current(), self.height() // 2
        several = len({slot.column.matching for slot in self._model.slots}) > 1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colours.paper))
            for name, places in self._groups():
                left = self.sectionViewportPosition(places[0]) + _GROUP_GAP
                right = self.sectionViewportPosition(places[-1]) + self.sectionSize(places[-1]) - 2
                first = self._model.slots[places[0]].column
                is_drawn = several and first.is_ratio and first.matching == self._selection.matching
                painter.setFont(_bold(self.font()))
                painter.setPen(QColor(colours.ink))
                painter.drawText(QRect(left, 0, right - left, half), Qt.AlignmentFlag.AlignCenter, name)
                painter.fillRect(
                    left, half, right - left, 1 + is_drawn, QColor(colours.accent if is_drawn else colours.line)
                )
                painter.setFont(self.font())
                painter.setPen(QColor(colours.muted))
                for place in places:
                    cell = QRect(self.sectionViewportPosition(place), half + 1, self.sectionSize(place) - 3, half - 1)
                    painter.drawText(cell, _MIDDLE | Qt.AlignmentFlag.AlignRight, self._title(self._model.slots[place]))


class SystemHeader(QHeaderView):
    """Names stand in the header, so they stay in view while the figures scroll."""

    def __init__(self, model: ScoreModel, selection: Selection) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._model = model
        self._selection = selection
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setDefaultSectionSize(self.fontMetrics().height() + 6)

    def _remark(self, run: Run) -> tuple[str, str]:
        colours, movement = theme.current(), self._model.movement(run)
        if run.coverage < 1:
            return f"{run.answered} of {run.expected} documents", colours.bad
        return (
            "" if not movement else f"▲{movement}" if movement > 0 else f"▼{-movement}",
            colours.good if movement > 0 else colours.bad,
        )

    def _name(self, run: Run) -> str:
        return self.fontMetrics().elidedText(run.name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME)

    def fit(self) -> None:
        texts = (
            f"00  {self._name(run)}  {self._remark(run)[0] if run.coverage < 1 else '▲00'}" for run in self._model.runs
        )
        self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, texts), default=0) + 2 * _PADDING)

    def paintEvent(self, e: QPaintEvent) -> None:
        colours, advance = theme.current(), self.fontMetrics().horizontalAdvance
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colours.paper))
            for row, run in enumerate(self._model.runs):
                area = QRect(0, self.sectionViewportPosition(row), self.width(), self.sectionSize(row))
                if run is self._selection.run:
                    painter.fillRect(area, QColor(colours.selected))
                remark, colour = self._remark(run)
                for text, ink, left in (
                    (str(self._model.ranks.get(run, "–")), colours.muted, 0),
                    (self._name(run), colours.ink, advance("00  ")),
                    (remark, colour, advance(f"00  {self._name(run)}  ")),
                ):
                    painter.setPen(QColor(ink))
                    painter.drawText(area.adjusted(_PADDING + left, 0, 0, 0), _MIDDLE, text)
