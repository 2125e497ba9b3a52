"""The keys that have another meaning in Annotate: those of the labels, and those for suggestions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ..state.selection import Selection
from ..state.workspace import Workspace
from .labelling import Labelling
from .registry import CommandRegistry

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_TEXT_KEYS = {
    _Key.Key_Tab: "Tab",
    _Key.Key_Return: "Return",
    _Key.Key_Enter: "Return",
    _Key.Key_Delete: "Del",
    _Key.Key_Backspace: "Del",
}


class AnnotateKeys(QObject):
    """Watches the widgets that it is installed on. A key that it has no use for goes on to the usual commands."""

    def __init__(self, selection: Selection, actions: CommandRegistry, labelling: Labelling, text: QWidget) -> None:
        super().__init__(text)
        self._selection, self._actions, self._labelling, self._text = selection, actions, labelling, text
        named = {each.text_key: name for name, each in actions.commands.items() if each.text_key}
        self._in_text = {key.value: named[text_key] for key, text_key in _TEXT_KEYS.items()}
        text.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress) or not isinstance(event, QKeyEvent):
            return False
        if self._selection.workspace is not Workspace.ANNOTATE or not (
            work := self._work_of(event, watched is self._text)
        ):
            return False
        if event.type() is QEvent.Type.KeyPress:
            self._actions.run_command(work)
        event.accept()
        return True

    def _work_of(self, event: QKeyEvent, is_in_text: bool) -> Callable[[], object] | None:
        labelling, modifiers = self._labelling, event.modifiers() & ~_Modifier.KeypadModifier
        key = chr(event.key()) if event.key() < Qt.Key.Key_Escape else ""
        # Many layouts need Shift for a digit.
        is_plain = not modifiers or (key.isdecimal() and modifiers == _Modifier.ShiftModifier)
        if not is_plain:
            return None
        if label := self._selection.project.labels.with_key(key):
            return partial(labelling.press, label)
        name = self._in_text.get(event.key()) if is_in_text and not key else None
        if name and self._actions[name].isEnabled():
            return self._actions[name].trigger
        is_sticky = name == "accept_suggestion" and labelling.sticky_label and self._selection.focus.text
        return labelling.apply_sticky if is_sticky else None
