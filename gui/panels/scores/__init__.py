"""The score table: a row per system and benchmark. A click on a cell leads to its cases."""

from PySide6.QtCore import QModelIndex, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QStackedWidget, QTableView, QVBoxLayout, QWidget

from ....core.reports.cells import Cell
from ....core.reports.table_view import Grouping
from ...commands.registry import CommandRegistry
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...widgets import ElidedLabel, WhileShown, action_button, empty_state
from ...widgets.flags import without_flags
from .controls import ScoreControls
from .headers import FigureHeader, SystemHeader
from .model import ScoreModel
from .painting import FigurePainter

_UNMARKED_MILLISECONDS = 150
"""Scores that follow an edit sooner would only flicker if they were marked."""


class ScoresPanel(QWidget):
    def __init__(self, leaderboard: LeaderboardState, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._leaderboard, self._selection = leaderboard, selection
        self.model = ScoreModel(leaderboard, self._selection)
        self.controls = ScoreControls(leaderboard, selection, actions)
        self.table = _Table(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Scores")
        self._top, self._side = FigureHeader(self.model), SystemHeader(self.model)
        self.table.setHorizontalHeader(self._top)
        self.table.setVerticalHeader(self._side)
        self.table.setModel(self.model)
        self.table.setItemDelegate(FigurePainter(self.model, self.table))
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.addActions([actions[name] for name in ("add_systems", "remove_system", "side_by_side", "copy_tsv")])
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(
            empty_state("There is no system to score. Add one, or drop its file here.", actions["add_systems"])
        )
        self._pages.addWidget(empty_state("The filters hide every row.", actions["table_rows"]))
        self.remark = ElidedLabel("A note on the figures")
        self.common_button = action_button("", actions["common_only"], "link")
        footer = QHBoxLayout()
        footer.addWidget(self.remark, 1)
        footer.addWidget(self.common_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._pages, 1)
        layout.addLayout(footer)

        self.setFocusProxy(self.table)
        self.table.clicked.connect(self._choose_cell)
        self.table.doubleClicked.connect(lambda index: self._choose_cell(index, in_list=True))
        self._top.sectionClicked.connect(self._sort)
        self._top.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._top.customContextMenuRequested.connect(lambda point: self._offer_example(point, selection, actions))
        self._side.sectionClicked.connect(self._choose_row)
        self._overdue = QTimer(self, singleShot=True, interval=_UNMARKED_MILLISECONDS)
        self._overdue.timeout.connect(self._mark_pending)
        leaderboard.pending.connect(lambda: self._overdue.isActive() or self._overdue.start())
        leaderboard.changed.connect(WhileShown(self, self._refresh).request)
        self._selection.view_changed.connect(lambda: self.isVisible() and self._show_choice())

    def place(self) -> tuple[int, int, int, int]:
        bars, index = (self.table.horizontalScrollBar(), self.table.verticalScrollBar()), self.table.currentIndex()
        return bars[0].value(), bars[1].value(), index.row(), index.column()

    def return_to(self, place: tuple[int, int, int, int]) -> None:
        self._refresh()
        self.table.setCurrentIndex(self.model.index(*place[2:]))
        self.table.doItemsLayout()
        self.table.horizontalScrollBar().setValue(place[0])
        self.table.verticalScrollBar().setValue(place[1])

    def _mark_pending(self) -> None:
        self.model.is_pending = True
        self.remark.set_text("The figures are from before the last edit.", lead="Rescoring… ")
        self.remark.show()
        self.table.viewport().update()

    def _refresh(self) -> None:
        self._overdue.stop()
        self.model.refresh()
        self.controls.refresh()
        for header in (self._top, self._side):
            header.fit()
        table = self.model.table
        self._pages.setCurrentIndex(0 if table.lines else 2 if table.hidden else 1)
        self.controls.setEnabled(bool(table.lines or table.hidden))
        self.common_button.setVisible(
            any(
                e.run.coverage < 1 or (e.coverage_text and table.view.common_only)
                for e in table.standings
                if e.project is self._selection.project
            )
        )
        self.common_button.setText("Score all documents" if table.view.common_only else "Score common documents only")
        self._show_choice()

    def _show_choice(self) -> None:
        for view in (self.table, self._top, self._side):
            view.viewport().update()
        # That of the chosen cell, else the first in the current system's row. A missing figure goes first.
        standing = next((each for each in self.model.table.standings if each.run is self._selection.run), None)
        cells = [Cell(standing, heading.column) for heading in self.model.headings if standing]
        cells.sort(key=lambda cell: (not self.model.is_chosen(cell), cell.value is not None))
        cell = next((cell for cell in cells if cell.remark), None)
        self.remark.set_text(without_flags(cell.remark) if cell else "", lead=f"{cell.column.name}: " if cell else "")
        self.remark.setVisible(cell is not None or not self.common_button.isHidden())

    def _choose_cell(self, index: QModelIndex, in_list: bool = False) -> None:
        if self.model.headings[index.column()].is_summary:
            self._choose_row(index.row())
        elif cell := self.model.cell(index.row(), index.column()):
            query = None if cell.value is None else cell.query
            self._leaderboard.show_cases(cell.standing.project, cell.standing.run, query, in_list)
            if cell.value is None:
                self.remark.set_text(without_flags(cell.remark), lead=f"{cell.column.name}: ")

    def _choose_row(self, row: int) -> None:
        line = self.model.rows[row]
        line = self.model.rows[row + 1] if isinstance(line, str) else line
        if not isinstance(line, str):
            standing = line.standings.get(self._selection.project, line.standing)
            self._leaderboard.show_cases(standing.project, standing.run, None, False)

    def _sort(self, place: int) -> None:
        """Best first, then worst first, then by rank again."""
        heading, table = self.model.headings[place], self.model.table
        is_by_rank = table.sorted_by is None and bool(self.model.sort_mark(heading))
        if heading == table.sorted_by and table.view.worst_first:
            self._leaderboard.set_view(sort=None, worst_first=False)
        else:
            self._leaderboard.set_view(sort=heading.name, worst_first=heading == table.sorted_by or is_by_rank)
        self._selection.set_matching(heading.column.matching)

    def _offer_example(self, point: QPoint, selection: Selection, actions: CommandRegistry) -> None:
        menu, place = QMenu(self), self._top.logicalIndexAt(point)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rows = sorted(range(len(self.model.rows)), key=lambda row: not self.model.is_current(self.model.rows[row]))
        having = (row for row in rows if place >= 0 and (cell := self.model.cell(row, place)) and cell.value)
        if (row := next(having, None)) is not None:
            menu.addAction("Show an example", lambda: self._choose_cell(self.model.index(row, place)))
        if self.model.table.grouping is not Grouping.MATRIX:
            menu.addAction(actions["table_columns"])
        menu.addAction(actions["table_rows"])
        menu.popup(self._top.mapToGlobal(point))


class _Table(QTableView):
    def paintEvent(self, e: QPaintEvent) -> None:
        if isinstance(painter := self.itemDelegate(), FigurePainter):
            painter.prepare()
        super().paintEvent(e)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have led to another benchmark, whose new table has not seen it.
        if (
            event.button() is Qt.MouseButton.LeftButton
            and (index := self.indexAt(event.position().toPoint())).isValid()
        ):
            self.doubleClicked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space is a click, Enter a double click, and Shift+Space a click on the heading."""
        index = self.currentIndex()
        if not index.isValid() or event.key() not in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.key() != Qt.Key.Key_Space:
            self.doubleClicked.emit(index)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.horizontalHeader().sectionClicked.emit(index.column())
        else:
            self.clicked.emit(index)
