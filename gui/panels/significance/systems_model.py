"""A row for each system: its figure, its interval, and a column for each rival."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from ....core.reports import significance_words as words
from ....core.reports.significance import Estimate, Pair, Significance
from ....core.text.wording import plural
from ...widgets import theme
from ..table import Index

RANK, NAME, FIGURE, INTERVAL, BAR, RIVALS = range(6)
_ROOT = QModelIndex()
_Role, _Side = Qt.ItemDataRole, Qt.AlignmentFlag
_KEY = "▲ the row's system is better, ▼ it is worse, ≈ they cannot be told apart"


class SystemsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Significance | None = None
        self.estimates: list[Estimate] = []
        self.rivals = 0
        self.is_roomy = True
        """Whether the rivals' columns have room for names and differences."""
        self.is_stale = False
        self.marked: tuple[int, int] | None = None

    def set_result(self, result: Significance | None) -> None:
        self.beginResetModel()
        self.result, self.estimates = result, result.estimates if result else []
        self.rivals = sum(each.entrant.is_tested for each in self.estimates) if result and result.pairs else 0
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.estimates)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() or not self.result else RIVALS + self.rivals + 1

    def rival_in(self, column: int) -> int | None:
        return column - RIVALS if 0 <= column - RIVALS < self.rivals else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if self.result is None or orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        question = self.result.question
        if (place := self.rival_in(section)) is not None:
            compared_run = self.estimates[place]
            title = f"vs {compared_run.entrant.name}" if self.is_roomy else str(compared_run.rank)
            tip = f"Against {compared_run.entrant.name}\n{_KEY}"
        else:
            title, tip = {
                RANK: ("#", "The rank by this figure"),
                NAME: ("System", ""),
                FIGURE: (question.column.title, f"{question.figure_name}\n{question.column.help}"),
                INTERVAL: (f"{words.level(question.settings.alpha)} interval", words.method(self.result)),
                BAR: ("", "Two systems whose intervals overlap may still differ: the test is paired."),
            }.get(section, ("In words", ""))
        return {_Role.DisplayRole: title, _Role.ToolTipRole: theme.plain_tooltip(tip)}.get(_Role(role))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if (result := self.result) is None:
            return None
        row, column, compared_run = index.row(), index.column(), self.rival_in(index.column())
        pair = None if compared_run is None else result.pair(row, compared_run)
        if role == _Role.DisplayRole:
            return self._text(result, row, column) if compared_run is None else self._pair_text(row, pair)
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            tip = f"{words.verdict(result, pair)}\n{words.evidence(result, pair)}" if pair else ""
            tip = self._tip(result, row, column) if compared_run is None else tip
            return theme.plain_tooltip(tip) if role == _Role.ToolTipRole else tip
        if role == _Role.ForegroundRole:
            return self.colour(row, pair)
        if role == _Role.BackgroundRole and compared_run is not None:
            colours = theme.current()
            if (row, compared_run) == self.marked:
                return QColor(colours.selected)
            return QColor(colours.window) if row == compared_run else None
        return self._alignment(column) if role == _Role.TextAlignmentRole else None

    def colour(self, row: int, pair: Pair | None = None) -> QColor:
        colours, entrant = theme.current(), self.estimates[row].entrant
        if self.is_stale or not entrant.is_tested:
            return QColor(colours.muted)
        if pair and pair.is_significant:
            return QColor(colours.good if pair.ahead is entrant else colours.bad)
        return QColor(colours.ink)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        if column == INTERVAL or self.rival_in(column) is not None:
            return _Side.AlignCenter
        return _Side.AlignVCenter | (_Side.AlignRight if column in (RANK, FIGURE) else _Side.AlignLeft)

    def _text(self, result: Significance, row: int, column: int) -> str:
        each = self.estimates[row]
        if column >= RIVALS:
            return words.summary(result, row)
        return (str(each.rank or "–"), each.entrant.name, each.entrant.text, words.interval_text(each.interval), "")[
            column
        ]

    def _pair_text(self, row: int, pair: Pair | None) -> str:
        if pair is None:
            return ""
        is_ahead = pair.ahead is self.estimates[row].entrant
        glyph = "≈" if not pair.is_significant else "▲" if is_ahead else "▼"
        return f"{glyph} {words.points(pair.difference if is_ahead else -pair.difference)}" if self.is_roomy else glyph

    def _tip(self, result: Significance, row: int, column: int) -> str:
        each = self.estimates[row]
        if column in (INTERVAL, BAR) and each.entrant.value is not None:
            return f"{words.interval_text(each.interval)}, from {plural(each.documents, 'document')} that bear on it"
        if column == FIGURE:
            return each.entrant.remark
        return f"{each.entrant.name}\n{words.summary(result, row)}".strip()
