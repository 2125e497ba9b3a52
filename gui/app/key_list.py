from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ..commands.registry import CommandRegistry
from ..widgets import in_native_keys

GESTURES = {
    "Select words": "Drag, or double-click",
    "Select the next mention in a stack": "Click again",
    "Extend the selection": "Shift+click, or Shift and an arrow key",
    "Edit a mention, label or arc": "Double-click it",
    "Zoom": "Ctrl+wheel",
    "Drop the selection": "Esc",
    "Select single characters": "Hold Alt or Shift while dragging",
    "Select a second range for a mention": "Ctrl+drag",
    "Select word by word (Annotate)": "← and →; with Shift, more or fewer words",
    "Label the selection": "Enter, or in Annotate the label's key",
    "Make a label sticky (Annotate)": "Its key while nothing is selected, or a click on it",
    "Move an end of a mention": "Drag its handle",
    "Link two mentions (Labels view)": "Drag from label to label",
    "Point an arc at another mention": "Drag the arc to that mention",
}


def show_keys(parent: QWidget, actions: CommandRegistry) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Keys")
    gestures = {title: in_native_keys(how) for title, how in GESTURES.items()}
    sections: dict[str, dict[str, str]] = {"Text": gestures} if actions["overlay"].isVisible() else {}
    for name, command in actions.commands.items():
        if (command.keys or command.text_key) and actions[name].isVisible():
            menu = command.menu.partition("/")[0].replace("&", "")
            sections.setdefault(menu, {})[command.title.replace("&", "").rstrip("…")] = actions.key_text(name)
    tree = QTreeWidget(columnCount=2)
    tree.setHeaderHidden(True)
    tree.setAccessibleName("Keys")
    for title, rows in sections.items():
        section = QTreeWidgetItem(tree, [title])
        for row in rows.items():
            QTreeWidgetItem(section, list(row))
    tree.expandAll()
    tree.resizeColumnToContents(0)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(tree)
    layout.addWidget(buttons)
    dialog.resize(620, 600)
    dialog.show()
