"""The boxes above the score table, and the commands that arrange it."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from ....core.reports.table_view import OWN_SET, Grouping
from ...commands.registry import CommandRegistry
from ...dialogs.column_groups import ColumnGroupsDialog
from ...dialogs.table_rows import RowsDialog
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...widgets import action_button
from ..table_export import export_button

_CHOOSE = "Choose columns…"


def _box(name: str, tip: str) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=20)
    box.setAccessibleName(name)
    box.setToolTip(tip)
    box.setMinimumWidth(90)
    box.setMaximumWidth(220)
    return box


def _fill(box: QComboBox, items: list[str], current: int) -> None:
    if items != [box.itemText(place) for place in range(box.count())]:
        box.clear()
        box.addItems(items)
    box.setCurrentIndex(current)


class ScoreControls(QWidget):
    def __init__(self, leaderboard: LeaderboardState, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._leaderboard, self._selection, self._actions = leaderboard, selection, actions
        task = leaderboard.session.task
        self.matching = _box("Matching", "What counts as correct: it decides the colours in the text and the ranks")
        self.column_set = _box("Columns", "Which figures the table shows")
        self.figure = _box("Figure", "The figure that is shown for each system and benchmark")
        self.rows_button = action_button("Rows…", self._actions["table_rows"])
        in_use = [each.title for each in task.declared_options if each.has_field and each.name in task.options.given]
        options = action_button(f"Options ({len(in_use)})…" if in_use else "Options…", self._actions["change_files"])
        options.setToolTip(f"In use: {', '.join(in_use)}" if in_use else "Tables and the task's other options")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (
            self.matching,
            self.column_set,
            self.figure,
            self.rows_button,
            export_button(self._actions),
            options,
        ):
            row.addWidget(each)
        row.addStretch()
        self.matching.activated.connect(lambda place: self._choose_matching(list(task.matchings)[place]))
        self.column_set.textActivated.connect(self._choose_set)
        self.figure.activated.connect(self._choose_figure)
        self._bind(selection, actions)

    def _bind(self, selection: Selection, actions: CommandRegistry) -> None:
        leaderboard = self._leaderboard

        def needs_systems() -> str:
            return "" if any(project.runs for project in leaderboard.session.projects) else "Add a system first"

        for grouping in Grouping:
            actions.add(
                f"group_{grouping}", partial(leaderboard.set_view, grouping=grouping), leaderboard.needs_benchmarks
            )
        actions.add("table_rows", lambda: RowsDialog(leaderboard, actions.page).show(), needs_systems)
        actions.add("table_columns", self._choose_own_columns, needs_systems)
        actions.add(
            "common_only", lambda: leaderboard.set_view(common_only=not leaderboard.view.common_only), needs_systems
        )
        actions.add("done_only", lambda: leaderboard.set_view(done_only=not leaderboard.view.done_only), needs_systems)
        actions.add(
            "hide_deprecated",
            lambda: leaderboard.set_view(hides_deprecated=not leaderboard.view.hides_deprecated),
            needs_systems,
        )

    def refresh(self) -> None:
        table, view, matchings = (
            self._leaderboard.table,
            self._leaderboard.view,
            self._leaderboard.session.task.matchings,
        )
        _fill(self.matching, list(matchings.values()), list(matchings).index(table.matching))
        _fill(self.column_set, [*table.column_sets, _CHOOSE], list(table.column_sets).index(table.set_name))
        _fill(self.figure, [column.name for column in table.columns], table.columns.index(table.figure))
        self.figure.setVisible(table.grouping is Grouping.MATRIX)
        self.rows_button.setText(f"Rows ({table.hidden} hidden)…" if table.hidden else "Rows…")
        self._actions[f"group_{table.grouping}"].setChecked(True)
        self._actions["common_only"].setChecked(view.common_only)
        self._actions["done_only"].setChecked(view.done_only)
        self._actions["hide_deprecated"].setChecked(view.hides_deprecated)

    def _choose_matching(self, matching: str) -> None:
        """The chosen cell stays chosen if the other matching has it too."""
        selection, query = self._selection, self._selection.query
        selection.set_matching(matching)
        name = query and query.column and query.column.name
        same = (c for c in self._leaderboard.table.columns if c.name == name and c.matching == matching)
        if query and (column := next(same, None)):
            selection.set_query(query.of_column(column, query.documents))

    def _choose_set(self, name: str) -> None:
        if name == _CHOOSE:
            self.refresh()
            self._choose_own_columns()
        else:
            self._leaderboard.set_view(column_set=name)

    def _choose_figure(self, place: int) -> None:
        column = self._leaderboard.table.columns[place]
        self._leaderboard.set_view(figure=(column.group, column.title))

    def _choose_own_columns(self) -> None:
        table = self._leaderboard.table
        groups = dict.fromkeys(
            (name, column.group) for name, columns in table.column_sets.items() if name != OWN_SET for column in columns
        )
        shown = table.view.own_groups if table.set_name == OWN_SET else [g for g in groups if g[0] == table.set_name]
        dialog = ColumnGroupsDialog(self.window(), groups, shown)
        dialog.accepted.connect(lambda: self._leaderboard.set_view(column_set=OWN_SET, own_groups=dialog.ticked()))
        dialog.open()
