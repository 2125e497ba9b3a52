"""What to test and how. The choices stay when the user goes to another benchmark."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QSpinBox,
    QWidget,
)

from ....core.project import Project
from ....core.reports.significance import MOST_SAMPLES, Question, Settings, figures
from ....core.reports.significance_words import level
from ...state.leaderboard import LeaderboardState
from ...state.view_state import SignificanceChoices
from ...widgets import button, fill, label, narrow_box

_ALPHAS = (0.1, 0.05, 0.01)
_SAMPLES = (None, 1_000, 10_000, 100_000, MOST_SAMPLES)
_METHOD = (
    "An interval shows how the figure varies when as many documents are drawn again from these, with replacement. "
    "A test asks how often the gap between two systems is as wide when they swap their answers in random documents. "
    "Holm's correction allows for the number of pairs. “Cannot be told apart” does not mean “equal”."
)


class SignificanceControls(QWidget):
    changed = Signal()

    def __init__(self, leaderboard: LeaderboardState, project: Project) -> None:
        super().__init__()
        self._leaderboard, self._project = leaderboard, project
        self.figure = narrow_box("Figure", "The figure that the intervals and tests are about")
        self.rows = QComboBox()
        self.rows.addItems(["Systems", "Pairs"])
        self.rows.setAccessibleName("Rows")
        self.rows.setToolTip("A row for each system, or for each pair of systems")
        self.common = QCheckBox("Common only")
        self.common.setToolTip("Score and test all systems on the documents that all of them answer")
        self.method = button("Method…", self._choose_method)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.addStretch()
        for each in (self.common, self.figure, self.rows, self.method):
            self.row.addWidget(each, 100 if each is self.figure else 0)
        self.figure.textActivated.connect(self._choose_figure)
        self.rows.activated.connect(lambda place: self._choose(by_pair=bool(place)))
        self.common.clicked.connect(lambda is_on: leaderboard.set_view(common_only=is_on))

    @property
    def choices(self) -> SignificanceChoices:
        return self._leaderboard.view_state.significance

    def refresh(self, question: Question) -> None:
        fill(self.figure, list(figures(self._project, self._leaderboard.table.matching)), question.figure_name)
        self.rows.setCurrentIndex(self.choices.by_pair)
        self.common.setChecked(self._leaderboard.view.common_only)
        self.common.setVisible(any(each.run.coverage < 1 for each in question.entrants))

    def _choose(self, **fields: Any) -> None:
        self._leaderboard.view_state.significance = replace(self.choices, **fields)
        self.changed.emit()

    def _choose_figure(self, name: str) -> None:
        """Choosing the figure that ranks goes back to following the matching."""
        table = self._leaderboard.table
        self._choose(figure="" if figures(self._project, table.matching)[name].key == table.ranking_key else name)

    def _choose_method(self) -> None:
        dialog = MethodDialog(self.choices.settings, self)
        dialog.accepted.connect(lambda: self._choose(settings=dialog.settings))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class MethodDialog(QDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Intervals and tests")
        self.confidence, self.samples, self.seed = QComboBox(), QComboBox(), QSpinBox(maximum=2**31 - 1)
        self.confidence.addItems([f"{level(alpha)} (α = {alpha})" for alpha in _ALPHAS])
        self.confidence.setCurrentIndex(_ALPHAS.index(settings.alpha))
        self.samples.addItems([f"{each:,}" if each else "As many as the pairs need" for each in _SAMPLES])
        self.samples.setCurrentIndex(_SAMPLES.index(settings.samples))
        self.seed.setValue(settings.seed)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(label(_METHOD, "muted", wraps=True))
        form.addRow("&Confidence", self.confidence)
        form.addRow("&Samples", self.samples)
        form.addRow("S&eed", self.seed)
        form.addRow(buttons)
        self.resize(440, form.heightForWidth(440))

    @property
    def settings(self) -> Settings:
        alpha, samples = _ALPHAS[self.confidence.currentIndex()], _SAMPLES[self.samples.currentIndex()]
        return Settings(alpha, self.seed.value(), samples)
