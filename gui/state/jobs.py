"""Work off the UI thread, with progress and cancelling."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from ...core.model import InputError
from ...core.model.problems import out_of_memory

_REPORT_INTERVAL = 0.05
_SLICE = 0.006
"""Seconds of work between two turns of the event loop."""


class CancelledError(Exception):
    pass


class Job(QThread):
    """Runs `work(job)`. The signals arrive on the UI thread, and never after `cancel`."""

    progressed = Signal(str, float)
    delivered = Signal(object)
    succeeded = Signal(object)
    failed = Signal(object)
    _sent = Signal(object)

    def __init__(
        self, work: Callable[["Job"], Any], parent: QObject, expected: tuple[type[Exception], ...] = (InputError,)
    ) -> None:
        super().__init__(parent)
        self._work: Callable[[Job], Any] | None = work
        self._expected = expected
        self._is_cancelled = False
        self._last_report = 0.0
        self._sent.connect(self._pass_on)
        self.finished.connect(self.deleteLater)

    def run(self) -> None:
        work, self._work = self._work, None
        try:
            result = work(self) if work else None
            self._sent.emit(lambda: self.succeeded.emit(result))
        except CancelledError:
            pass
        except MemoryError:
            self._sent.emit(lambda: self.failed.emit(out_of_memory()))
        except Exception as error:
            self._sent.emit(lambda error=error: self._fail(error))

    def cancel(self) -> None:
        self._is_cancelled = True

    def report(self, doing: str, share: float) -> None:
        """Called by the work. Raises once the job has been cancelled."""
        if self._is_cancelled:
            raise CancelledError
        if time.monotonic() - self._last_report > _REPORT_INTERVAL:
            self._last_report = time.monotonic()
            self._sent.emit(lambda: self.progressed.emit(doing, share))

    def deliver(self, part: object) -> None:
        self.report("", 0)
        self._sent.emit(lambda: self.delivered.emit(part))

    def pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self.report("", 0)
            time.sleep(_REPORT_INTERVAL)

    def _pass_on(self, emit: Callable[[], None]) -> None:
        if not self._is_cancelled:
            emit()

    def _fail(self, error: Exception) -> None:
        self.failed.emit(error)
        if not isinstance(error, self._expected):
            raise error


class SlicedWork(QObject):
    """For work that reads what edits change, and so must stay on the UI thread. It may pause wherever it yields."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.work_a_while)

    def start(self, steps: Iterator[None], delay_ms: int = 0) -> None:
        self._steps = steps
        self._timer.start(delay_ms)

    def work_a_while(self) -> None:
        deadline = time.perf_counter() + _SLICE
        for _ in self._steps:
            if time.perf_counter() > deadline:
                self._timer.start(0)
                return


def stop_jobs(owner: QObject) -> None:
    """Qt aborts if a running thread is destroyed with its owner, so a job that is still at work is set free."""
    for job in owner.findChildren(Job):
        job.cancel()
        if not job.wait(200):
            job.setParent(None)
            _detached.append(job)
            job.finished.connect(lambda job=job: _detached.remove(job))


def wait_for_detached_jobs() -> None:
    for job in list(_detached):
        job.wait()


_detached: list[Job] = []
