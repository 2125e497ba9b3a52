"""A list to choose from by typing, with number keys for the first nine. It floats over the window at the selection."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ..widgets import in_native_keys, label, theme

_SHOWN, _VISIBLE_ROWS, _WIDTH = 300, 9, 460
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_WINDOW_KEYS = (Qt.Key.Key_S, Qt.Key.Key_W, Qt.Key.Key_Q)


class Choice(Struct, frozen=True):
    title: str
    value: Any
    detail: str = ""
    alias: str = ""
    """Also searched, such as an entity's id."""
    digit: int | None = None
    """Its own number key, or 0 for none. With None, the key is the number of its row."""
    is_forbidden: bool = False
    """The schema does not allow it here. It is marked, and can still be picked."""


class Picker(QFrame):
    typed = Signal(str)

    def __init__(
        self,
        home: QWidget,
        title: str,
        choices: Sequence[Choice],
        picked: Callable[[Any], object],
        new: Callable[[str], Iterable[Choice]] | None = None,
        text: str | None = None,
        digits_pick: bool = True,
    ) -> None:
        """`home` gets the keyboard back. `new` makes choices of what was typed.

        With `text`, the picker is a field for free text. Where names may start with a digit, `digits_pick` is
        off and the numbers need Alt.
        """
        super().__init__(home.window())
        self.setProperty("role", "picker")
        self._choices = [(choice, f"{choice.title} {choice.alias}".casefold()) for choice in choices]
        self._picked = picked
        self._new = new
        self._digits_pick = digits_pick
        self.if_empty = "Nothing fits"
        self._is_free_text = text is not None
        self._found_elsewhere: Sequence[Choice] = ()
        self._home = home
        self._is_closed = False
        self.shown: list[Choice] = []
        hint = "Type to filter, or press a number" if digits_pick else "Type a name or an id"
        self.field = QLineEdit(text or "", placeholderText="" if self._is_free_text else hint)
        self.field.setAccessibleName(title)
        self.field.selectAll()
        self.field.installEventFilter(self)
        self.field.textEdited.connect(self._text_changed)
        self.list = QTreeWidget(columnCount=3)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName("Choices")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFocusProxy(self.field)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.header().setMinimumSectionSize(0)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemClicked.connect(lambda item: self._pick(self.list.indexOfTopLevelItem(item)))
        self.footer = label("Enter to confirm, Esc to cancel", "muted", wraps=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.setSpacing(4)
        for widget in (label(title, "heading", wraps=True), self.field, self.list, self.footer):
            layout.addWidget(widget)
        self.list.setVisible(not self._is_free_text)
        self._refill()

    def show_at(self, point: QPoint, width: int = _WIDTH) -> None:
        """Below the global point if there is room, else above the line that it belongs to."""
        window = self.window()
        self.list.ensurePolished()
        rows = min(_VISIBLE_ROWS, max(3, len(self._choices) + 1))
        self.list.setFixedHeight(rows * max(self.list.sizeHintForRow(0), self.fontMetrics().height() + 4))
        self.resize(width, self.heightForWidth(width))
        point = window.mapFromGlobal(point)
        top = point.y() + 4 if point.y() + self.height() + 8 < window.height() else point.y() - self.height() - 40
        self.move(max(4, min(point.x() - 20, window.width() - width - 4)), max(4, top))
        self.show()
        self.raise_()
        self.field.setFocus()

    def start_at(self, value: Any) -> None:
        """Highlights the present value, so that Enter alone changes nothing."""
        self._refill(next((row for row, choice in enumerate(self.shown) if choice.value == value), 0))

    def add_found(self, choices: Sequence[Choice], note: str) -> None:
        """Results of a slow search for the text as it is now. They come last, so no row moves under the user's keys."""
        row = self.list.currentIndex().row()
        self._found_elsewhere = choices
        self._refill(max(row, 0))
        self.footer.setText(note)

    def dismiss(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            if self.field.hasFocus():
                self._home.setFocus()
            self.hide()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            if event.key() in _WINDOW_KEYS and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
                self.leave()
                return True
            event.accept()  # The window's one-letter commands must not fire while the user types.
            return True
        if isinstance(event, QFocusEvent) and event.lostFocus():
            if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
                self.leave()
        elif isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            return self._handle_key(event)
        return False

    def leave(self) -> None:
        """Clicking elsewhere must not throw away a note that was just typed."""
        if self._is_free_text and self.field.isModified() and not self._is_closed:
            self._pick(0)
        self.dismiss()

    def _handle_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.list.currentIndex().row())
        elif key in _LIST_KEYS:
            QApplication.sendEvent(self.list, event)
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9 and self._is_number_key(event):
            digits = [self._digit(row) for row in range(len(self.shown))]
            if (digit := key - Qt.Key.Key_0) in digits:
                self._pick(digits.index(digit))
        else:
            return False
        return True

    def _digit(self, row: int) -> int:
        own = self.shown[row].digit
        return own if own is not None and not self.field.text() else row + 1 if row < 9 else 0

    def _is_number_key(self, event: QKeyEvent) -> bool:
        with_alt = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier == Qt.KeyboardModifier.AltModifier
        return not self._is_free_text and (with_alt or (self._digits_pick and not self.field.text()))

    def _pick(self, row: int) -> None:
        if self._is_free_text or 0 <= row < len(self.shown):
            value = self.field.text().strip() if self._is_free_text else self.shown[row].value
            self.dismiss()
            self._picked(value)

    def _text_changed(self, text: str) -> None:
        self._found_elsewhere = ()
        self._refill()
        self.typed.emit(text.strip())

    def _refill(self, current: int = 0) -> None:
        typed = self.field.text().strip()
        wanted = typed.casefold()
        fitting = [choice for choice, searched in self._choices if all(word in searched for word in wanted.split())]
        exact = [
            choice for choice in fitting if wanted and wanted in (choice.title.casefold(), choice.alias.casefold())
        ]
        fitting.sort(
            key=lambda choice: (not choice.title.casefold().startswith(wanted), wanted not in choice.title.casefold())
        )
        self.shown = [*exact, *islice((choice for choice in fitting if choice not in exact), _SHOWN)]
        if typed and self._new and not any(typed in (choice.title, choice.alias) for choice in exact):
            self.shown += self._new(typed)
        self.shown += self._found_elsewhere
        self.list.clear()
        muted = QColor(theme.current().muted)
        for row, choice in enumerate(self.shown):
            digit = self._digit(row)
            plain = "" if self.field.text() else str(digit)
            number = "" if not digit else plain if self._digits_pick else in_native_keys(f"Alt+{digit}")
            detail = " · ".join(filter(None, ("not in the schema" * choice.is_forbidden, *choice.detail.splitlines())))
            item = QTreeWidgetItem(self.list, [number, " ".join(choice.title.split()), detail])
            item.setForeground(0, muted)
            item.setForeground(2, QColor(theme.current().bad) if choice.is_forbidden else muted)
            item.setToolTip(1, theme.plain_tooltip(f"{choice.title}\n{choice.detail}".strip()))
        has_details = any(choice.detail for choice in self.shown)
        self.list.setColumnWidth(1, min(self.list.sizeHintForColumn(1) + 16, 250) if has_details else _WIDTH - 60)
        if item := self.list.topLevelItem(min(current, len(self.shown) - 1)):
            self.list.setCurrentItem(item)
        if not self._is_free_text:
            empty = "Type a new one" if self._new and not typed else self.if_empty
            self.footer.setText("Enter to confirm, Esc to cancel" if self.shown else f"{empty}. Esc to cancel")
