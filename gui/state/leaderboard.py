"""What the panels that compare systems look at: the session, and how its table is set up."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ...core.project import Project, ProjectEvent, Run
from ...core.project.case_query import CaseQuery
from ...core.project.session import Session
from ...core.reports.leaderboard import Leaderboard
from ...core.reports.table_view import TableView
from .jobs import SlicedWork
from .view_state import ViewState


class LeaderboardState(QObject):
    """The live table of all runs. After an edit it rescores them in slices, between key presses."""

    changed = Signal()
    """The figures or the view. `table` is up to date."""
    pending = Signal()
    """An edit has outdated the figures on screen. `changed` follows."""
    view_changed = Signal()
    cases_requested = Signal(object, object, object, bool)
    """A project, its run or None, a query or None, and whether to bring up the Cases panel."""

    def __init__(self, session: Session, view_state: ViewState, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        self.view_state = view_state
        self._table: Leaderboard | None = None
        self.is_pending = False
        self._rescoring = SlicedWork(self)
        for project in session.projects:
            project.subscribe(self._on_project_changed)

    def close(self) -> None:
        self._rescoring.start(iter(()))
        for project in self.session.projects:
            project.unsubscribe(self._on_project_changed)

    @property
    def view(self) -> TableView:
        return self.view_state.table

    @property
    def table(self) -> Leaderboard:
        if self._table is None:
            self._table = Leaderboard(self.session, self.view)
        return self._table

    def needs_benchmarks(self) -> str:
        return "" if len(self.session.projects) > 1 else "This needs a folder of several benchmarks"

    def set_view(self, **fields: Any) -> None:
        if (view := replace(self.view, **fields)) != self.view:
            self.view_state.table = view
            self.refresh()
            self.view_changed.emit()

    def show_cases(self, project: Project, run: Run | None, query: CaseQuery | None, in_list: bool = True) -> None:
        """Goes to the benchmark and the system, and makes the query's cases stand out."""
        self.cases_requested.emit(project, run, query, in_list)

    def refresh(self) -> None:
        self._table, self.is_pending = None, False
        self._rescoring.start(iter(()))
        self.changed.emit()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        moves_documents = event.kind is ProjectEvent.Kind.PROGRESS_CHANGED and self.view.done_only
        if event.kind in (ProjectEvent.Kind.RUNS_CHANGED, ProjectEvent.Kind.REFERENCE_CHANGED) or moves_documents:
            self.refresh()
        elif event.kind is ProjectEvent.Kind.EDITED:
            self._table, self.is_pending = None, True
            self._rescoring.start(self._rescore())
            self.pending.emit()

    def _rescore(self) -> Iterator[None]:
        """Once the text is drawn, and with pauses for the keyboard."""
        for run in [run for project in self.session.projects for run in project.runs]:
            yield from run.flush_pending()
        self.refresh()
