"""What a user who errs now and then would make of the system's alignment."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSpinBox, QWidget

from ....core.reports.plots.alignment_simulation import Trial, simulation_plot, trial_of
from ....core.reports.plots.plot import Plot
from ...commands.registry import CommandRegistry
from ...panels.plots.pane import PlotPane
from ...state.jobs import Job
from ...state.selection import Selection
from ...widgets import action_button, fill, narrow_box

_CALM_MILLISECONDS = 200
"""A burst of edits starts one job."""


class SimulationPanel(PlotPane):
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._selection = selection = selection
        self._trial: Trial | None = None
        self._job: Job | None = None
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MILLISECONDS)
        self.all_pairs = QCheckBox("All pairs")
        self.all_pairs.setToolTip("All pairs of ontologies that the system answers, or only the one on show")
        self.all_pairs.setChecked(True)
        self.system = narrow_box("System", "The system whose alignment is validated")
        self.seed = QSpinBox(prefix="Seed ", maximum=9999)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Seed")
        self.seed.setToolTip("Another seed gives users who make other errors")
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        for each in (self.all_pairs, self.system, self.seed, action_button("Save…", actions["save_plot"])):
            row.addWidget(each, 100 if each is self.system else 0)
        self.all_pairs.setVisible(len(selection.project.gold.documents) > 1)
        self.system.activated.connect(lambda place: selection.choose_run(selection.runs[place]))
        self._calm.timeout.connect(self._start)
        changes = (selection.project_changed, selection.view_changed, selection.document_changed)
        for signal in (*changes, self.all_pairs.toggled, self.seed.valueChanged):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        if not (self.isVisible() and self.chart):
            return
        selection, run = self._selection, self._selection.run
        fill(self.system, [each.name for each in selection.runs], run.name if run else "")
        only = None if self.all_pairs.isChecked() else selection.document_index
        trial = run and trial_of(selection.project, run, only, self.seed.value())
        if trial is None:
            self._stop()
            self._trial = None
            self._show(Plot("", note="Add a system, or choose one, to see what validating its alignment would gain."))
        elif trial != self._trial:
            self._stop()
            self._trial, self.is_current = trial, False
            self._show_progress("", 0)
            self._calm.start(_CALM_MILLISECONDS if self.plot else 0)
        self.shown_plot_changed.emit()

    def _stop(self) -> None:
        self._calm.stop()
        if self._job:
            self._job.cancel()
        self._job, self._trial = None, self._trial if self.is_current else None

    def _start(self) -> None:
        if trial := self._trial:
            self._job = Job(lambda job: simulation_plot(trial, lambda done: job.report("", done)), self)
            self._job.progressed.connect(self._show_progress)
            self._job.succeeded.connect(self._show)
            self._job.failed.connect(lambda error: self._show(Plot("", note=f"The simulation failed: {error}")))
            self._job.start()

    def _show_progress(self, _: str, done: float) -> None:
        text = f"Simulating… {done:.0%}"
        self.message.setText(text)
        self.caption.set_text(f"Out of date. {text}" if self.plot and self.plot.marks else "")
