"""Which plot to show. The choices stay when the user goes to another benchmark."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from ....core.reports.plots.kinds import FIGURE, KINDS, STATISTICS, Kind, PlotInput, Scope, usual_choice
from ....core.reports.standings import Standing
from ...commands.registry import CommandRegistry
from ...state.intervals import Intervals
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...state.view_state import PlotChoices
from ...widgets import action_button, fill, narrow_box


class PlotControls(QWidget):
    changed = Signal()

    def __init__(
        self, leaderboard: LeaderboardState, intervals: Intervals, selection: Selection, actions: CommandRegistry
    ) -> None:
        super().__init__()
        self._leaderboard, self._selection = leaderboard, selection
        self._intervals = intervals
        self.kinds = QComboBox()
        self.kinds.addItems([kind.title for kind in KINDS])
        self.kinds.setAccessibleName("Kind of plot")
        self.choice = narrow_box("Plotted", "What the plot shows")
        self.system = narrow_box("System", "The system whose answers are counted")
        self.all_benchmarks = QCheckBox("All benchmarks")
        self.all_benchmarks.setToolTip("All that the score table shows, or only the one in the text")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        for each, stretch in ((self.all_benchmarks, 0), (self.system, 100), (self.kinds, 0), (self.choice, 100)):
            row.addWidget(each, stretch)
        self.save = action_button("Save…", actions["save_plot"])
        actions["save_plot"].enabledChanged.connect(self.save.setEnabled)
        actions["save_plot"].changed.connect(lambda: self.save.setToolTip(actions["save_plot"].toolTip()))
        row.addWidget(self.save)
        self.kinds.activated.connect(lambda place: self._choose(kind=KINDS[place]))
        self.choice.textActivated.connect(
            lambda name: self._choose(names=self._choices.names | {self.kind.title: name})
        )
        self.all_benchmarks.clicked.connect(
            lambda is_on: self._choose(
                covers_all_benchmarks=self._choices.covers_all_benchmarks | {self.kind.title: is_on}
            )
        )
        self.system.activated.connect(lambda place: self._selection.choose_run(self._standings()[place].run))

    @property
    def kind(self) -> Kind:
        return self._choices.kind or (FIGURE if self._leaderboard.table.standings else STATISTICS)

    @property
    def subject(self) -> PlotInput:
        standings = self._standings()
        standing = next((each for each in standings if each.run is self._selection.run), next(iter(standings), None))
        covers_all_benchmarks = self._choices.covers_all_benchmarks.get(
            self.kind.title, self.kind in (FIGURE, STATISTICS)
        )
        return PlotInput(
            self._leaderboard.table,
            self._selection.project,
            standing,
            covers_all_benchmarks,
            lambda column: self._intervals.of(column.key),
        )

    def refresh(self) -> None:
        kind, subject, standings = self.kind, self.subject, self._standings()
        names, name = list(kind.choices(subject.table)), self._choices.names.get(kind.title)
        self.kinds.setCurrentIndex(KINDS.index(kind))
        fill(self.choice, names, name if name in names else usual_choice(kind, subject.table))
        fill(self.system, [each.run.name for each in standings], subject.standing.run.name if subject.standing else "")
        self.system.setVisible(kind.scope is Scope.RUN and bool(standings))
        self.all_benchmarks.setChecked(subject.covers_all_benchmarks)
        self.all_benchmarks.setVisible(kind.scope is Scope.EITHER and len(self._leaderboard.session.projects) > 1)

    @property
    def _choices(self) -> PlotChoices:
        return self._leaderboard.view_state.plots

    def _standings(self) -> list[Standing]:
        return [each for each in self._leaderboard.table.standings if each.project is self._selection.project]

    def _choose(self, **fields: Any) -> None:
        self._leaderboard.view_state.plots = replace(self._choices, **fields)
        self.changed.emit()
