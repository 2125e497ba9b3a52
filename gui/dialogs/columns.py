"""Asks what a file's last column is, and shows some rows in which it differs from the one before."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from ...core.io.text_files import read_lines
from ...core.model import InputError
from ...core.options import Option, Options
from ..widgets import button, label

_ROWS, _SEARCHED = 40, 20_000


class ColumnsDialog(QDialog):
    def __init__(
        self, parent: QWidget, path: Path, options: Options, option: Option[Any], chosen: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("How should this file be read?")
        rows = _telling_rows(path, options)
        self.preview = QTableWidget(len(rows), max(map(len, rows.values()), default=0))
        self.preview.setAccessibleName("Rows of the file")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setHorizontalHeaderLabels([f"Column {n + 1}" for n in range(self.preview.columnCount())])
        self.preview.setVerticalHeaderLabels([f"Line {number}" for number in rows])
        for row, cells in enumerate(rows.values()):
            for column, cell in enumerate(cells):
                self.preview.setItem(row, column, QTableWidgetItem(cell))
        self.preview.resizeRowsToContents()
        buttons = QHBoxLayout()
        buttons.addWidget(label(f"{option.title}:"), 1)
        for value, title in option.choices.items():
            if value is not None:
                buttons.addWidget(button(title, partial(self._choose, chosen, value)))
        layout = QVBoxLayout(self)
        question = f"The last two columns of {path.name} could be a gold and a prediction, or two layers of one gold."
        layout.addWidget(label(question, wraps=True))
        layout.addWidget(self.preview, 1)
        layout.addLayout(buttons)
        self.resize(640, 420)

    def _choose(self, chosen: Callable[[str], object], value: str) -> None:
        self.accept()
        chosen(value)


def _telling_rows(path: Path, options: Options) -> dict[int, list[str]]:
    """By line number."""
    with suppress(InputError):
        rows = enumerate(map(str.split, read_lines(path, options.encodings)[:_SEARCHED]), 1)
        return dict([(number, cells) for number, cells in rows if len(cells) > 2 and set(cells[-2:]) != {"O"}][:_ROWS])
    return {}
