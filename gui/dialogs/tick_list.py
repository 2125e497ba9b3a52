from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from ..widgets import label
from .picker import Choice


class TickList(QDialog):
    def __init__(
        self, parent: QWidget, title: str, hint: str, choices: Sequence[Choice], ticked: Collection[Any], *more: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._choices = choices
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        for choice in choices:
            item = QListWidgetItem(" ".join(f"{choice.title} ({choice.detail})".split()), self.list)
            item.setCheckState(Qt.CheckState.Checked if choice.value in ticked else Qt.CheckState.Unchecked)
        self.list.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (label(hint), self.list, *more, buttons):
            layout.addWidget(widget)

    def ticked(self) -> list[Any]:
        states = (self.list.item(row).checkState() for row in range(self.list.count()))
        return [
            choice.value for choice, state in zip(self._choices, states, strict=True) if state is Qt.CheckState.Checked
        ]
