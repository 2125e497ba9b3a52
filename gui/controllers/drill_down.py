"""From a cell of the table, or a mark of a plot, to its cases in the text."""

from PySide6.QtCore import QObject, Signal

from ...core.project import Project, Run
from ...core.project.case_query import CaseQuery
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..state.case_list import CaseList
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection


class DrillDownController(QObject):
    benchmark_requested = Signal(object, object, object, bool)
    """As Board.cases_requested, for a benchmark that is not the one on show."""
    list_requested = Signal()
    text_requested = Signal()

    def __init__(
        self, leaderboard: LeaderboardState, selection: Selection, actions: CommandRegistry, cases: CaseList
    ) -> None:
        super().__init__(actions.page)
        self._leaderboard, self._selection, self._cases, self._actions = leaderboard, selection, cases, actions
        self._awaited: CaseQuery | None = None
        actions.add("clear_cell", lambda: self._selection.set_query(None))
        leaderboard.cases_requested.connect(self._show)
        leaderboard.changed.connect(self._keep_documents)
        cases.changed.connect(self._arrive)

    def _show(self, project: Project, run: Run | None, query: CaseQuery | None, in_list: bool) -> None:
        if project is not self._selection.project:
            self.benchmark_requested.emit(project, run, query, in_list)
            return
        self._selection.set_query(query, run)
        if in_list:
            self.list_requested.emit()
            self.text_requested.emit()
        self._awaited = query
        self._arrive()

    def _arrive(self) -> None:
        """Goes to the nearest case once all are known, unless the user is on one already."""
        selection, query = self._selection, self._awaited
        if query is None or query is not selection.query or not self._cases.is_complete:
            return
        self._awaited, listed = None, self._cases.by_document
        onwards = sorted(listed, key=lambda index: (index < selection.document_index, index))
        if (index := next((index for index in onwards if listed[index]), None)) is None:
            self._actions.status_message.emit(f"{query.title}: no cases.")
            return
        if (selection.any_case, selection.run) not in listed[selection.document_index]:
            cases = [case for case, _ in listed[index]]
            selection.go_to_case(index, next(filter(selection.filter(selection.run).is_error, cases), cases[0]))
        key = self._actions.key_text("next_error")
        self._actions.status_message.emit(
            f"{query.title}: {plural(self._cases.count, 'case')}. {key} goes to the next."
        )

    def _keep_documents(self) -> None:
        """A chosen cell counts other documents once "common documents only" or the shown systems change."""
        query, run = self._selection.query, self._selection.run
        if query and query.column:
            standing = next((each for each in self._leaderboard.table.standings if each.run is run), None)
            if standing and standing.totals.documents != query.documents:
                self._selection.set_query(CaseQuery.of_column(query.column, standing.totals.documents))
