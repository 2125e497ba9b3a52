"""The tabbed panels: which of them a project has, and the table that the one on show would export."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal

from ...core.reports.all_cases import as_rows
from ...core.reports.case_rows import case_header
from ...core.reports.tables import rows_text, table_text
from ...core.storage.session_store import SessionStore
from ..commands.context import CommandContext
from ..commands.score_table import ScoreTableCommands
from ..state.case_list import CaseList
from ..state.comparison import Comparison
from ..state.intervals import Intervals
from ..state.leaderboard import LeaderboardState
from ..state.workspace import Workspace
from .plot_saving import PlotSaving
from .problems import ProblemsPanel
from .review import HEADER as REVIEW_HEADER
from .review import ReviewPanel
from .table_export import Render, TableExport
from .tabs import EVERYWHERE, PanelTabs

if TYPE_CHECKING:
    from .agreement import AgreementPanel
    from .cases import CasesPanel
    from .clusters import ClustersPanel
    from .compare.all_systems import AllSystemsPanel
    from .compare.buckets import BucketsPanel
    from .history import HistoryPanel
    from .plots import PlotsPanel
    from .plots.pane import PlotPane
    from .scores import ScoresPanel
    from .significance import SignificancePanel

_ROWS_AROUND_SCORES = 7
"""The tabs, the controls, two rows of headings, a scroll bar and a line of notes."""


class PlotTab(NamedTuple):
    title: str
    panel: "PlotPane"
    least_rows: int


class ProjectTabs(PanelTabs):
    """A panel's module is imported, and the panel built, when it is first shown."""

    slow_tallies_wanted = Signal()
    history_built = Signal(object)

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
        self._comparison, self._intervals, self._case_list, self._actions = comparison, intervals, case_list, actions
        self._plot_saving = PlotSaving(selection, actions)
        ScoreTableCommands(leaderboard, actions)
        comparison.table_requested.connect(lambda: self.show_panel(self.all_systems))
        self.problems = ProblemsPanel(context, store.session)
        self.agreement = self._build_agreement() if project.task.options.peers else None

        add = self.add
        self._all_systems = add("All systems", self._build_all_systems, least_rows=13)
        self.scores_tab = add("Scores", self._build_scores)
        self._cases = add("Cases", self._build_cases, lambda: case_list.count if selection.query else 0)
        self._buckets = add("Buckets", self._build_buckets)
        self._significance = add("Significance", self._build_significance)
        self._plots = add("Plots", self._build_plots, least_rows=17)
        for tab in more_plots:
            self._plot_saving.add(add(tab.title, lambda own=tab.panel: own, least_rows=tab.least_rows).panel)
        self._clusters = (
            add("Clusters", self._build_clusters, workspaces=EVERYWHERE) if project.task.scores_clusters else None
        )
        if agreement := self.agreement:
            _ = add(
                "Agreement", lambda: agreement, least_rows=11, workspaces=(Workspace.REVIEW, Workspace.COMPARE)
            ).panel
        else:
            actions.allow("adjudicate", "Open the annotators' files first, with Compare annotators")
        _ = add("Problems", lambda: self.problems, self.problems.count, least_rows=9, workspaces=EVERYWHERE).panel
        self._history = add("History", self._build_history, lambda: project.log.done, workspaces=EVERYWHERE)

        if len(project.system_paths) < 2 or store.session.folder:
            self.start_at(Workspace.COMPARE, self.scores_tab)

    @property
    def all_systems(self) -> "AllSystemsPanel":
        return self._all_systems.panel

    @property
    def scores(self) -> "ScoresPanel":
        return self.scores_tab.panel

    @property
    def cases(self) -> "CasesPanel":
        return self._cases.panel

    @property
    def buckets(self) -> "BucketsPanel":
        return self._buckets.panel

    @property
    def significance(self) -> "SignificancePanel":
        return self._significance.panel

    @property
    def plots(self) -> "PlotsPanel":
        return self._plots.panel

    @property
    def history(self) -> "HistoryPanel":
        return self._history.panel

    @property
    def clusters(self) -> "ClustersPanel | None":
        return self._clusters and self._clusters.panel

    def selected_edit(self) -> int | None:
        return self._history.built.selected_place() if self._history.built else None

    def _build_all_systems(self) -> "AllSystemsPanel":
        from .compare.all_systems import AllSystemsPanel

        return AllSystemsPanel(self._comparison, self._selection, self._actions)

    def _build_scores(self) -> "ScoresPanel":
        from .scores import ScoresPanel

        return ScoresPanel(self._leaderboard, self._selection, self._actions)

    def _build_cases(self) -> "CasesPanel":
        from .cases import CasesPanel

        return CasesPanel(self._selection, self._case_list, self._actions)

    def _build_buckets(self) -> "BucketsPanel":
        from .compare.buckets import BucketsPanel

        return BucketsPanel(self._comparison, self._selection, self._actions)

    def _build_significance(self) -> "SignificancePanel":
        from .significance import SignificancePanel

        return SignificancePanel(self._leaderboard, self._selection)

    def _build_plots(self) -> "PlotsPanel":
        from .plots import PlotsPanel

        panel = PlotsPanel(self._leaderboard, self._intervals, self._selection, self._actions)
        panel.slow_tallies_wanted.connect(self.slow_tallies_wanted)
        self._plot_saving.add(panel)
        return panel

    def _build_clusters(self) -> "ClustersPanel":
        from .clusters import ClustersPanel

        return ClustersPanel(self._selection)

    def _build_agreement(self) -> "AgreementPanel":
        from .agreement import AgreementPanel

        return AgreementPanel(self._selection, self._actions, self._leaderboard)

    def _build_history(self) -> "HistoryPanel":
        from .history import HistoryPanel

        panel = HistoryPanel(self._selection, self._actions)
        self.history_built.emit(panel)
        return panel

    def _rows_to_show(self) -> int:
        if self._selection.workspace is not Workspace.COMPARE:
            return 10
        projects = self._leaderboard.session.projects
        rows = min(max(sum(len(each.runs) + (len(projects) > 1) for each in projects), 3), 12)
        return _ROWS_AROUND_SCORES + rows

    def _shown_table(self) -> tuple[str, Render] | None:
        if self.current and self.current is self._all_systems.built:
            table, shown = self._comparison.table, self.all_systems.grid.cases.rows
            is_ready = shown and self._comparison.is_complete
            return (
                ("table of all systems", lambda name, _: rows_text(*as_rows(table, shown), name)) if is_ready else None
            )
        if self.current and self.current is self._buckets.built:
            rows = self.buckets.shown_rows()
            return ("buckets", lambda name, _: rows_text(*rows, name)) if rows else None
        if self.current and self.current is self._cases.built:
            rows = self.cases.all_cells()
            return ("cases", lambda name, _: rows_text(case_header(self._project), rows, name)) if rows else None
        if self.current and self.current is self._significance.built:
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
