"""Running the window as a program."""

import signal
import sys
from pathlib import Path

from PySide6.QtGui import QIcon

from .. import resources
from ..core.project import Request
from .application import application, set_theme
from .background import wait_for_detached_jobs
from .crashes import CrashReporter
from .settings import settings
from .window import MainWindow


def run_window(request: Request | None, project_file: Path | None, is_loose: bool) -> None:
    """A loose request names a folder, in which the gold is yet to be found."""
    # Ctrl+C ends the program at once; every edit is in the project file already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    app.styleHints().colorSchemeChanged.connect(lambda: set_theme(str(settings().value("theme", "system"))))
    window = MainWindow()
    sys.excepthook = CrashReporter(window)
    window.show()
    if request and is_loose:
        window.opener.take([request.gold], request)
    elif request:
        window.opener.open(request, project_file)
    app.exec()
    wait_for_detached_jobs()
