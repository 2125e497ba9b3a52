"""Asks for the name and text of a document that is added to the gold."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QLineEdit, QPlainTextEdit, QWidget

from ...core.editing.edit import EditError
from ...core.model import InputError
from ..widgets import button, label


class NewDocumentDialog(QDialog):
    def __init__(self, parent: QWidget, name: str | None, add: Callable[[str, str], object]) -> None:
        """With no name, the file's documents have none. If `add` raises, the dialog stays and says why."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Add a document")
        self._add = add
        self.name, self.text = QLineEdit(name or ""), QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText("Type or paste the text")
        self.refusal = label(role="bad", wraps=True)
        self.add_button = button("Add", self._try)
        self.add_button.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addWidget(self.refusal, 1)
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.add_button)
        form = QFormLayout(self)
        form.addRow("&Name", self.name)
        form.addRow("&Text", self.text)
        form.addRow(buttons)
        form.setRowVisible(self.name, name is not None)
        self.resize(620, 360)

    def _try(self) -> None:
        # Unlike toPlainText, this keeps no-break spaces.
        text = self.text.document().toRawText().replace("\u2029", "\n")
        try:
            self._add(self.name.text(), text)
        except (EditError, InputError) as error:
            self.refusal.setText(str(error))
        else:
            self.accept()
