"""The precision-recall curves over all thresholds."""

from collections.abc import Iterator

from ....core.reports.plots.plot import Mark
from ....core.reports.plots.thresholds import threshold_plot
from ...background import SlicedWork
from ...editing.editor import Editor
from ...widgets import action_button
from ..plots.pane import PlotPane
from .threshold import set_threshold

_CALM_MILLISECONDS = 40


class CurvePanel(PlotPane):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._selection = editor.selection
        self._work = SlicedWork(self)
        self._thresholds: dict[Mark, float] = {}
        self.controls = action_button("Save…", editor.actions["save_plot"])
        self.picked.connect(lambda mark: set_threshold(editor.project, self._thresholds[mark]))
        editor.selection.project_changed.connect(self._refresh)
        editor.selection.view_changed.connect(self._refresh)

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
