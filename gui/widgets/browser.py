from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from ...core.pyinstaller import system_libraries


def open_in_browser(address: QUrl) -> None:
    with system_libraries():
        QDesktopServices.openUrl(address)
