"""A plot with its caption and legend. pyqtgraph is loaded when the pane is first shown."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ....core.reports.plots.plot import Plot
from ...state.jobs import Job
from ...widgets import ElidedLabel, label
from .legend import Legend

if TYPE_CHECKING:
    from .chart import Chart


class PlotPane(QWidget):
    controls: QWidget
    shown_plot_changed = Signal()
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.chart: Chart | None = None
        self.is_current = False
        self._is_loading = False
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

    def shown_plot(self) -> Plot | None:
        return self.plot if self.isVisible() and self.is_current and self.plot and self.plot.marks else None

    def showEvent(self, event: QShowEvent) -> None:
        if self.chart is None and not self._is_loading:
            self._is_loading = True
            job = Job(lambda _: import_module(".chart", __package__), self)
            job.succeeded.connect(self._add_chart)
            job.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        self.shown_plot_changed.emit()

    def _add_chart(self, module: ModuleType) -> None:
        self.chart = chart = module.Chart()
        chart.hide()
        self._row.insertWidget(0, chart, 1)
        self.setFocusProxy(chart.view)
        chart.view.picked.connect(self.picked)
        self.legend.emphasised.connect(chart.view.emphasise)
        self._refresh()

    def _refresh(self) -> None:
        """Starts to make the plot, if the pane shows and has its chart."""
        raise NotImplementedError

    def _stop(self) -> None:
        raise NotImplementedError

    def _show(self, plot: Plot) -> None:
        assert self.chart
        self.plot, has_marks = plot, bool(plot.marks)
        self.caption.set_text(f"  {plot.note}" if has_marks else "", lead=plot.title)
        self.message.setText(plot.note)
        self.message.setVisible(not has_marks)
        self.chart.setVisible(has_marks)
        self.legend.show_key(plot)
        if has_marks:
            self.chart.view.show_plot(plot, self.legend.chosen)
        self.is_current = True
        self.shown_plot_changed.emit()
