"""A field that lies over the words which are being corrected."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QFont, QFontInfo, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

_ROOM = 40


class TextEditor(QLineEdit):
    """Enter makes the correction. Esc, or going elsewhere, leaves the text as it is."""

    def __init__(self, home: QWidget, place: QRect, font: QFont, words: str, done: Callable[[str], object]) -> None:
        """The place is in the coordinates of `home`, which gets the keyboard back."""
        super().__init__(home)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Corrected text")
        self.setStyleSheet(
            f'font-family: "{font.family()}"; font-size: {QFontInfo(font).pixelSize()}px; padding: 0 2px'
        )
        self.setFont(font)
        self.setMaxLength(2**31 - 1)
        self.setText(words)
        self._home, self._place, self._done = home, place, done
        self.textChanged.connect(self._fit)
        self._fit()
        self.show()
        self.setFocus()
        self.selectAll()

    def _fit(self) -> None:
        room = self._home.width() - 8
        width = min(room, max(self._place.width(), self.fontMetrics().horizontalAdvance(self.text())) + _ROOM)
        self.setGeometry(
            max(4, min(self._place.left() - 6, room - width)), self._place.top() - 3, width, self._place.height() + 6
        )

    def event(self, arg__1: QEvent) -> bool:
        """No key is a command of the window while the user types."""
        if arg__1.type() is QEvent.Type.ShortcutOverride:
            arg__1.accept()
            return True
        return super().event(arg__1)

    def keyPressEvent(self, arg__1: QKeyEvent) -> None:
        if arg__1.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            words = self.text()
            self._home.setFocus()
            self.close()
            if arg__1.key() != Qt.Key.Key_Escape:
                self._done(words)
        else:
            super().keyPressEvent(arg__1)
        arg__1.accept()

    def focusOutEvent(self, arg__1: QFocusEvent) -> None:
        super().focusOutEvent(arg__1)
        if arg__1.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.close()
