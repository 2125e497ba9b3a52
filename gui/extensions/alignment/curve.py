"""The precision-recall curves over all thresholds."""

from collections.abc import Iterator

from ....core.reports.plots.alignment_thresholds import threshold_plot
from ....core.reports.plots.plot import Mark
from ...commands.registry import CommandRegistry
from ...panels.plots.pane import PlotPane
from ...state.jobs import SlicedWork
from ...state.selection import Selection
from ...widgets import action_button
from .threshold import set_threshold

_CALM_MILLISECONDS = 40


class CurvePanel(PlotPane):
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._selection = selection
        self._work = SlicedWork(self)
        self._thresholds: dict[Mark, float] = {}
        self.controls = action_button("Save…", actions["save_plot"])
        self.picked.connect(lambda mark: set_threshold(selection.project, self._thresholds[mark]))
        selection.project_changed.connect(self._refresh)
        selection.view_changed.connect(self._refresh)

    def _stop(self) -> None:
        self._work.start(iter(()))

    def _refresh(self) -> None:
        self.is_current = False
        if self.isVisible() and self.chart:
            self.shown_plot_changed.emit()
            self._work.start(self._draw(), _CALM_MILLISECONDS)

    def _draw(self) -> Iterator[None]:
        plot, self._thresholds = yield from threshold_plot(self._selection.project, self._selection.run)
        self._show(plot)
