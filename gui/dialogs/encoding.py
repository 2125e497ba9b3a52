"""The error for a file that does not decode, with a choice of encodings and the line at fault in each."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QHBoxLayout, QPlainTextEdit, QWidget

from ...core.io.encodings import USUAL_ENCODINGS, UTF8, encoding_named
from ...core.io.text_files import read_stored
from ...core.model import InputError, Problem
from ..widgets import button, label

_READ_BYTES, _SHOWN_LINES, _SHOWN_CHARACTERS = 4_000_000, 8, 120


class EncodingDialog(QDialog):
    def __init__(self, parent: QWidget, problem: Problem, chosen: Callable[[str, bool], object]) -> None:
        """`chosen` gets the encoding, and whether it is meant for all files."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Choose the encoding")
        self._data = b""
        with suppress(InputError):
            self._data = read_stored(problem.file, _READ_BYTES) if problem.file else b""
        self.encodings = QComboBox(editable=True, maxVisibleItems=20, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        for name, title in (USUAL_ENCODINGS | {UTF8: "UTF-8"}).items():
            self.encodings.addItem(title, name)
        self.sample = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self.for_all = QCheckBox("The other files are in this encoding too")
        self.read_button = button("Read it", self.accept)
        self.read_button.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.read_button)
        form = QFormLayout(self)
        form.addRow(label(f"{problem}.", wraps=True))
        form.addRow("&Encoding", self.encodings)
        form.addRow("It then reads", self.sample)
        form.addRow("", self.for_all)
        form.addRow(buttons)
        self.encodings.currentTextChanged.connect(self._show_sample)
        self.accepted.connect(lambda: chosen(self._name(), self.for_all.isChecked()))
        self._show_sample()
        self.resize(680, 340)

    def _name(self) -> str:
        """Any of Python's may be typed."""
        text = self.encodings.currentText()
        return self.encodings.itemData(self.encodings.findText(text)) or encoding_named(text)

    def _show_sample(self) -> None:
        try:
            lines = self._data.decode(self._name(), "replace").replace("\0", "\ufffd").splitlines()
        except (LookupError, ValueError):
            self.sample.setPlainText("There is no encoding of this name.")
            self.read_button.setEnabled(False)
            return
        telling = [line for line in lines if not line.isascii()] or lines
        self.sample.setPlainText("\n".join(map(_telling_part, telling[:_SHOWN_LINES])))
        self.read_button.setEnabled(True)


def _telling_part(line: str) -> str:
    first = next((place for place, character in enumerate(line) if not character.isascii()), 0)
    start = max(0, first - _SHOWN_CHARACTERS // 3)
    return "…" * bool(start) + line[start : start + _SHOWN_CHARACTERS].replace("\t", "  ")
