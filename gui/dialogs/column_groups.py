"""Choosing the score table's columns, in groups under the sets that they belong to."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ..widgets import label

SetAndGroup = tuple[str, str]


class ColumnGroupsDialog(QDialog):
    def __init__(self, parent: QWidget, groups: Iterable[SetAndGroup], ticked: Collection[SetAndGroup]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Choose columns")
        self.tree, sets = QTreeWidget(), dict[str, QTreeWidgetItem]()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Groups of columns")
        self.items: dict[SetAndGroup, QTreeWidgetItem] = {}
        for name, group in groups:
            if name not in sets:
                sets[name] = QTreeWidgetItem(self.tree, [name])
                sets[name].setFlags(sets[name].flags() | Qt.ItemFlag.ItemIsAutoTristate)
            item = self.items[name, group] = QTreeWidgetItem(sets[name], [" ".join(group.split())])
            item.setCheckState(0, Qt.CheckState.Checked if (name, group) in ticked else Qt.CheckState.Unchecked)
        for item in sets.values():
            item.setExpanded(item.checkState(0) is not Qt.CheckState.Unchecked)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (label("Tick whole sets, or open one and tick some of its groups."), self.tree, buttons):
            layout.addWidget(widget)
        self.resize(420, 480)

    def ticked(self) -> tuple[SetAndGroup, ...]:
        return tuple(group for group, item in self.items.items() if item.checkState(0) is Qt.CheckState.Checked)
