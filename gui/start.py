"""Running the window as a program."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon

from .. import resources
from ..core.project import Request
from .application import application, set_theme
from .background import wait_for_detached_jobs
from .crashes import CrashReporter
from .settings import settings
from .window import MainWindow


def run_window(request: Request | None, project_file: Path | None, loose: Sequence[Path]) -> None:
    # Ctrl+C ends the program at once; every edit is in the project file already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    app.styleHints().colorSchemeChanged.connect(lambda: set_theme(str(settings().value("theme", "system"))))
    window = MainWindow()
    sys.excepthook = CrashReporter(window)
    window.show()
    if request:
        window.opener.open(request, project_file)
    elif loose:
        window.opener.take(loose)
    app.exec()
    wait_for_detached_jobs()
