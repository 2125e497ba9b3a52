"""What the panels that compare systems look at: the desk, and how its table is set up."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ..core.project import Notice, Project, Run
from ..core.project.desk import Desk
from ..core.project.sieve import Sieve
from ..core.reports.leaderboard import Leaderboard
from ..core.reports.table_view import TableView
from .background import SlicedWork


class Board(QObject):
    changed = Signal()
    """The figures or the view. `table` is up to date."""
    pending = Signal()
    """An edit has outdated the figures on screen. `changed` follows."""
    view_changed = Signal()
    cases_requested = Signal(object, object, object, bool)
    """A project, its run or None, a sieve or None, and whether to bring up the Cases panel."""

    def __init__(self, desk: Desk, view: TableView, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.desk = desk
        self.view = view
        self._table: Leaderboard | None = None
        self.is_pending = False
        self._rescoring = SlicedWork(self)
        self.memory: dict[str, Any] = {}
        """What a panel keeps while the user goes from one benchmark to another, under a name of its own."""
        for project in desk.projects:
            project.subscribe(self.follow)

    def close(self) -> None:
        self._rescoring.start(iter(()))
        for project in self.desk.projects:
            project.unsubscribe(self.follow)

    @property
    def table(self) -> Leaderboard:
        if self._table is None:
            self._table = Leaderboard(self.desk, self.view)
        return self._table

    def needs_benchmarks(self) -> str:
        return "" if len(self.desk.projects) > 1 else "This needs a folder of several benchmarks"

    def set_view(self, **fields: Any) -> None:
        if (view := replace(self.view, **fields)) != self.view:
            self.view = view
            self.refresh()
            self.view_changed.emit()

    def show_cases(self, project: Project, run: Run | None, sieve: Sieve | None, in_list: bool = True) -> None:
        """Goes to the benchmark and the system, and makes the sieve's cases stand out."""
        self.cases_requested.emit(project, run, sieve, in_list)

    def refresh(self) -> None:
        self._table, self.is_pending = None, False
        self._rescoring.start(iter(()))
        self.changed.emit()

    def follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.RUNS_CHANGED:
            self.refresh()
        elif notice.kind is Notice.Kind.EDITED:
            self._table, self.is_pending = None, True
            self._rescoring.start(self._rescore())
            self.pending.emit()

    def _rescore(self) -> Iterator[None]:
        """Once the text is drawn, and with pauses for the keyboard."""
        for run in [run for project in self.desk.projects for run in project.runs]:
            yield from run.settling()
            _ = run.scores
        self.refresh()
