"""Each system's rank and main figure, in sight in every workspace."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ...core.reports.cells import Cell
from ..commands.registry import CommandRegistry
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..widgets import heading_row, label, link_button, literal, menu_button, theme
from ..widgets.painted_list import PaintedList, draw_left, draw_right

_ROWS = range(2, 4)
"""How many it asks room for."""


class LiveScores(QFrame):
    def __init__(self, leaderboard: LeaderboardState, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._leaderboard, self._selection, self._actions = leaderboard, selection, actions
        self.cells: list[Cell] = []
        self.list = PaintedList("Live scores", lambda: len(self.cells), self._paint, self._describe)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.notice, self._figure = label(role="muted", wraps=True), menu_button("")
        self.notice.setContentsMargins(6, 0, 6, 0)
        self._add = link_button("Add a system…", actions["add_systems"])
        self._figure.menu().aboutToShow.connect(self._offer_choices)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.setSpacing(2)
        layout.addLayout(heading_row("Live scores", self._figure, self._add))
        layout.addWidget(self.notice, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.list, 1)
        self.list.setMinimumHeight(self.list.row_height)
        self.list.moved.connect(lambda row: selection.choose_run(self.cells[row].standing.run))
        leaderboard.changed.connect(self._refresh)
        selection.view_changed.connect(self._refresh)
        self._refresh()

    @property
    def wanted_height(self) -> int:
        rows = (
            min(max(len(self._selection.project.system_paths), _ROWS.start), _ROWS[-1])
            if self._selection.project.system_paths
            else 1
        )
        return (rows + 1) * self.list.row_height + 22

    def _refresh(self) -> None:
        selection, table = self._selection, self._leaderboard.table
        standings = [each for each in table.standings if each.run in selection.runs]
        column = table.ranking_column
        self.cells = [Cell(each, column) for each in standings]
        self.list.refresh()
        self.list.show_row(next((row for row, each in enumerate(standings) if each.run is selection.run), None))
        self._figure.setText(f"{column.title}{', done only' * table.view.done_only} ▾")
        self._figure.setToolTip(
            theme.plain_tooltip(f"{column.name}, and its change by your edits. Click to choose the matching.")
        )
        self.notice.setText(self._why_empty())
        has_runs = bool(selection.project.runs)
        for widget, is_shown in (
            (self.list, self.cells),
            (self.notice, not self.cells),
            (self._figure, selection.runs),
            (self._add, not has_runs),
        ):
            widget.setVisible(bool(is_shown))

    def _why_empty(self) -> str:
        if self._selection.is_blind:
            return "They are hidden in a blind review."
        return "The table's filters hide every system." if self._selection.runs else "There is no system to score."

    def _offer_choices(self) -> None:
        menu, selection = self._figure.menu(), self._selection
        menu.clear()
        for name, title in selection.project.task.matchings.items():
            action = menu.addAction(literal(title), partial(selection.set_matching, name))
            action.setCheckable(True)
            action.setChecked(name == selection.matching)
        menu.addSeparator()
        menu.addAction(self._actions["done_only"])

    def _describe(self, row: int) -> list[str]:
        cell = self.cells[row]
        change = replace(cell, is_change=True)
        edits = f"{change.text} by your edits" if change.value else ""
        return [
            cell.standing.run.name,
            f"{cell.column.name}: {cell.text}",
            edits,
            cell.standing.coverage_text,
            cell.remark,
        ]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        cell, colours, width = self.cells[row], theme.current(), painter.fontMetrics().horizontalAdvance
        standing, change = cell.standing, replace(cell, is_change=True)
        draw_left(painter, area, str(standing.rank or "–"), colours.muted, width(str(len(self.cells))))
        if any(each.standing.movement for each in self.cells):
            arrow = f"{'▲' if standing.movement > 0 else '▼'}{abs(standing.movement)}" if standing.movement else ""
            draw_right(painter, area, arrow, colours.good if standing.movement > 0 else colours.bad, width("▲0"))
        ink = colours.muted if not change.value else colours.good if change.value > 0 else colours.bad
        draw_right(painter, area, change.text, ink, width("+0.00"))
        draw_right(painter, area, cell.text, colours.ink, width("00.00"))
        draw_left(painter, area, standing.run.name, colours.ink)
