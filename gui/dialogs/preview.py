"""Work that a dialog starts anew whenever a field changes, so as to show the outcome before the user agrees."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout

from ..state.jobs import Job, stop_jobs
from ..widgets import button, label

Work = Callable[[Job], Any]
_TYPING_PAUSE_MS = 250


class Preview(QObject):
    succeeded = Signal(object)
    failed = Signal(object)

    def __init__(self, dialog: QDialog, confirm: QPushButton, plan: Callable[[], Work | None]) -> None:
        """`plan` reads the fields and gives the work for another thread."""
        super().__init__(dialog)
        self._dialog, self._confirm, self._plan = dialog, confirm, plan
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self._start)
        self._progress = QProgressBar(maximum=100)
        self.status = label(wraps=True)
        # The form has its parent first: a row that is shown without one flashes up as a window.
        self._layout, self.form = QVBoxLayout(dialog), QFormLayout()
        self._layout.addLayout(self.form)
        confirm.setDefault(True)
        dialog.finished.connect(self._stop)

    def add_buttons(self) -> None:
        """Once the form is filled, since the keyboard goes through widgets in the order of their adding."""
        footer = QHBoxLayout()
        footer.addWidget(self._progress, 1)
        footer.addStretch()
        footer.addWidget(button("Cancel", self._dialog.reject))
        footer.addWidget(self._confirm)
        self._layout.addLayout(footer)

    def say(self, text: str, role: str = "") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)

    def restart(self, waiting: str) -> None:
        if self._job:
            self._job.cancel()
        self._end()
        self._confirm.setEnabled(False)
        self.say(waiting, "muted")
        self._timer.start()

    def _start(self) -> None:
        if work := self._plan():
            self._job = Job(work, self)
            self._job.progressed.connect(self._show_progress)
            self._job.succeeded.connect(self._succeed)
            self._job.failed.connect(self._fail)
            self._job.start()

    def _show_progress(self, doing: str, share: float) -> None:
        if doing:
            self.say(f"{doing}…", "muted")
        self._progress.setValue(round(share * 100))
        self._progress.show()

    def _succeed(self, result: object) -> None:
        self._end()
        self._confirm.setEnabled(True)
        self.succeeded.emit(result)

    def _fail(self, error: Exception) -> None:
        self._end()
        self.say(str(error), "bad")
        self.failed.emit(error)

    def _end(self) -> None:
        self._job = None
        self._progress.hide()

    def _stop(self) -> None:
        self._timer.stop()
        stop_jobs(self)
