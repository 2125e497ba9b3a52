"""The list in which types are hidden and shown. The text follows each tick at once."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from ..canvas.captions import one_line, type_of
from ..canvas.document_layout import DocumentLayout

_NAME = Qt.ItemDataRole.UserRole


class TypeChooser(QDialog):
    changed = Signal(object)
    """The types that are now hidden."""

    def __init__(self, sheet: DocumentLayout, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hide types")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName("Types that are drawn")
        project = sheet.selection.project
        answers = (answer for run in sheet.runs if run for answer in run.predictions if answer)
        documents = [*project.gold.documents, *answers]
        mentions = Counter(type_of(project, mention) for document in documents for mention in document.mentions)
        links = Counter(link.type for document in documents for link in document.links)
        for name in dict.fromkeys(name for counts in (mentions, links) for name, _ in counts.most_common()):
            title = one_line(project.task.type_name(name)) or "(no type)"
            item = QListWidgetItem(
                f"{title}{'' if name in mentions else ' (link)'}  ·  {mentions[name] + links[name]:,}"
            )
            item.setData(_NAME, name)
            colour: QColor = sheet.pens.of_type(name).stroke if name in mentions else sheet.pens.of_arc(name).colour
            item.setData(Qt.ItemDataRole.DecorationRole, colour)
            item.setCheckState(Qt.CheckState.Unchecked if name in sheet.options.hidden_types else Qt.CheckState.Checked)
            self.list.addItem(item)
        self.list.itemChanged.connect(self._announce)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        for title, slot in (("Show &all", self._show_all), ("&Hide all", self._hide_all)):
            button = buttons.addButton(title, QDialogButtonBox.ButtonRole.ResetRole)
            button.setAutoDefault(False)
            button.clicked.connect(slot)
        layout = QVBoxLayout(self)
        layout.addWidget(QLabel("Ticked types are drawn. Hiding one changes no score."))
        layout.addWidget(self.list)
        layout.addWidget(buttons)
        self.resize(380, 420)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(row) for row in range(self.list.count())]

    def _show_all(self) -> None:
        self._set_all(Qt.CheckState.Checked)

    def _hide_all(self) -> None:
        self._set_all(Qt.CheckState.Unchecked)

    def _set_all(self, state: Qt.CheckState) -> None:
        self.list.blockSignals(True)
        for item in self._items():
            item.setCheckState(state)
        self.list.blockSignals(False)
        self._announce()

    def _announce(self) -> None:
        unticked = (item for item in self._items() if item.checkState() == Qt.CheckState.Unchecked)
        self.changed.emit(frozenset(item.data(_NAME) for item in unticked))
