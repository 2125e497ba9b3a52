"""A plain table whose cells are worked out only when they are on screen."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ..widgets.theme import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(self, table: "LazyTable") -> None:
        super().__init__(table)
        self._table = table
        self.count = 0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._table.titles[section] if is_title else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            text = self._table.cells(index.row())[index.column()]
            return text if role == Qt.ItemDataRole.DisplayRole else plain_tooltip(text)
        return self._table.colour(index.row(), index.column()) if role == Qt.ItemDataRole.ForegroundRole else None


class _EndFirst(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        option.textElideMode = Qt.TextElideMode.ElideLeft


class LazyTable(QTableView):
    picked = Signal(int)
    """The user has moved to a row, or clicked it."""
    toggled = Signal(int)
    """The user has pressed Space on a row."""

    def __init__(
        self,
        name: str,
        widths: dict[str, int],
        cells: Callable[[int], Sequence[str]],
        colour: Callable[[int, int], QColor | None],
        ends_at: int | None = None,
    ) -> None:
        """The last column takes the width that is left. In the column `ends_at`, a text's end matters most."""
        super().__init__()
        self.titles, self.cells, self.colour = list(widths), cells, colour
        self._model, self._is_quiet = _Model(self), False
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for column, width in enumerate(widths.values()):
            self.setColumnWidth(column, width)
        if ends_at is not None:
            self.setItemDelegateForColumn(ends_at, _EndFirst(self))
        self.selectionModel().selectionChanged.connect(self._announce)
        self.clicked.connect(self._announce)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A letter that gets here belongs to a disabled command, and the window says why.
        if event.text().isalpha() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.toggled.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def set_count(self, count: int) -> None:
        position = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.count = count
        self._model.endResetModel()
        self.verticalScrollBar().setValue(position)

    def show_row(self, row: int | None) -> None:
        self._is_quiet = True
        self.setCurrentIndex(_ROOT if row is None else self._model.index(row, 0))
        self._is_quiet = False

    def _announce(self) -> None:
        if (rows := self.selectionModel().selectedRows()) and not self._is_quiet:
            self.picked.emit(rows[0].row())
