"""The commands that set up the score table. They work whether or not the table has been shown."""

from functools import partial

from PySide6.QtCore import QObject

from ...core.reports.table_view import OWN_SET, Grouping
from ..dialogs.column_groups import ColumnGroupsDialog
from ..dialogs.table_rows import RowsDialog
from ..state.leaderboard import LeaderboardState
from .registry import CommandRegistry


class ScoreTableCommands(QObject):
    def __init__(self, leaderboard: LeaderboardState, actions: CommandRegistry) -> None:
        super().__init__(actions.page)
        self._leaderboard, self._actions = leaderboard, actions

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
        leaderboard.view_changed.connect(self._check_commands)
        self._check_commands()

    def _check_commands(self) -> None:
        view, has_several = self._leaderboard.view, len(self._leaderboard.session.projects) > 1
        self._actions[f"group_{view.grouping if has_several else Grouping.BENCHMARK}"].setChecked(True)
        self._actions["common_only"].setChecked(view.common_only)
        self._actions["done_only"].setChecked(view.done_only)
        self._actions["hide_deprecated"].setChecked(view.hides_deprecated)

    def _choose_own_columns(self) -> None:
        table = self._leaderboard.table
        groups = dict.fromkeys(
            (name, column.group) for name, columns in table.column_sets.items() if name != OWN_SET for column in columns
        )
        shown = table.view.own_groups if table.set_name == OWN_SET else [g for g in groups if g[0] == table.set_name]
        dialog = ColumnGroupsDialog(self._actions.page, groups, shown)
        dialog.accepted.connect(lambda: self._leaderboard.set_view(column_set=OWN_SET, own_groups=dialog.ticked()))
        dialog.open()
