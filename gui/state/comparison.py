"""The table of all systems for the runs on show, with the user's filter. The panels of Compare share it."""

import time
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ...core.comparison.buckets import Facet, facets
from ...core.comparison.table import CaseRow, CaseTable, Group, document_rows
from ...core.comparison.teams import Role
from ...core.project import ProjectEvent, Run
from ...core.reports.standings import Standing
from .jobs import SlicedWork
from .leaderboard import LeaderboardState
from .selection import Selection
from .workspace import Workspace

_CALM_MILLISECONDS = 60
"""The text and the scores are drawn first."""
_FIRST_ROWS_SECONDS, _MORE_ROWS_SECONDS = 0.2, 1.5


class RowTest(Struct, frozen=True):
    """The rows behind a number in another panel."""

    title: str
    keeps: Callable[[CaseRow], bool]


class RowFilter(Struct, frozen=True):
    group: Group | None = None
    buckets: dict[str, str] = {}
    """By the title of a facet, the bucket that is kept."""
    test: RowTest | None = None


class Comparison(QObject):
    """It judges the documents in slices, and only while the user is in Compare."""

    changed = Signal()
    """The rows, the order of the runs or the facets."""
    filter_changed = Signal()
    table_requested = Signal()

    def __init__(self, leaderboard: LeaderboardState, selection: Selection) -> None:
        super().__init__(selection)
        self._leaderboard, self._selection, self.project = leaderboard, selection, selection.project
        self.table = CaseTable(self.project, (), selection.matching)
        self.standings: list[Standing] = []
        """Of the table's runs, by rank."""
        self.rows: list[CaseRow] = []
        self.is_complete = False
        self.filter = RowFilter()
        self.training: tuple[str, frozenset[str]] | None = None
        """The name of a training file, and the strings that it labels."""
        self._facets: dict[str, Facet] | None = None
        self._work = SlicedWork(self)
        selection.documents_changed.connect(self._start_over)
        selection.project_changed.connect(self._on_project_changed)
        for signal in (leaderboard.changed, selection.workspace_changed, selection.view_changed):
            signal.connect(self._follow_view)

    def start(self) -> None:
        self._follow_view()

    def close(self) -> None:
        self._work.start(iter(()))

    def column_of(self, run: Run) -> int:
        """Its place in a row's cells."""
        return self.table.runs.index(run)

    @property
    def facets(self) -> dict[str, Facet]:
        if self._facets is None:
            self._facets = facets(self.project, self.training and self.training[1])
        return self._facets

    def set_training(self, training: tuple[str, frozenset[str]] | None) -> None:
        self.training, self._facets = training, None
        self.changed.emit()

    def set_filter(self, **fields: object) -> None:
        self.filter = replace(self.filter, **fields)
        self.filter_changed.emit()

    def show_rows(self, wanted: RowFilter) -> None:
        self.filter = wanted
        self.filter_changed.emit()
        self.table_requested.emit()

    def narrowed(self, but: str = "") -> Sequence[CaseRow]:
        """The rows that pass the filter, apart from its group and from the facet `but`."""
        rows = self.rows
        for title, bucket in self.filter.buckets.items():
            if title != but and (facet := self.facets.get(title)):
                rows = [row for row in rows if facet.bucket_of(row) == bucket]
        return list(filter(self.filter.test.keeps, rows)) if self.filter.test else rows

    def shares(self, index: int) -> dict[int, float]:
        """By the key of each scored gold mention of a document, the share of the runs that get it right."""
        runs = self._runs()
        rows = document_rows(self.project, runs, index, self._selection.matching)
        return {row.item.key: row.right / row.scored for row in rows if row.is_gold and row.scored}

    def _shown(self) -> list[Standing]:
        shown = (each for each in self._leaderboard.table.standings if each.run in self._selection.runs)
        return [each for each in shown if each.entry.role is not Role.ORACLE]

    def _runs(self) -> list[Run]:
        """In the project's order, which edits do not change."""
        if self._leaderboard.is_pending:
            return [run for run in self.table.runs if run in self._selection.runs] or self._selection.runs
        shown = {each.run for each in self._shown()}
        return [run for run in self.project.runs if run in shown]

    def _start_over(self) -> None:
        self.table, self.standings = CaseTable(self.project, (), self._selection.matching), []
        self.rows, self.is_complete, self._facets = [], False, None
        self.filter = replace(self.filter, test=None)
        self._work.start(iter(()))
        self.changed.emit()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.EDITED:
            self.table.forget(event.items)
            self.is_complete, self._facets = False, None
            self._work.start(iter(()))  # The leaderboard says when the runs are rescored.
        elif event.kind is ProjectEvent.Kind.RUNS_CHANGED:
            self._start_over()

    def _follow_view(self) -> None:
        if (
            self._selection.workspace is not Workspace.COMPARE
            or self._leaderboard.is_pending
            or self._selection.is_loading
        ):
            self._work.start(iter(()))
            return
        runs, standings, matching = self._runs(), self._shown(), self._selection.matching
        if (runs, matching) != (self.table.runs, self.table.matching):
            self._start_over()
            self.table = CaseTable(self.project, runs, matching)
        if standings != self.standings or not self.is_complete:
            self.standings, self.is_complete = standings, False
            self._work.start(self._catch_up(), _CALM_MILLISECONDS * bool(self.rows))

    def _catch_up(self) -> Iterator[None]:
        due = time.monotonic() + _FIRST_ROWS_SECONDS
        for _ in self.table.catch_up() if self.table.runs else ():
            if time.monotonic() > due and self.table.waiting < len(self.table.by_document):
                self._publish()
                due = time.monotonic() + _MORE_ROWS_SECONDS
            yield
        self.is_complete = True
        self._publish()

    def _publish(self) -> None:
        self.rows = self.table.rows(self.standings[0].totals.documents) if self.standings else []
        self.changed.emit()
