"""The boxes above the score table, and the commands that arrange it."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from ....core.reports.table_view import Grouping
from ...commands.registry import CommandRegistry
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

    def refresh(self) -> None:
        table, matchings = self._leaderboard.table, self._leaderboard.session.task.matchings
        _fill(self.matching, list(matchings.values()), list(matchings).index(table.matching))
        _fill(self.column_set, [*table.column_sets, _CHOOSE], list(table.column_sets).index(table.set_name))
        _fill(self.figure, [column.name for column in table.columns], table.columns.index(table.figure))
        self.figure.setVisible(table.grouping is Grouping.MATRIX)
        self.rows_button.setText(f"Rows ({table.hidden} hidden)…" if table.hidden else "Rows…")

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
            self._actions["table_columns"].trigger()
        else:
            self._leaderboard.set_view(column_set=name)

    def _choose_figure(self, place: int) -> None:
        column = self._leaderboard.table.columns[place]
        self._leaderboard.set_view(figure=(column.group, column.title))
