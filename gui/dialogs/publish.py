"""Which edits go into a patch or an impact report."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget


class PublishDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, starts: Mapping[int, str], offers_no_text: bool) -> None:
        """`starts` are places in the log, with their titles."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.edits, self.no_text = QComboBox(), QCheckBox("Leave out the corpus's &text")
        self.no_text.setToolTip("For a licensed corpus. Spans, labels, entities' names and notes stay.")
        for start, words in starts.items():
            self.edits.addItem(words, start)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("&Edits", self.edits)
        if offers_no_text:
            form.addRow("", self.no_text)
        form.addRow(buttons)
        self.setMinimumWidth(420)
