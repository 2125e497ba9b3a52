"""Copying and saving whichever table is on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton

from ...core.formats.storage import write_files
from ...core.model import InputError
from ...core.reports.tables import TABLE_FORMATS
from ..command import Actions
from ..dialogs.messages import choose_file_to_save, tell
from ..editing.editor import Editor

Render = Callable[[str, bool], str]
"""Given a format and whether the rows' names are wanted."""


def export_button(actions: Actions) -> QPushButton:
    result = QPushButton("Export")
    menu = QMenu(result)
    menu.addActions([actions[f"copy_{name}"] for name in TABLE_FORMATS])
    menu.addActions([actions["save_table"], actions["table_names"]])
    menu.addSeparator()
    menu.addActions([actions["export_report"], actions["export_elevant"]])
    result.setMenu(menu)
    return result


class TableExport:
    def __init__(self, editor: Editor, shown: Callable[[], tuple[str, Render] | None]) -> None:
        """`shown` gives the table's name and its renderer, or None if it has no rows."""
        self._editor, self._shown = editor, shown
        for name in TABLE_FORMATS:
            editor.command(f"copy_{name}", partial(self._copy, name))
        editor.command("save_table", self._choose_file)
        editor.command("table_names", lambda: None)
        editor.actions["table_names"].setChecked(True)

    def _rendered(self, format_name: str) -> tuple[str, str] | None:
        if (shown := self._shown()) is None:
            self._editor.said.emit("Not done. The table has no rows.")
            return None
        return shown[0], shown[1](format_name, self._editor.actions["table_names"].isChecked())

    def _copy(self, format_name: str) -> None:
        if table := self._rendered(format_name):
            QGuiApplication.clipboard().setText(table[1])
            self._editor.said.emit(f"Copied the {table[0]} as {TABLE_FORMATS[format_name].title}.")

    def _choose_file(self) -> None:
        titles = {each.suffix: each.title for each in TABLE_FORMATS.values()}
        choose_file_to_save(self._editor.widget, [self._editor.project], "table", titles, self._save)

    def _save(self, path: Path) -> None:
        names = {each.suffix: name for name, each in TABLE_FORMATS.items()}
        if table := self._rendered(names[path.suffix.lower()]):
            try:
                write_files({path: table[1].encode()})
                self._editor.said.emit(f"Saved the {table[0]} as {path.name}.")
            except InputError as error:
                tell(self._editor.widget, "The table was not saved.", error)
