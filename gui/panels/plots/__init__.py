"""Plots of the score table's rows."""

from collections.abc import Iterator

from PySide6.QtCore import Signal

from ....core.project import ProjectEvent
from ....core.reports.plots.kinds import FIGURE, Plotter, needs_slow_tallies
from ....core.reports.plots.plot import Mark
from ...commands.registry import CommandRegistry
from ...state.intervals import Intervals
from ...state.jobs import SlicedWork
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from .controls import PlotControls
from .pane import PlotPane

_CALM_MILLISECONDS = 60
"""An edit shows in the text before the plot is made anew."""


class PlotsPanel(PlotPane):
    slow_tallies_wanted = Signal()

    def __init__(
        self, leaderboard: LeaderboardState, intervals: Intervals, selection: Selection, actions: CommandRegistry
    ) -> None:
        super().__init__()
        self._leaderboard, self._actions = leaderboard, actions
        self._plotter, self._work = Plotter(), SlicedWork(self)
        self.controls = self._choices = PlotControls(leaderboard, intervals, selection, actions)
        self.picked.connect(self._open)
        self.controls.changed.connect(self._refresh)
        leaderboard.changed.connect(self._refresh_soon)
        intervals.changed.connect(lambda: self._choices.kind is FIGURE and self._refresh())
        selection.view_changed.connect(self._refresh_soon)
        selection.project_changed.connect(self._on_project_changed)

    def _stop(self) -> None:
        self._work.start(iter(()))

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.NAMES_CHANGED:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        self._refresh(_CALM_MILLISECONDS)

    def _refresh(self, delay_ms: int = 0) -> None:
        self.is_current = False
        if self.isVisible():
            self._choices.refresh()
            self.shown_plot_changed.emit()
            if self.chart:
                self._work.start(self._draw(), delay_ms)

    def _draw(self) -> Iterator[None]:
        kind, name, subject = self._choices.kind, self._choices.choice.currentText(), self._choices.subject
        if needs_slow_tallies(kind, subject.table, name):
            self.slow_tallies_wanted.emit()
        self._show((yield from self._plotter.plot(kind, name, subject)))

    def _open(self, mark: Mark) -> None:
        if mark.query is None:
            self._actions.status_message.emit("This figure does not count mentions, so it has no cases.")
        elif mark.run is None or mark.run in mark.project.runs:
            self._leaderboard.show_cases(mark.project, mark.run, mark.query)
