"""Plots of the score table's rows."""

from collections.abc import Iterator

from PySide6.QtCore import Signal

from ....core.project import Notice
from ....core.reports.plots.kinds import Plotter, needs_slow_tallies
from ....core.reports.plots.plot import Mark
from ...background import SlicedWork
from ...board import Board
from ...editing.editor import Editor
from .controls import PlotControls
from .pane import PlotPane

_CALM_MILLISECONDS = 60
"""An edit shows in the text before the plot is made anew."""


class PlotsPanel(PlotPane):
    slow_tallies_wanted = Signal()

    def __init__(self, board: Board, editor: Editor) -> None:
        super().__init__()
        self._board, self._editor = board, editor
        self._plotter, self._work = Plotter(), SlicedWork(self)
        self.controls = PlotControls(board, editor)
        self.picked.connect(self._open)
        self.controls.changed.connect(self._refresh)
        board.changed.connect(self._refresh_soon)
        editor.selection.view_changed.connect(self._refresh_soon)
        editor.selection.project_changed.connect(self._follow)

    def _stop(self) -> None:
        self._work.start(iter(()))

    def _follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.NAMES_CHANGED:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        self._refresh(_CALM_MILLISECONDS)

    def _refresh(self, delay_ms: int = 0) -> None:
        self.is_current = False
        if self.isVisible():
            self.controls.refresh()
            self.shown_plot_changed.emit()
            if self.chart:
                self._work.start(self._draw(), delay_ms)

    def _draw(self) -> Iterator[None]:
        kind, name, subject = self.controls.kind, self.controls.choice.currentText(), self.controls.subject
        if needs_slow_tallies(kind, subject.table, name):
            self.slow_tallies_wanted.emit()
        self._show((yield from self._plotter.plot(kind, name, subject)))

    def _open(self, mark: Mark) -> None:
        if mark.sieve is None:
            self._editor.said.emit("This figure does not count mentions, so it has no cases.")
        elif mark.run is None or mark.run in mark.project.runs:
            self._board.show_cases(mark.project, mark.run, mark.sieve)
