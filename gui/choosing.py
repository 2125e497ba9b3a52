"""From a cell of the table, or a mark of a plot, to its cases in the text."""

from PySide6.QtCore import QObject, Signal

from ..core.model.problems import counted
from ..core.project import Project, Run
from ..core.project.sieve import Sieve
from .board import Board
from .case_list import CaseList
from .editing.editor import Editor


class Choosing(QObject):
    benchmark_requested = Signal(object, object, object, bool)
    """As Board.cases_requested, for a benchmark that is not the one on show."""
    list_requested = Signal()
    text_requested = Signal()

    def __init__(self, board: Board, editor: Editor, cases: CaseList) -> None:
        super().__init__(editor)
        self._board, self._editor, self._selection, self._cases = board, editor, editor.selection, cases
        self._awaited: Sieve | None = None
        editor.command("clear_cell", lambda: self._selection.set_sieve(None))
        board.cases_requested.connect(self._show)
        board.changed.connect(self._keep_documents)
        cases.changed.connect(self._arrive)

    def _show(self, project: Project, run: Run | None, sieve: Sieve | None, in_list: bool) -> None:
        if project is not self._selection.project:
            self.benchmark_requested.emit(project, run, sieve, in_list)
            return
        self._selection.set_sieve(sieve, run)
        if in_list:
            self.list_requested.emit()
            self.text_requested.emit()
        self._awaited = sieve
        self._arrive()

    def _arrive(self) -> None:
        """Goes to the nearest case once all are known, unless the user is on one already."""
        selection, sieve = self._selection, self._awaited
        if sieve is None or sieve is not selection.sieve or not self._cases.is_complete:
            return
        self._awaited, listed = None, self._cases.by_document
        onwards = sorted(listed, key=lambda index: (index < selection.index, index))
        if (index := next((index for index in onwards if listed[index]), None)) is None:
            self._editor.said.emit(f"{sieve.title}: no cases.")
            return
        if (selection.any_case, selection.run) not in listed[selection.index]:
            cases = [case for case, _ in listed[index]]
            selection.go_to_case(index, next(filter(selection.filter(selection.run).is_error, cases), cases[0]))
        key = self._editor.actions.key_text("next_error")
        self._editor.said.emit(f"{sieve.title}: {counted(self._cases.count, 'case')}. {key} goes to the next.")

    def _keep_documents(self) -> None:
        """A chosen cell counts other documents once "common documents only" or the shown systems change."""
        sieve, run = self._selection.sieve, self._selection.run
        if sieve and sieve.column:
            standing = next((each for each in self._board.table.standings if each.run is run), None)
            if standing and standing.totals.documents != sieve.documents:
                self._selection.set_sieve(Sieve.of_column(sieve.column, standing.totals.documents))
