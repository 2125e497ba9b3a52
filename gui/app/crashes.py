"""An unexpected exception gets a log entry and a dialog. The window stays open, with its edits."""

import platform
import time
import traceback
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget
from shiboken6 import isValid

from ...core.io.paths import data_folder
from ...core.version import VERSION
from ..dialogs.messages import tell


class CrashReporter:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._box: QMessageBox | None = None

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        log = data_folder() / "errors.log"
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(
                    f"{time.strftime('%Y-%m-%d %H:%M:%S')} Goldsmith {VERSION} on {platform.platform()}\n{details}\n"
                )
            where = f"The details are in {log}."
        except OSError:
            where = "The log could not be written; the details are below."
        # A fault in painting comes again with every frame.
        if not (self._box and isValid(self._box)):
            explanation = (
                f"{kind.__name__}: {error}\n\nYour edits are kept: save them, or find them offered next time. {where}"
            )
            self._box = tell(self._window, "Something went wrong in Goldsmith.", explanation, details)
