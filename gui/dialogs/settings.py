from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from ..state.preferences import FONT_SIZES, THEMES, Preferences, login_name
from ..widgets import label


def _box(choices: dict[object, str], current: object) -> QComboBox:
    box = QComboBox(maxVisibleItems=15)
    for value, title in choices.items():
        box.addItem(title, value)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box


class SettingsDialog(QDialog):
    chosen = Signal(Preferences)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Settings")
        now = Preferences.stored()
        self.author = QLineEdit(now.author, placeholderText=login_name())
        self.theme = _box({**THEMES}, now.theme)
        self.family = _box({"": "The system's", **{name: name for name in QFontDatabase.families()}}, now.font_family)
        self.points = _box({0: "The system's", **{size: f"{size} pt" for size in FONT_SIZES}}, now.font_size)
        self.contact = QLineEdit(now.contact, placeholderText="None")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("Your &name", self.author)
        form.addRow("", label("It goes into the history and into patches.", "muted"))
        form.addRow("&Theme", self.theme)
        form.addRow("&Font", self.family)
        form.addRow("&Size", self.points)
        form.addRow("", label("Of menus and panels. View ▸ Zoom sizes the text.", "muted"))
        form.addRow("Your &e-mail", self.contact)
        form.addRow("", label("Only Wikidata gets it, and then allows faster look-ups.", "muted"))
        form.addRow(buttons)

    def _finish(self) -> None:
        self.accept()
        looks = (box.currentData() for box in (self.theme, self.family, self.points))
        self.chosen.emit(replace(Preferences(self.author.text().strip(), *looks), contact=self.contact.text().strip()))
