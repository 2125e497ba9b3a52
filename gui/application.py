"""The one QApplication and its look."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from . import theme
from .style import style_sheet


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["goldsmith"])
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
