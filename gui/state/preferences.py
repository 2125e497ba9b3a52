"""The user's name, theme and font."""

import getpass

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtGui import QFont, QFontDatabase

from ..widgets.application import application, set_theme
from .settings import settings

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
FONT_SIZES = range(7, 17)


class Preferences(Struct, frozen=True):
    """What is empty or 0 is left to the system."""

    author: str = ""
    theme: str = "system"
    font_family: str = ""
    font_size: int = 0
    contact: str = ""
    """An address that is sent to Wikidata with each request, and nowhere else."""

    @classmethod
    def stored(cls) -> "Preferences":
        author, theme, family, size, contact = (str(settings().value(name, "")) for name in cls.__struct_fields__)
        known_size = next((each for each in FONT_SIZES if str(each) == size), 0)
        return cls(author, theme if theme in THEMES else "system", family, known_size, contact)

    def store(self) -> None:
        stored = settings()
        for name, value in asdict(self).items():
            stored.setValue(name, value)

    @property
    def signed_as(self) -> str:
        return self.author or login_name()

    @property
    def font(self) -> QFont:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        if self.font_family:
            font.setFamily(self.font_family)
        if self.font_size:
            font.setPointSize(self.font_size)
        return font

    def apply_look(self) -> None:
        if application().font() != self.font:
            application().setFont(self.font)
            application().setStyleSheet("")  # Widgets under a style sheet take the font only when it is set anew.
        set_theme(self.theme)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""
