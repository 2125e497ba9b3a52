"""Places in their context, each with a tick box and what it would become."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from ...core.editing.bulk import Place
from ...core.model.spans import extent
from ...core.project import Project
from ..widgets import theme

_Index = QModelIndex | QPersistentModelIndex
_HEADERS = ("Document", "Before", "Text", "After", "Now", "Becomes")
_CONTEXT = 60


class Concordance(QAbstractTableModel):
    def __init__(self, project: Project, parent: QWidget) -> None:
        super().__init__(parent)
        self._project = project
        self.places: list[Place] = []
        self.ticked: set[int] = set()
        self._field = "type"
        self._value: str | None = None
        self._outcome = ""

    def fill(self, places: list[Place], field: str, value: str | None, outcome: str) -> None:
        """A value of None stands for deleting. The ticks stay if the places do."""
        self.beginResetModel()
        if places != self.places:
            self.ticked = {row for row, place in enumerate(places) if not place.overlaps_another}
        self.places, self._field, self._value, self._outcome = places, field, value, outcome
        self.endResetModel()

    def tick_all(self, is_ticked: bool) -> None:
        self.ticked = set(range(len(self.places))) if is_ticked else set()
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.places) - 1, len(_HEADERS) - 1))

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.places)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            _HEADERS[section]
            if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.NoItemFlags if index.column() else Qt.ItemFlag.ItemIsUserCheckable)

    def setData(self, index: _Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.ticked ^= {index.row()}
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), len(_HEADERS) - 1))
        return True

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(self._cells(row)[column].split())
        if role == Qt.ItemDataRole.CheckStateRole and column == 0:
            return Qt.CheckState.Checked if row in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.TextAlignmentRole and column == 1:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Qt.ItemDataRole.FontRole and column == 2:
            font = QFont()
            font.setBold(True)
            return font
        if role == Qt.ItemDataRole.ForegroundRole and column == 5:
            return QColor(theme.current().accent if self.changes(row) else theme.current().muted)
        return None

    def _label(self, place: Place) -> str:
        if place.mention is None:
            return "inside another mention" if place.overlaps_another else "not marked"
        if self._field == "type":
            return self._project.task.type_name(place.mention.type)
        return self._project.entity_name(place.mention)

    def changes(self, row: int) -> bool:
        mention = self.places[row].mention
        if self._value is None:
            return row in self.ticked and mention is not None
        return row in self.ticked and (mention is None or getattr(mention, self._field) != self._value)

    def _cells(self, row: int) -> tuple[str, ...]:
        place = self.places[row]
        document = self._project.gold.documents[place.index]
        (start, end), text = extent(place.span), document.text or ""
        covered = document.text_of(place.mention) if place.mention else text[start:end]
        outcome = self._outcome if self.changes(row) else "unchanged"
        return (
            document.label,
            text[max(0, start - _CONTEXT) : start],
            covered,
            text[end : end + _CONTEXT],
            self._label(place),
            outcome,
        )


class _ElidedAtStart(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


def concordance_table(model: Concordance) -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    table.setTabKeyNavigation(False)
    table.setAccessibleName("Concordance")
    table.setModel(model)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 6)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setItemDelegateForColumn(1, _ElidedAtStart(table))
    for column, width in ((0, 150), (2, 120), (4, 170), (5, 170)):
        table.setColumnWidth(column, width)
    for column in (1, 3):
        table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
    return table
