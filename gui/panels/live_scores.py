"""Each system's rank and main figure, in sight in every workspace."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ...core.project import Run
from ...core.reports.cells import Cell
from ...core.reports.significance import Interval
from ...core.reports.significance_words import interval_text
from ...core.reports.standings import Standing
from ...core.text.names import short_names
from ..commands.registry import CommandRegistry
from ..state.intervals import Intervals
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..state.workspace import Workspace
from ..widgets import heading_row, label, link_button, literal, menu_button, theme
from ..widgets.flags import without_flags
from ..widgets.painted_list import LEFT, PaintedList, draw_left, draw_right

_BAR = 42
"""The width of the intervals' scale."""
_ROWS = range(2, 4)
"""How many it asks room for."""


class LiveScores(QFrame):
    def __init__(
        self, leaderboard: LeaderboardState, intervals: Intervals, selection: Selection, actions: CommandRegistry
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._leaderboard, self._selection, self._actions = leaderboard, selection, actions
        self.cells: list[Cell] = []
        self._has_changes = False
        self._intervals, self._bars, self._are_bars_current = intervals, dict[Run, Interval](), False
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
        for signal in (leaderboard.changed, selection.view_changed, selection.workspace_changed):
            signal.connect(self._refresh)
        intervals.changed.connect(self._show_intervals)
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
        self._has_changes = any(replace(each, is_change=True).value for each in self.cells)
        self._show_intervals()
        self.list.refresh()
        self.list.show_row(next((row for row, each in enumerate(standings) if each.run is selection.run), None))
        narrowed = (
            column.title,
            "done only" * table.view.done_only,
            "best per team" * table.view.best_per_team,
            table.view.track[:12],
        )
        self._figure.setText(literal(f"{', '.join(filter(None, narrowed))} ▾"))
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

    def _show_intervals(self) -> None:
        """Only in Compare. Those from before an edit stay, paler, until the new ones are known."""
        self._bars = {}
        if self._selection.workspace is Workspace.COMPARE and len(self.cells) > 1 and not self._selection.is_loading:
            key = self.cells[0].column.key
            self._are_bars_current = self._intervals.result(key) is not None
            self._bars = self._intervals.last_of(key)
        self.list.viewport().update()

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
        menu.addActions([self._actions[name] for name in ("done_only", "best_per_team", "choose_track", "submissions")])
        menu.addSeparator()
        menu.addAction(self._actions["count_from"])

    def _describe(self, row: int) -> list[str]:
        cell = self.cells[row]
        change = replace(cell, is_change=True)
        reference, ends = self._selection.project.reference, self._bars.get(cell.standing.run)
        edits = f"{change.text} {f'since edition {reference[0]}' if reference else 'by your edits'}" * bool(
            change.value
        )
        return [
            cell.standing.run.name,
            f"{cell.column.name}: {cell.text}",
            edits,
            f"95% interval: {interval_text(ends)}" if ends and self._are_bars_current else "",
            cell.standing.remark,
            without_flags(cell.remark),
        ]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        cell, colours, width = self.cells[row], theme.current(), painter.fontMetrics().horizontalAdvance
        standing, change = cell.standing, replace(cell, is_change=True)
        moved = colours.good if standing.movement > 0 else colours.bad if standing.movement else colours.muted
        draw_left(painter, area, str(standing.rank or "–"), moved, width(str(len(self.cells))))
        is_comparing = self._selection.workspace is Workspace.COMPARE and len(self.cells) > 1
        if not is_comparing and any(each.standing.movement for each in self.cells):
            arrow = f"{'▲' if standing.movement > 0 else '▼'}{abs(standing.movement)}" if standing.movement else ""
            draw_right(painter, area, arrow, colours.good if standing.movement > 0 else colours.bad, width("▲0"))
        if is_comparing:
            self._paint_interval(painter, area, standing)
        if self._has_changes or not is_comparing:
            ink = colours.muted if not change.value else colours.good if change.value > 0 else colours.bad
            draw_right(painter, area, change.text, ink, width("+0.00"))
        ink = colours.ink if standing.rank else colours.muted
        draw_right(painter, area, cell.text, ink, width("00.00"))
        names = (each.standing.run.name for each in self.cells)
        draw_left(painter, area, short_names(names, area.width() // width("n"))[standing.run.name], ink)

    def _paint_interval(self, painter: QPainter, area: QRect, standing: Standing) -> None:
        """On one scale for the ranked runs. The others say why they have no rank."""
        room, colour = QRect(area.right() - _BAR, area.top(), _BAR, area.height()), QColor(theme.current().muted)
        area.setRight(room.left() - 6)
        ranked = [
            self._bars[each.standing.run]
            for each in self.cells
            if each.standing.rank and each.standing.run in self._bars
        ]
        if not standing.rank:
            painter.setPen(colour)
            painter.drawText(
                room.adjusted(-2, 0, 6, 0), LEFT, standing.entry.role if standing.is_complete else "partial"
            )
        elif ends := self._bars.get(standing.run):
            low, high = min(each[0] for each in ranked), max(each[1] for each in ranked)
            left, right = (room.left() + _BAR * (end - low) / (high - low or 1) for end in ends)
            colour.setAlphaF(0.8 if self._are_bars_current else 0.3)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(left, room.center().y() - 2, max(3, right - left), 5), 2, 2)
