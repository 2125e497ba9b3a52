from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

_STEP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down, Qt.Key.Key_Up)


class SearchBox(QLineEdit):
    step_requested = Signal(bool)
    """Forwards or backwards."""
    dismissed = Signal()

    def __init__(self, key: str, subject: str = "text, label or entity") -> None:
        super().__init__()
        self.setAccessibleName(f"Search {subject}")
        self.setPlaceholderText(f"Search {subject}   {key}")
        self.setToolTip("Enter goes to the next hit, Shift+Enter to the previous one, and Esc ends the search")
        self.setClearButtonEnabled(True)
        self.setMinimumWidth(150)
        self.setMaximumWidth(280)

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        # The window has its own use for Return.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._uses(event):
            event.accept()
            return True
        return super().event(event)

    def _uses(self, event: QKeyEvent) -> bool:
        others = event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
        return event.key() in (*_STEP_KEYS, Qt.Key.Key_Escape) and not others

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._uses(event):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.step_requested.emit(event.key() != Qt.Key.Key_Up and not is_shifted)
