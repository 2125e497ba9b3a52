"""Which plot to show. The choices stay when the user goes to another benchmark."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from ....core.reports.plots.kinds import FIGURE, KINDS, STATISTICS, Kind, Scope, Subject, usual_choice
from ....core.reports.standings import Standing
from ...board import Board
from ...editing.editor import Editor
from ...widgets import action_button, fill, narrow_box

_MEMORY = "plots"


class _Choices(Struct, frozen=True):
    kind: Kind | None = None
    names: dict[str, str] = {}
    """By the kind's title."""
    is_whole_desk: dict[str, bool] = {}


class PlotControls(QWidget):
    changed = Signal()

    def __init__(self, board: Board, editor: Editor) -> None:
        super().__init__()
        self._board, self._selection = board, editor.selection
        self.kinds = QComboBox()
        self.kinds.addItems([kind.title for kind in KINDS])
        self.kinds.setAccessibleName("Kind of plot")
        self.choice = narrow_box("Plotted", "What the plot shows")
        self.system = narrow_box("System", "The system whose answers are counted")
        self.whole_desk = QCheckBox("All benchmarks")
        self.whole_desk.setToolTip("All that the score table shows, or only the one in the text")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        for each, stretch in ((self.whole_desk, 0), (self.system, 100), (self.kinds, 0), (self.choice, 100)):
            row.addWidget(each, stretch)
        self.save = action_button("Save…", editor.actions["save_plot"])
        editor.actions["save_plot"].enabledChanged.connect(self.save.setEnabled)
        editor.actions["save_plot"].changed.connect(lambda: self.save.setToolTip(editor.actions["save_plot"].toolTip()))
        row.addWidget(self.save)
        self.kinds.activated.connect(lambda place: self._choose(kind=KINDS[place]))
        self.choice.textActivated.connect(
            lambda name: self._choose(names=self._choices.names | {self.kind.title: name})
        )
        self.whole_desk.clicked.connect(
            lambda is_on: self._choose(is_whole_desk=self._choices.is_whole_desk | {self.kind.title: is_on})
        )
        self.system.activated.connect(lambda place: self._selection.choose_run(self._standings()[place].run))

    @property
    def kind(self) -> Kind:
        return self._choices.kind or (FIGURE if self._board.table.standings else STATISTICS)

    @property
    def subject(self) -> Subject:
        standings = self._standings()
        standing = next((each for each in standings if each.run is self._selection.run), next(iter(standings), None))
        is_whole_desk = self._choices.is_whole_desk.get(self.kind.title, self.kind in (FIGURE, STATISTICS))
        return Subject(self._board.table, self._selection.project, standing, is_whole_desk)

    def refresh(self) -> None:
        kind, subject, standings = self.kind, self.subject, self._standings()
        names, name = list(kind.choices(subject.table)), self._choices.names.get(kind.title)
        self.kinds.setCurrentIndex(KINDS.index(kind))
        fill(self.choice, names, name if name in names else usual_choice(kind, subject.table))
        fill(self.system, [each.run.name for each in standings], subject.standing.run.name if subject.standing else "")
        self.system.setVisible(kind.scope is Scope.RUN and bool(standings))
        self.whole_desk.setChecked(subject.is_whole_desk)
        self.whole_desk.setVisible(kind.scope is Scope.EITHER and len(self._board.desk.projects) > 1)

    @property
    def _choices(self) -> _Choices:
        return self._board.memory.get(_MEMORY, _Choices())

    def _standings(self) -> list[Standing]:
        return [each for each in self._board.table.standings if each.project is self._selection.project]

    def _choose(self, **fields: Any) -> None:
        self._board.memory[_MEMORY] = replace(self._choices, **fields)
        self.changed.emit()
