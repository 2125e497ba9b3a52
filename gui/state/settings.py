from PySide6.QtCore import QSettings

from ...core.io.paths import data_folder


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
