"""Running the window as a program."""

import signal
import sys
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QIcon

from ... import resources
from ...core.project import OpenRequest
from ..state.jobs import wait_for_detached_jobs
from ..state.preferences import Preferences
from ..widgets.application import Application, application
from .crashes import CrashReporter
from .window import MainWindow


def run_window(request: OpenRequest | None, project_file: Path | None, is_loose: bool) -> None:
    """A loose request names files or folders, among which the gold is yet to be found."""
    # Ctrl+C ends the program at once; every edit is in the project file already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    app.setDesktopFileName("goldsmith")
    app.styleHints().colorSchemeChanged.connect(lambda: Preferences.stored().apply_look())
    window = MainWindow(is_opening=request is not None and not is_loose)
    sys.excepthook = CrashReporter(window)
    window.show()
    if isinstance(app, Application):
        app.files_opened.connect(window.opener.take)
    if request and is_loose:
        window.opener.take([request.gold, *request.systems], replace(request, systems=()))
    elif request:
        window.opener.open(request, project_file)
    app.exec()
    wait_for_detached_jobs()
