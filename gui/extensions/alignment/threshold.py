"""The least confidence of the systems' mappings that are scored."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from ....core.project import Project
from ....core.tasks.alignment import THRESHOLD
from ...state.selection import Selection
from ...widgets import label

_STEPS = 100


def set_threshold(project: Project, threshold: float) -> None:
    if (threshold or None) != project.task.options[THRESHOLD]:
        project.set_options(project.task.options.changed(threshold=threshold or None))


class ThresholdSlider(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._project = selection.project
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_STEPS)
        self.slider.setFixedWidth(110)
        self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider.setAccessibleName("Confidence threshold")
        self.setToolTip("Systems’ mappings of less confidence are not scored. The Threshold panel has the curve.")
        self.value = label(role="muted")
        self.value.setMinimumWidth(self.fontMetrics().horizontalAdvance("Confidence ≥ 0.00"))
        # A drag sends more values than can be scored, so only the last one of each burst is.
        self._pending = QTimer(self, singleShot=True, interval=0)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.value)
        row.addWidget(self.slider)
        self.slider.valueChanged.connect(lambda: self._pending.start())
        self._pending.timeout.connect(lambda: set_threshold(self._project, self.slider.value() / _STEPS))
        selection.view_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        threshold = self._project.task.options[THRESHOLD] or 0
        self.setEnabled(bool(self._project.runs))
        self.value.setText(f"Confidence ≥ {threshold:{'.2f' if threshold == round(threshold, 2) else '.4g'}}")
        self.slider.blockSignals(True)
        self.slider.setValue(round(threshold * _STEPS))
        self.slider.blockSignals(False)
