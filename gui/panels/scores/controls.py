"""The boxes above the score table, and the commands that arrange it."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from ....core.reports.table_view import OWN_SET, Grouping
from ...board import Board
from ...dialogs.picker import Choice
from ...dialogs.table_rows import RowsDialog
from ...dialogs.tick_list import TickList
from ...editing.editor import Editor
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
    def __init__(self, board: Board, editor: Editor) -> None:
        super().__init__()
        self._board, self._selection, self._actions = board, editor.selection, editor.actions
        task = board.desk.task
        self.matching = _box("Matching", "What counts as correct: it decides the colours in the text and the ranks")
        self.column_set = _box("Columns", "Which figures the table shows")
        self.figure = _box("Figure", "The figure that is shown for each system and benchmark")
        self.rows_button = action_button("Rows…", self._actions["table_rows"])
        described = (*task.file_options, *task.value_options)
        in_use = [each.title for each in described if getattr(editor.project.task.options, each.field) is not None]
        options = action_button(f"Options ({len(in_use)})…" if in_use else "Options…", self._actions["change_files"])
        options.setToolTip(f"In use: {', '.join(in_use)}" if in_use else "Tables and the task's other options")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        for each in (
            self.matching,
            self.column_set,
            self.figure,
            self.rows_button,
            export_button(self._actions),
            options,
        ):
            row.addWidget(each)
        self.matching.activated.connect(lambda place: self._choose_matching(list(task.matchings)[place]))
        self.column_set.textActivated.connect(self._choose_set)
        self.figure.activated.connect(self._choose_figure)
        self._bind(editor)

    def _bind(self, editor: Editor) -> None:
        board = self._board

        def needs_systems() -> str:
            return "" if any(project.runs for project in board.desk.projects) else "Add a system first"

        for grouping in Grouping:
            editor.command(f"group_{grouping}", partial(board.set_view, grouping=grouping), board.needs_benchmarks)
        editor.command("table_rows", lambda: RowsDialog(board, editor.widget).show(), needs_systems)
        editor.command("table_columns", self._choose_own_columns, needs_systems)
        editor.command("common_only", lambda: board.set_view(common_only=not board.view.common_only), needs_systems)
        editor.command(
            "hide_deprecated", lambda: board.set_view(hides_deprecated=not board.view.hides_deprecated), needs_systems
        )

    def refresh(self) -> None:
        table, view, matchings = self._board.table, self._board.view, self._board.desk.task.matchings
        _fill(self.matching, list(matchings.values()), list(matchings).index(table.matching))
        _fill(self.column_set, [*table.column_sets, _CHOOSE], list(table.column_sets).index(table.set_name))
        _fill(self.figure, [column.name for column in table.columns], table.columns.index(table.figure))
        self.figure.setVisible(table.grouping is Grouping.MATRIX)
        self.rows_button.setText(f"Rows ({table.hidden} hidden)…" if table.hidden else "Rows…")
        self._actions[f"group_{table.grouping}"].setChecked(True)
        self._actions["common_only"].setChecked(view.common_only)
        self._actions["hide_deprecated"].setChecked(view.hides_deprecated)

    def _choose_matching(self, matching: str) -> None:
        """The chosen cell stays chosen if the other matching has it too."""
        selection, sieve = self._selection, self._selection.sieve
        selection.set_matching(matching)
        name = sieve and sieve.column and sieve.column.name
        same = (c for c in self._board.table.columns if c.name == name and c.matching == matching)
        if sieve and (column := next(same, None)):
            selection.set_sieve(sieve.of_column(column, sieve.documents))

    def _choose_set(self, name: str) -> None:
        if name == _CHOOSE:
            self.refresh()
            self._choose_own_columns()
        else:
            self._board.set_view(column_set=name)

    def _choose_figure(self, place: int) -> None:
        column = self._board.table.columns[place]
        self._board.set_view(figure=(column.group, column.title))

    def _choose_own_columns(self) -> None:
        table = self._board.table
        groups = dict.fromkeys(
            (name, column.group) for name, columns in table.column_sets.items() if name != OWN_SET for column in columns
        )
        shown = table.view.own_groups if table.set_name == OWN_SET else [g for g in groups if g[0] == table.set_name]
        choices = [Choice(group, (name, group), name) for name, group in groups]
        dialog = TickList(self.window(), "Choose columns", "Tick the groups of columns to show.", choices, shown)
        dialog.accepted.connect(lambda: self._board.set_view(column_set=OWN_SET, own_groups=tuple(dialog.ticked())))
        dialog.resize(420, 480)
        dialog.open()
