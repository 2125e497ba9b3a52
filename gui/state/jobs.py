"""Work off the UI thread, with progress and cancelling."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QThread, QTimer, Signal

from ...core.model import InputError
from ...core.model.problems import out_of_memory

_REPORT_INTERVAL = 0.05
_Result = TypeVar("_Result")
_AT_ONCE = 0.02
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
        self._held: list[Callable[[], None]] = []
        self._retry = QTimer(self, singleShot=True, interval=10)
        self._retry.timeout.connect(self._pass_on_held)
        self.finished.connect(self._end)

    def _end(self) -> None:
        self._pass_on(self.deleteLater) if self._held else self.deleteLater()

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
        if _waiting or self._held:  # A result may change the project, which must stay as it is meanwhile.
            self._held.append(emit)
            self._retry.start()
        elif not self._is_cancelled:
            emit()

    def _pass_on_held(self) -> None:
        held, self._held = self._held, []
        for emit in held:
            self._pass_on(emit)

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


def run_aside(work: Callable[[], _Result]) -> _Result:
    """On another thread, while the window is still drawn. Keys and clicks wait until it is done, and none is lost."""
    with ThreadPoolExecutor(1) as pool:
        if not wait([future := pool.submit(work)], _AT_ONCE).done:
            loop, timer = QEventLoop(), QTimer(interval=5)
            timer.timeout.connect(lambda: future.done() and loop.quit())
            timer.start()
            _waiting.append(loop)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            _waiting.pop()
            timer.stop()
        return future.result()


def is_waiting_aside() -> bool:
    return bool(_waiting)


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
_waiting: list[QEventLoop] = []
