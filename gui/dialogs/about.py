import platform

from PySide6.QtCore import qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from ... import resources
from ...core.io.paths import data_folder
from ...core.version import VERSION
from .manual import show_manual
from .messages import ask


def show_about(parent: QWidget) -> None:
    paragraphs = (
        "Correct gold standards and compare systems against them.",
        f"Free software under the MIT licence. It uses Qt {qVersion()} under the GNU LGPL, version 3, "
        f"and Python {platform.python_version()}.",
        f"Settings and unsaved edits are kept in {data_folder()}",
    )
    choices = {"Licences": lambda: show_manual(parent, "licences.md"), "Close": None}
    box = ask(parent, f"Goldsmith {VERSION}", "\n\n".join(paragraphs), choices, default=-1)
    box.setIconPixmap(QIcon(str(resources.FOLDER / "icon.svg")).pixmap(64))
