"""Copying and saving whichever table is on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton

from ...core.io.writing import write_files
from ...core.model import InputError
from ...core.reports.tables import TABLE_FORMATS
from ..commands.registry import CommandRegistry
from ..dialogs.messages import choose_file_to_save, tell
from ..state.selection import Selection

Render = Callable[[str, bool], str]
"""Given a format and whether the rows' names are wanted."""


def export_button(actions: CommandRegistry) -> QPushButton:
    result = QPushButton("Export")
    menu = QMenu(result)
    menu.addActions([actions[f"copy_{name}"] for name in TABLE_FORMATS])
    menu.addActions([actions["save_table"], actions["table_names"]])
    menu.addSeparator()
    menu.addActions([actions["export_report"], actions["export_elevant"]])
    result.setMenu(menu)
    return result


class TableExport:
    def __init__(
        self, selection: Selection, actions: CommandRegistry, shown: Callable[[], tuple[str, Render] | None]
    ) -> None:
        """`shown` gives the table's name and its renderer, or None if it has no rows."""
        self._shown, self._selection, self._actions = shown, selection, actions
        for name in TABLE_FORMATS:
            actions.add(f"copy_{name}", partial(self._copy, name))
        actions.add("save_table", self._choose_file)
        actions.add("table_names", lambda: None)
        actions["table_names"].setChecked(True)

    def _rendered(self, format_name: str) -> tuple[str, str] | None:
        if (shown := self._shown()) is None:
            self._actions.status_message.emit("Not done. The table has no rows.")
            return None
        return shown[0], shown[1](format_name, self._actions["table_names"].isChecked())

    def _copy(self, format_name: str) -> None:
        if table := self._rendered(format_name):
            QGuiApplication.clipboard().setText(table[1])
            self._actions.status_message.emit(f"Copied the {table[0]} as {TABLE_FORMATS[format_name].title}.")

    def _choose_file(self) -> None:
        titles = {each.suffix: each.title for each in TABLE_FORMATS.values()}
        choose_file_to_save(self._actions.page, [self._selection.project], "table", titles, self._save)

    def _save(self, path: Path) -> None:
        names = {each.suffix: name for name, each in TABLE_FORMATS.items()}
        if table := self._rendered(names[path.suffix.lower()]):
            try:
                write_files({path: table[1].encode()})
                self._actions.status_message.emit(f"Saved the {table[0]} as {path.name}.")
            except InputError as error:
                tell(self._actions.page, "The table was not saved.", error)
