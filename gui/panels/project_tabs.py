"""The tabbed panels: which of them a project has, and the table that the one on show would export."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...core.reports.all_cases import as_rows
from ...core.reports.case_rows import case_header
from ...core.reports.tables import rows_text, table_text
from ...core.storage.session_store import SessionStore
from ..commands.context import CommandContext
from ..state.case_list import CaseList
from ..state.comparison import Comparison
from ..state.intervals import Intervals
from ..state.leaderboard import LeaderboardState
from ..state.workspace import Workspace
from .agreement import AgreementPanel
from .cases import CasesPanel
from .clusters import ClustersPanel
from .compare.all_systems import AllSystemsPanel
from .compare.buckets import BucketsPanel
from .history import HistoryPanel
from .plots import PlotsPanel
from .plots.pane import PlotPane
from .plots.saving import PlotSaving
from .problems import ProblemsPanel
from .review import HEADER as REVIEW_HEADER
from .review import ReviewPanel
from .scores import ScoresPanel
from .significance import SignificancePanel
from .table_export import Render, TableExport
from .tabs import EVERYWHERE, PanelTabs

_ROWS_AROUND_SCORES = 7
"""The tabs, the controls, two rows of headings, a scroll bar and a line of notes."""


class PlotTab(NamedTuple):
    title: str
    panel: PlotPane
    least_rows: int


class ProjectTabs(PanelTabs):
    def __init__(
        self,
        context: CommandContext,
        leaderboard: LeaderboardState,
        store: SessionStore,
        case_list: CaseList,
        more_plots: Sequence[PlotTab],
        review: ReviewPanel,
        comparison: Comparison,
        intervals: Intervals,
    ) -> None:
        selection, actions, project = context.selection, context.actions, context.project
        super().__init__(selection, actions, self._rows_to_show)
        self._leaderboard, self._project, self._review = leaderboard, project, review
        self._table_export = TableExport(selection, actions, self._shown_table)
        self._comparison = comparison
        self.all_systems = AllSystemsPanel(comparison, selection, actions)
        self.buckets = BucketsPanel(comparison, selection, actions)
        comparison.table_requested.connect(lambda: self.show_panel(self.all_systems))
        self.scores = ScoresPanel(leaderboard, selection, actions)
        self.cases = CasesPanel(selection, case_list, actions)
        self.significance = SignificancePanel(leaderboard, selection)
        self.plots = PlotsPanel(leaderboard, intervals, selection, actions)
        self._plot_saving = PlotSaving(selection, actions, [self.plots, *(tab.panel for tab in more_plots)])
        self.clusters = ClustersPanel(selection) if project.task.scores_clusters else None
        self.problems = ProblemsPanel(context, store.session)
        self.history = HistoryPanel(selection, actions)
        self.agreement = AgreementPanel(selection, actions, leaderboard) if project.task.options.peers else None

        add = self.add
        add("All systems", self.all_systems, self.all_systems.controls, least_rows=13)
        add("Scores", self.scores, self.scores.controls)
        add("Cases", self.cases, self.cases.controls, lambda: case_list.count if selection.query else 0)
        add("Buckets", self.buckets, self.buckets.controls)
        add("Significance", self.significance, self.significance.controls)
        add("Plots", self.plots, self.plots.controls, least_rows=17)
        for tab in more_plots:
            add(tab.title, tab.panel, tab.panel.controls, least_rows=tab.least_rows)
        if self.clusters:
            add("Clusters", self.clusters, workspaces=EVERYWHERE)
        if self.agreement:
            add(
                "Agreement",
                self.agreement,
                self.agreement.controls,
                least_rows=11,
                workspaces=(Workspace.REVIEW, Workspace.COMPARE),
            )
        else:
            actions.allow("adjudicate", "Open the annotators' files first, with Compare annotators")
        add("Problems", self.problems, self.problems.controls, self.problems.count, least_rows=9, workspaces=EVERYWHERE)
        add("History", self.history, self.history.controls, lambda: project.log.done, workspaces=EVERYWHERE)

        if len(project.system_paths) < 2 or store.session.folder:
            self.start_at(Workspace.COMPARE, self.scores)

    def _rows_to_show(self) -> int:
        if self._selection.workspace is not Workspace.COMPARE:
            return 10
        rows = min(max(len(self.scores.model.rows), 3), 12)
        return _ROWS_AROUND_SCORES + rows

    def _shown_table(self) -> tuple[str, Render] | None:
        if self.current is self.all_systems:
            table, shown = self._comparison.table, self.all_systems.grid.cases.rows
            is_ready = shown and self._comparison.is_complete
            return (
                ("table of all systems", lambda name, _: rows_text(*as_rows(table, shown), name)) if is_ready else None
            )
        if self.current is self.buckets:
            rows = self.buckets.shown_rows()
            return ("buckets", lambda name, _: rows_text(*rows, name)) if rows else None
        if self.current is self.cases:
            rows = self.cases.all_cells()
            return ("cases", lambda name, _: rows_text(case_header(self._project), rows, name)) if rows else None
        if self.current is self.significance:
            rows = self.significance.shown_rows()
            return ("intervals and tests", lambda name, _: rows_text(*rows, name)) if rows else None
        if self.current is None and self._selection.workspace is Workspace.REVIEW:
            rows = list(map(self._review.cells, range(len(self._review.queue.entries))))
            return ("suspects", lambda name, _: rows_text(REVIEW_HEADER, rows, name)) if rows else None
        if (agreement := self.agreement) and self.current is agreement:
            return "agreement", lambda name, _: rows_text(agreement.titles, agreement.rows, name)
        if plot := self._plot_saving.shown():
            return "plot’s figures", lambda name, _: rows_text(plot.header, plot.rows, name)
        return ("scores", partial(table_text, self._leaderboard.table)) if self._leaderboard.table.lines else None
