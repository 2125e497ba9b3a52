"""A row per system: the task's figures, and how the edits have moved them."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from ...core.project import Run
from ...core.project.ranking import ranks
from ...core.scoring import Column
from .. import theme
from ..selection import Selection

_Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole


class Slot(Struct, frozen=True):
    column: Column
    is_change: bool = False

    @property
    def title(self) -> str:
        return "Δ edits" if self.is_change else self.column.title


class ScoreModel(QAbstractTableModel):
    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self._selection = selection
        self.set_name = ""
        self.set_names: list[str] = []
        self.sorted_by: Slot | None = None
        self.slots: list[Slot] = []
        self.runs: list[Run] = []
        self.ranks: dict[Run, int] = {}
        self.opening_ranks: dict[Run, int] = {}
        self.refresh()

    def refresh(self) -> None:
        project, matching = self._selection.project, self._selection.matching
        sets = project.task.column_sets(matching, project.runs[0].total) if project.runs else {}
        self.set_names = [name for name, columns in sets.items() if columns]
        self.set_name = self.set_name if self.set_name in self.set_names else next(iter(sets), "")
        slots = [
            Slot(c, is_change) for c in sets.get(self.set_name, ()) for is_change in (False, True)[: 1 + c.is_headline]
        ]
        key = project.task.ranking_key(matching)
        self.ranks, self.opening_ranks = ranks(project.runs, key), ranks(project.runs, key, as_opened=True)
        runs = sorted(project.runs, key=lambda run: self.ranks.get(run, len(project.runs) + 1))
        if (slot := self.sorted_by) and slot in slots:
            runs.sort(key=lambda run: (run.coverage < 1, -(self._value(run, slot) or 0)))
        else:
            self.sorted_by = None
        if (len(slots), len(runs)) == (len(self.slots), len(self.runs)) and runs:
            self.slots, self.runs = slots, runs
            self.dataChanged.emit(self.index(0, 0), self.index(len(runs) - 1, len(slots) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(runs) - 1)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(slots) - 1)
        else:
            self.beginResetModel()
            self.slots, self.runs = slots, runs
            self.endResetModel()

    def is_sorted_by(self, slot: Slot) -> bool:
        key = self._selection.project.task.ranking_key(self._selection.matching)
        return slot == self.sorted_by if self.sorted_by else slot.column.key == key and not slot.is_change

    def movement(self, run: Run) -> int:
        """Places gained since the gold was opened."""
        return self.opening_ranks.get(run, 0) - self.ranks.get(run, 0)

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.runs)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.slots)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if not 0 <= section < len(self.slots if orientation is Qt.Orientation.Horizontal else self.runs):
            return None
        if orientation is Qt.Orientation.Horizontal:
            slot = self.slots[section]
            name = f"{slot.column.group} {slot.title}"
            tip = "The change since the gold was opened." if slot.is_change else slot.column.help
        else:
            run = self.runs[section]
            name, tip = run.name, f"{run.path}\nAnswers {run.answered} of {run.expected} documents."
            tip += " It is not ranked against complete runs." if run.coverage < 1 else ""
        return name if role == _ROLE.DisplayRole else theme.plain_tooltip(tip) if role == _ROLE.ToolTipRole else None

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> Any:
        run, slot = self.runs[index.row()], self.slots[index.column()]
        value, colours = self._value(run, slot), theme.current()
        caveat = run.scores.reason(slot.column.key) or run.scores.approximate.get(slot.column.key, "")
        note = "" if slot.is_change else run.scores.notes.get(slot.column.key, "")
        if role == _ROLE.DisplayRole:
            if value is None or (slot.is_change and not value):
                return "–"
            if slot.is_change:
                return f"{value * 100:+.2f}".replace("-", "−")
            return ("~" if caveat else "*" if note else "") + (
                f"{value * 100:.2f}" if slot.column.is_ratio else f"{value:,}"
            )
        if role == _ROLE.ToolTipRole:
            return theme.plain_tooltip(self.remark(run, slot) or self._history(run, slot.column))
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _ROLE.BackgroundRole and run is self._selection.run:
            return QColor(colours.selected)
        if role == _ROLE.ForegroundRole and (value is None or slot.is_change):
            return QColor(colours.muted if not value else colours.good if value > 0 else colours.bad)
        if role == _ROLE.FontRole and self._is_best(run, slot):
            font = QFont()
            font.setBold(True)
            return font
        return None

    @staticmethod
    def remark(run: Run, slot: Slot) -> str:
        """Why the figure is missing or approximate, or which oddity of the official scorer bears on it."""
        caveat = run.scores.reason(slot.column.key) or run.scores.approximate.get(slot.column.key, "")
        return f"{caveat[:1].upper()}{caveat[1:]}." if caveat else run.scores.notes.get(slot.column.key, "")

    def _is_best(self, run: Run, slot: Slot) -> bool:
        if slot.is_change or not slot.column.is_headline or run not in self.ranks or len(self.ranks) < 2:
            return False
        return 0 < (self._value(run, slot) or 0) == max(self._value(other, slot) or 0 for other in self.ranks)

    @staticmethod
    def _value(run: Run, slot: Slot) -> float | None:
        value = run.scores.figure(slot.column.key)
        if not slot.is_change or value is None:
            return value
        return value - (run.totals().opening_scores.figure(slot.column.key) or 0)

    @staticmethod
    def _history(run: Run, column: Column) -> str:
        now, then = (scores.figure(column.key) for scores in (run.scores, run.totals().opening_scores))
        if now == then or then is None:
            return column.help
        return f"{then * 100:.2f} when the gold was opened" if column.is_ratio else f"{then:,} when the gold was opened"
