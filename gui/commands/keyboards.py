"""What differs between keyboards: a Mac laptop's keys, and layouts whose top row gives digits only with Shift."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

MAC_KEYS = {
    "annotate": "Ctrl+Alt+1",
    "review": "Ctrl+Alt+2",
    "compare": "Ctrl+Alt+3",
    "delete": "Backspace",
    "correct_text": "Ctrl+Shift+E",
    "rename_document": "Ctrl+Shift+R",
    "next_document": "Ctrl+Alt+Down",
    "previous_document": "Ctrl+Alt+Up",
    "next_benchmark": "Ctrl+Alt+Shift+Down",
    "previous_benchmark": "Ctrl+Alt+Shift+Up",
    "next_panel": "Ctrl+Alt+Right",
    "previous_panel": "Ctrl+Alt+Left",
    "find_next": "Ctrl+Alt+G",
    "find_previous": "Ctrl+Alt+Shift+G",
    "write_patch": "Ctrl+Shift+P",
    "write_impact": "Ctrl+Shift+I",
    "keys": "Ctrl+Shift+K",
    "manual": "Ctrl+Shift+H",
}
"""By command, a key that needs no Fn. To Qt, Ctrl is ⌘ there and Alt is ⌥."""
_TOP_ROWS = {"win32": tuple(range(2, 12)), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)}
"""The codes of the keys from 1 to 0, whatever the layout."""
_X11_TOP_ROW = tuple(range(10, 20))


def keys_on(platform: str, command: str, keys: tuple[str, ...]) -> tuple[str, ...]:
    """The first is the one that is shown."""
    own = MAC_KEYS.get(command) if platform == "darwin" else None
    return tuple(dict.fromkeys((own, *keys))) if own else keys


def as_digit(event: QKeyEvent) -> QKeyEvent | None:
    """The same press with the key's digit, if it is on the top row and gives another sign without Shift."""
    row = _TOP_ROWS.get(sys.platform, _X11_TOP_ROW)
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    is_shifted = event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.GroupSwitchModifier)
    if code not in row or is_shifted or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return None
    digit = str((row.index(code) + 1) % 10)
    return QKeyEvent(event.type(), ord(digit), event.modifiers(), digit)
