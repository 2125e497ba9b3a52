"""Intervals and tests for the panels that show them in passing.

They are worked out in the background, when asked for.
"""

from PySide6.QtCore import QObject, QTimer, Signal

from ...core.project import Project, Run
from ...core.reports.significance import Interval, Settings, Significance, answer, ask, figures, intervals_of
from .jobs import Job
from .leaderboard import LeaderboardState

_CALM_MILLISECONDS = 400
"""A burst of edits starts one job."""


class Intervals(QObject):
    changed = Signal()

    def __init__(self, leaderboard: LeaderboardState, project: Project) -> None:
        super().__init__(leaderboard)
        self._leaderboard, self._project = leaderboard, project
        self._results: dict[str, Significance] = {}
        self._current: set[str] = set()
        self._wanted: list[str] = []
        self._job: Job | None = None
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MILLISECONDS)
        self._calm.timeout.connect(self._start)
        for signal in (leaderboard.pending, leaderboard.changed):
            signal.connect(self._forget)

    def result(self, key: str) -> Significance | None:
        """For the figure with this key. None until it is known for the gold as it is now."""
        if key not in self._current and key not in self._wanted:
            self._wanted.append(key)
            self._calm.start()
        return self._results.get(key) if key in self._current else None

    def of(self, key: str) -> dict[Run, Interval]:
        return intervals_of(result) if (result := self.result(key)) else {}

    def last_of(self, key: str) -> dict[Run, Interval]:
        """They may be from before the last edits."""
        return intervals_of(self._results[key]) if key in self._results else {}

    def close(self) -> None:
        self._calm.stop()
        self._calm.timeout.disconnect()

    def _forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._current, self._wanted = None, set(), []

    def _start(self) -> None:
        if self._job or not self._wanted or self._leaderboard.is_pending:
            return
        key, table = self._wanted[0], self._leaderboard.table
        name = next((name for name, each in figures(self._project, table.matching).items() if each.key == key), None)
        question = ask(table, self._project, name, Settings()) if name else None
        known = self._results.get(key)
        if question is None or not question.entrants:
            self._take(None)
        elif known and known.question == question:
            self._take(known)
        else:
            self._job = Job(lambda job: answer(question, lambda done: job.report("", done)), self)
            self._job.succeeded.connect(self._take)
            self._job.start()

    def _take(self, result: Significance | None) -> None:
        key, self._job = self._wanted.pop(0), None
        self._current.add(key)
        self._results.pop(key, None)
        self._results |= {key: result} if result else {}
        self.changed.emit()
        self._start()
