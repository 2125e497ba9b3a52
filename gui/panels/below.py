"""The panels below the text: which of them a project has, and the table that the one on show would export."""

from functools import partial

from ...core.project.desk_keeping import DeskKeeping
from ...core.reports.case_rows import case_header
from ...core.reports.tables import rows_text, table_text
from ..board import Board
from ..case_list import CaseList
from ..editing.editor import Editor
from .agreement import AgreementPanel
from .cases import CasesPanel
from .clusters import ClustersPanel
from .history import HistoryPanel
from .mappings.curve import CurvePanel
from .mappings.simulation import SimulationPanel
from .plots import PlotsPanel
from .plots.saving import PlotSaving
from .problems import ProblemsPanel
from .review import HEADER as REVIEW_HEADER
from .review import ReviewPanel
from .scores import ScoresPanel
from .significance import SignificancePanel
from .table_export import Render, TableExport
from .tabs import PanelTabs

_ROWS_AROUND_SCORES = 6
"""The tabs, two rows of headings, a scroll bar and a line of notes."""


class PanelsBelow(PanelTabs):
    def __init__(
        self, editor: Editor, board: Board, keeping: DeskKeeping, case_list: CaseList, has_mappings: bool
    ) -> None:
        super().__init__(editor, self._rows_to_show)
        selection, actions, project = editor.selection, editor.actions, editor.project
        self._board, self._project = board, project
        self._table_export = TableExport(editor, self._shown_table)
        self.scores = ScoresPanel(board, editor)
        self.cases = CasesPanel(selection, case_list, actions)
        self.significance = SignificancePanel(board, selection)
        self.plots = PlotsPanel(board, editor)
        self.simulation = SimulationPanel(editor) if has_mappings else None
        self.curve = CurvePanel(editor) if has_mappings else None
        self._plot_saving = PlotSaving(editor, list(filter(None, (self.plots, self.curve, self.simulation))))
        self.clusters = ClustersPanel(selection) if project.task.scores_clusters else None
        self.problems = ProblemsPanel(editor, keeping.desk)
        self.history = HistoryPanel(selection, actions)
        self.review = ReviewPanel(editor, keeping)
        self.agreement = AgreementPanel(editor) if project.task.options.peers else None

        add = self.add
        add("Scores", self.scores, self.scores.controls)
        add("Cases", self.cases, self.cases.controls, lambda: case_list.count if selection.sieve else 0)
        add("Significance", self.significance, self.significance.controls)
        add("Plots", self.plots, self.plots.controls, least_rows=17)
        if self.curve and self.simulation:
            add("Threshold", self.curve, self.curve.controls, least_rows=15)
            add("Simulation", self.simulation, self.simulation.controls, least_rows=17)
        if self.clusters:
            add("Clusters", self.clusters)
        if self.agreement:
            add("Agreement", self.agreement, self.agreement.controls, least_rows=10)
        else:
            actions.allow("adjudicate", "Open the annotators' files first, with Compare annotators")
        add("Review", self.review, self.review.controls, least_rows=8)
        add("Problems", self.problems, self.problems.controls, self.problems.count, least_rows=8)
        add("History", self.history, self.history.controls, lambda: project.log.done)

    def _rows_to_show(self) -> int:
        if self.current is self.scores and not self.scores.model.rows:
            return 3
        rows = min(max(len(self.scores.model.rows), 3), 6 if len(self._board.desk.projects) == 1 else 8)
        return _ROWS_AROUND_SCORES + rows

    def _shown_table(self) -> tuple[str, Render] | None:
        if self.current is self.cases:
            rows = self.cases.all_cells()
            return ("cases", lambda name, _: rows_text(case_header(self._project), rows, name)) if rows else None
        if self.current is self.significance:
            rows = self.significance.shown_rows()
            return ("intervals and tests", lambda name, _: rows_text(*rows, name)) if rows else None
        if self.current is self.review:
            rows = list(map(self.review.cells, range(len(self.review.queue.entries))))
            return ("suspects", lambda name, _: rows_text(REVIEW_HEADER, rows, name)) if rows else None
        if (agreement := self.agreement) and self.current is agreement:
            return "agreement", lambda name, _: rows_text(agreement.titles, agreement.rows, name)
        if plot := self._plot_saving.shown():
            return "plot’s figures", lambda name, _: rows_text(plot.header, plot.rows, name)
        return ("scores", partial(table_text, self._board.table)) if self._board.table.lines else None
