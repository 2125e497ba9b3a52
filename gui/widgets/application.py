"""The one QApplication and its look."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from . import theme
from .style import style_sheet


class Application(QApplication):
    files_opened = Signal(list)
    """On macOS, files that are double-clicked or dropped on the icon come as events, one by one."""

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self._paths: list[Path] = []
        self._last_file = QTimer(self, singleShot=True, interval=150)
        self._last_file.timeout.connect(self._pass_on)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._paths.append(Path(event.file()))
            self._last_file.start()
            return True
        return super().event(event)

    def _pass_on(self) -> None:
        paths, self._paths = self._paths, []
        self.files_opened.emit(paths)


def application() -> QApplication:
    existing = QApplication.instance()
    # Cocoa sends each argument again as a file to open, and Qt drops only those that it was given.
    named = [each for each in sys.argv[1:] if not each.startswith("-")]
    app = existing if isinstance(existing, QApplication) else Application(["goldsmith", *named])
    app.setApplicationName("Goldsmith")
    if not app.styleSheet() and app.style().name() != "fusion":
        app.setStyle("Fusion")
    return app


def set_theme(choice: str) -> None:
    """The choice is "light", "dark" or "system"."""
    app = application()
    is_dark = choice == "dark" or (choice != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    colours = theme.DARK if is_dark else theme.LIGHT
    if app.styleSheet() != style_sheet(colours) or theme.current() is not colours:
        app.setPalette(theme.palette(colours))
        app.setStyleSheet(style_sheet(colours))
