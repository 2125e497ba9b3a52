"""A read-only table of text rows, for the history and the problems."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from .. import theme

_Index = QModelIndex | QPersistentModelIndex


class Row(Struct, frozen=True):
    cells: tuple[str, ...]
    value: Any
    colour: str = "ink"
    """The name of a colour of the theme."""


class Rows(QAbstractTableModel):
    def __init__(self, headers: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self._headers = headers
        self.rows: Sequence[Row] = ()

    def fill(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            self._headers[section]
            if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(row.cells[index.column()].split())
        if role == Qt.ItemDataRole.ToolTipRole:
            return theme.plain_tooltip(row.cells[index.column()])
        return QColor(getattr(theme.current(), row.colour)) if role == Qt.ItemDataRole.ForegroundRole else None


class Table(QTableView):
    def __init__(self, name: str, widths: dict[str, int]) -> None:
        """The last column takes the room that is left."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.rows = Rows(list(widths), self)
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in enumerate(widths.values()):
            self.setColumnWidth(column, width)

    def current_value(self) -> Any:
        index = self.currentIndex()
        return self.rows.rows[index.row()].value if index.isValid() else None
