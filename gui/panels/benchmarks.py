"""Going from one benchmark of a folder to another."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from ...core.text.names import short_names
from ..commands.registry import CommandRegistry
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection


class BenchmarkBox(QComboBox):
    chosen = Signal(object)

    def __init__(self, leaderboard: LeaderboardState, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__(maxVisibleItems=25, minimumContentsLength=10)
        self._projects = leaderboard.session.projects
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Benchmark")
        self.setToolTip(f"The benchmark on show ({actions.key_text('next_benchmark')})")
        names = short_names((project.name for project in self._projects), 32)
        self.addItems([names[project.name] for project in self._projects])
        self.setCurrentIndex(self._projects.index(selection.project))
        self.activated.connect(partial(self._step, 0))
        for word, step in (("next", 1), ("previous", -1)):
            actions.add(f"{word}_benchmark", partial(self._step, step), leaderboard.needs_benchmarks)
        if len(self._projects) == 1:
            self.hide()

    def _step(self, step: int, _: int = 0) -> None:
        self.chosen.emit(self._projects[(self.currentIndex() + step) % len(self._projects)])
