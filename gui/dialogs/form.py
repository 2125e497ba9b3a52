"""A small dialog of labelled fields."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from ..widgets import label


def choice_box(titles: list[str], current: int = 0) -> QComboBox:
    box = QComboBox()
    box.addItems(titles)
    box.setCurrentIndex(current)
    return box


class FormDialog(QDialog):
    """`refusal` says why the fields cannot be taken as they are; the dialog then stays open."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        hint: str,
        fields: Mapping[str, QWidget],
        then: Callable[[], object],
        refusal: Callable[[], str] = str,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.fields, self._refusal, self.warning = fields, refusal, label(role="bad", wraps=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(label(hint, wraps=True))
        for name, field in fields.items():
            form.addRow(name, field)
        form.addRow(self.warning)
        form.addRow(buttons)
        self.setMinimumWidth(520)
        self.accepted.connect(then)

    def accept(self) -> None:
        self.warning.setText(refusal := self._refusal())
        if not refusal:
            super().accept()
