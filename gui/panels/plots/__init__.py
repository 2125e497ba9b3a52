"""Plots of the score table's rows. pyqtgraph is loaded when the panel is first shown."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ....core.project import Notice
from ....core.reports.plots.kinds import Plotter, needs_slow_tallies
from ....core.reports.plots.plot import Mark, Plot
from ...background import Job, SlicedWork
from ...board import Board
from ...editing.editor import Editor
from ...widgets import ElidedLabel, label
from .controls import PlotControls
from .legend import Legend
from .saving import PlotSaving

if TYPE_CHECKING:
    from .chart import Chart

_CALM_MILLISECONDS = 60
"""An edit shows in the text before the plot is made anew."""


class PlotsPanel(QWidget):
    slow_tallies_wanted = Signal()

    def __init__(self, board: Board, editor: Editor) -> None:
        super().__init__()
        self._board, self._editor = board, editor
        self.plot: Plot | None = None
        self.chart: Chart | None = None
        self.is_current = False
        self._is_loading = False
        self._plotter, self._work = Plotter(), SlicedWork(self)
        self._saving = PlotSaving(editor, self.shown_plot)
        self.controls = PlotControls(board, editor)
        self.caption, self.legend = ElidedLabel("Plot"), Legend()
        self.message = label("Drawing…", "muted", wraps=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._row = QHBoxLayout()
        self._row.addWidget(self.message, 1)
        self._row.addWidget(self.legend)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 0, 2, 0)
        layout.setSpacing(0)
        layout.addWidget(self.caption)
        layout.addLayout(self._row, 1)
        self.controls.changed.connect(self._refresh)
        board.changed.connect(self._refresh_soon)
        editor.selection.view_changed.connect(self._refresh_soon)
        editor.selection.project_changed.connect(self._follow)

    def shown_plot(self) -> Plot | None:
        return self.plot if self.isVisible() and self.is_current and self.plot and self.plot.marks else None

    def showEvent(self, event: QShowEvent) -> None:
        if self.chart is None and not self._is_loading:
            self._is_loading = True
            job = Job(lambda _: import_module(".chart", __name__), self)
            job.succeeded.connect(self._add_chart)
            job.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._work.start(iter(()))
        self._saving.refresh()

    def _add_chart(self, module: ModuleType) -> None:
        self.chart = chart = module.Chart()
        chart.hide()
        self._row.insertWidget(0, chart, 1)
        self.setFocusProxy(chart.view)
        chart.view.picked.connect(self._open)
        self.legend.emphasised.connect(chart.view.emphasise)
        self._refresh()

    def _follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.NAMES_CHANGED:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        self._refresh(_CALM_MILLISECONDS)

    def _refresh(self, delay_ms: int = 0) -> None:
        self.is_current = False
        if self.isVisible():
            self.controls.refresh()
            self._saving.refresh()
            if self.chart:
                self._work.start(self._draw(self.chart), delay_ms)

    def _draw(self, chart: "Chart") -> Iterator[None]:
        kind, name, subject = self.controls.kind, self.controls.choice.currentText(), self.controls.subject
        if needs_slow_tallies(kind, subject.table, name):
            self.slow_tallies_wanted.emit()
        self.plot = plot = yield from self._plotter.plot(kind, name, subject)
        has_marks = bool(plot.marks)
        self.caption.set_text(f"  {plot.note}" if has_marks else "", lead=plot.title)
        self.message.setText(plot.note)
        self.message.setVisible(not has_marks)
        chart.setVisible(has_marks)
        self.legend.show_series(plot.legend)
        if has_marks:
            chart.view.show_plot(plot, self.legend.chosen)
        self.is_current = True
        self._saving.refresh()

    def _open(self, mark: Mark) -> None:
        if mark.sieve is None:
            self._editor.said.emit("This figure does not count mentions, so it has no cases.")
        elif mark.run is None or mark.run in mark.project.runs:
            self._board.show_cases(mark.project, mark.run, mark.sieve)
