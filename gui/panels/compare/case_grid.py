"""The grid of the table of all systems: each case in its context, with a cell for each run."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ....core.comparison.table import CaseRow, Outcome, cases_by_row
from ....core.comparison.teams import Role
from ....core.model import Mention
from ....core.model.spans import extent
from ....core.reports.all_cases import answer_text, label_text
from ....core.reports.case_rows import CONTEXT
from ....core.reports.standings import Standing
from ....core.scoring.cases import Verdict
from ...state.comparison import Comparison
from ...widgets import theme
from ...widgets.painted_list import LEFT, RIGHT
from ..table import Index

BEFORE, WORDS, AFTER, GOLD, RIGHT_RUNS, FIRST_RUN = range(6)
LOOKS = {
    Outcome.RIGHT: Verdict.CORRECT,
    Outcome.WRONG_LABEL: Verdict.WRONG,
    Outcome.WRONG_BOUNDARY: Verdict.PARTIAL,
    Outcome.MISSED: Verdict.MISSED,
    Outcome.FALSE_ALARM: Verdict.SPURIOUS,
    Outcome.UNSCORED: Verdict.IGNORED,
}
_SHARES, _LEAST_WORDS = (24, 32, 24, 20), 380
"""Of the width that the runs leave, in per cent; and the least of that, in pixels."""
_ROLE = Qt.ItemDataRole


class _Model(QAbstractTableModel):
    def __init__(self, comparison: Comparison) -> None:
        super().__init__(comparison)
        self.comparison, self.project = comparison, comparison.project
        self.rows: Sequence[CaseRow] = ()
        self.standings: list[Standing] = []
        self.places: list[int] = []
        """Of each column's run in a row's cells."""
        self.is_by_difficulty = True

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return FIRST_RUN + len(self.standings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        standing = self.standings[section - FIRST_RUN] if section >= FIRST_RUN else None
        if role == _ROLE.ToolTipRole:
            order = "the hardest first" if section == RIGHT_RUNS else "in the order of the text"
            return theme.plain_tooltip(standing.run.name if standing else f"Click for {order}")
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter if section >= RIGHT_RUNS else LEFT
        if role != _ROLE.DisplayRole:
            return None
        if standing:
            return str(standing.rank or ("b" if standing.entry.role is Role.BASELINE else "–"))
        marks = (" ▴" * (not self.is_by_difficulty), " ▴" * self.is_by_difficulty)
        return ("", self.project.noun.capitalize() + marks[0], "", "Gold", f"Right{marks[1]}")[section]

    def outcome(self, index: Index) -> Outcome:
        return Outcome(self.rows[index.row()].cells[self.places[index.column() - FIRST_RUN]])

    def text(self, row: CaseRow, column: int) -> str:
        if column == GOLD:
            return (
                ("yes" if self.project.task.adapter else label_text(self.project, row.item)) if row.is_gold else "none"
            )
        if column in (WORDS, RIGHT_RUNS):
            return " ".join(row.words.split()) if column == WORDS else str(row.right)
        if not (isinstance(row.item, Mention) and row.item.span):
            return ""
        (start, end), text = extent(row.item.span), self.project.gold.documents[row.index].text or ""
        return " ".join(
            (text[end : end + CONTEXT] if column == AFTER else text[max(0, start - CONTEXT) : max(0, start)]).split()
        )

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if role == _ROLE.DisplayRole:
            return self.text(row, column) if column < FIRST_RUN else self.outcome(index).title
        if role != _ROLE.ToolTipRole:
            return None
        if column < FIRST_RUN:
            gold = self.project.gold
            return theme.plain_tooltip(f"{self.text(row, column)}\n{gold.title_of(gold.documents[row.index])}".strip())
        run = self.standings[column - FIRST_RUN].run
        [case] = cases_by_row(self.project, run, [row], self.comparison.table.matching)
        return theme.plain_tooltip(
            f"{run.name}\n{answer_text(self.project, row, case, self.outcome(index)) or 'no answer'}"
        )


class _Cells(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, column, area = theme.current(), index.column(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.selected))
        font = QFont(option.font)
        font.setBold(column == WORDS)
        painter.setFont(font)
        painter.setPen(QColor(colours.muted if column in (BEFORE, AFTER) else colours.ink))
        if column < FIRST_RUN:
            area, mode = (
                area.adjusted(3, 0, -3, 0),
                Qt.TextElideMode.ElideRight if column else Qt.TextElideMode.ElideLeft,
            )
            text = painter.fontMetrics().elidedText(
                self._model.text(self._model.rows[index.row()], column), mode, area.width()
            )
            painter.drawText(
                area.adjusted(0, 0, -8 * (column == RIGHT_RUNS), 0),
                RIGHT if column in (BEFORE, RIGHT_RUNS) else LEFT,
                text,
            )
        elif look := LOOKS.get(self._model.outcome(index)):
            is_quiet = look in (Verdict.MISSED, Verdict.IGNORED)
            ground = colours.mark(Verdict.IGNORED if is_quiet else look)
            ground.setAlphaF(0.13 if is_quiet else 0.3)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ground)
            painter.drawRoundedRect(QRectF(area.adjusted(1, 2, -1, -2)), 3, 3)
            painter.restore()
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, theme.GLYPHS[look])


class CaseGrid(QTableView):
    picked = Signal(object, object)
    """A row, and the run whose cell was chosen or None."""
    order_changed = Signal()

    def __init__(self, comparison: Comparison) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.cases, self._is_quiet = _Model(comparison), False
        self.setModel(self.cases)
        self.setItemDelegate(_Cells(self.cases))
        self.setAccessibleName("All systems")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        side, top = self.verticalHeader(), self.horizontalHeader()
        side.hide()
        side.setDefaultSectionSize(self.fontMetrics().height() + 6)
        for header in (side, top):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        top.setMinimumSectionSize(1)
        top.setHighlightSections(False)
        top.setProperty("role", "plain")
        top.sectionClicked.connect(self._click_heading)
        self.clicked.connect(self._announce)

    def show_rows(self, rows: Sequence[CaseRow], keeps_place: bool) -> None:
        """If the current row is gone, Down leads to the one that followed it."""
        model, comparison, place = self.cases, self.cases.comparison, self.currentIndex().row()
        old = model.rows[place] if keeps_place and 0 <= place < len(model.rows) else None
        scroll, column, was_selected = (
            self.verticalScrollBar().value(),
            self.currentIndex().column(),
            self.selectionModel().hasSelection(),
        )
        self._is_quiet = True
        model.beginResetModel()
        model.rows, model.standings = rows, comparison.standings
        model.places = [comparison.column_of(each.run) for each in comparison.standings]
        model.endResetModel()
        self._fit_columns()
        if old:
            same = (
                n
                for n, row in enumerate(rows)
                if row.index == old.index and row.item.key == old.item.key and row.is_gold == old.is_gold
            )
            stays = next(same, None) == place
            flag = QItemSelectionModel.SelectionFlag
            command = flag.ClearAndSelect | flag.Rows if stays and was_selected else flag.NoUpdate
            self.selectionModel().setCurrentIndex(model.index(place - (not stays), column), command)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll * keeps_place)
        self._is_quiet = False

    def _fit_columns(self) -> None:
        width, runs = self.fontMetrics().horizontalAdvance, len(self.cases.standings)
        cell, count = width("00") + 7, width("Right ▴") + 12
        room = max(_LEAST_WORDS, self.viewport().width() - count - runs * cell)
        shares = (0, 88, 0, 12) if self.cases.project.task.adapter else _SHARES
        for column, size in enumerate((*(room * share // 100 for share in shares), count, *[cell] * runs)):
            self.setColumnWidth(column, size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus() and previous.isValid():
            self._announce(current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()  # It belongs to a disabled command, and the window says why.
        elif event.key() == Qt.Key.Key_Down and not self.currentIndex().isValid():
            self.selectRow(0)
            self._announce(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._announce(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _announce(self, index: Index) -> None:
        if index.isValid() and not self._is_quiet:
            run = self.cases.standings[index.column() - FIRST_RUN].run if index.column() >= FIRST_RUN else None
            self.picked.emit(self.cases.rows[index.row()], run)

    def _click_heading(self, column: int) -> None:
        if column < FIRST_RUN:
            self.cases.is_by_difficulty = column == RIGHT_RUNS
            self.order_changed.emit()
