"""A list whose rows are painted by a function, and worked out only when they are on screen."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from . import theme

_Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextSingleLine
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextSingleLine


class _Model(QAbstractListModel):
    def __init__(self, parent: QObject, describe: Callable[[int], Sequence[str]]) -> None:
        super().__init__(parent)
        self.count, self._describe = 0, describe

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._describe(index.row())[0]
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            text = "\n".join(filter(None, self._describe(index.row())))
            return theme.plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None


class _Rows(QStyledItemDelegate):
    def __init__(self, parent: QObject, paint_row: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(parent)
        self._paint_row = paint_row

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(QColor(theme.current().selected))
            painter.drawRoundedRect(option.rect, 4, 4)
        self._paint_row(painter, option.rect.adjusted(6, 0, -6, 0), index.row())
        painter.restore()


class PaintedList(QListView):
    """`describe` gives a row's name, and then the other lines of its tooltip."""

    picked = Signal(int)
    """The user has clicked a row, or pressed Space on it."""
    moved = Signal(int)
    """The user has made a row the current one."""

    def __init__(
        self,
        name: str,
        count: Callable[[], int],
        paint_row: Callable[[QPainter, QRect, int], None],
        describe: Callable[[int], Sequence[str]],
    ) -> None:
        super().__init__(uniformItemSizes=True)
        # Qt can paint between a change of the rows and `refresh`, as it does when a progress bar moves.
        self._model = _Model(self, lambda row: describe(row) if row < count() else [""])
        self._count, self._is_quiet = count, False
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setModel(self._model)
        self.setItemDelegate(
            _Rows(self, lambda painter, area, row: paint_row(painter, area, row) if row < count() else None)
        )
        self.clicked.connect(lambda index: self.picked.emit(index.row()))
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def row_height(self) -> int:
        return self.fontMetrics().height() + 6

    def refresh(self) -> None:
        if (count := self._count()) != self._model.count:
            position = self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.count = count
            self._model.endResetModel()
            self.verticalScrollBar().setValue(position)
        self.viewport().update()

    def show_row(self, row: int | None) -> None:
        self._is_quiet = True
        self.setCurrentIndex(QModelIndex() if row is None else self._model.index(row))
        self._is_quiet = False

    def _announce(self) -> None:
        if (rows := self.selectionModel().selectedRows()) and not self._is_quiet:
            self.moved.emit(rows[0].row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.picked.emit(self.currentIndex().row())
        elif event.text().isalnum():  # It belongs to a disabled command, and the window says why.
            event.ignore()
        else:
            super().keyPressEvent(event)


def draw_right(painter: QPainter, area: QRect, text: str, colour: str | QColor, width: int = 0) -> None:
    """Draws at the right end of the area, and takes that room from it."""
    painter.setPen(QColor(colour))
    painter.drawText(area, RIGHT, text)
    area.setRight(area.right() - max(width, painter.fontMetrics().horizontalAdvance(text)) - 6)


def draw_left(painter: QPainter, area: QRect, text: str, colour: str | QColor, width: int = 0) -> None:
    """Draws at the left end of the area, shortened to fit, and takes that room from it."""
    # Ids tend to differ at their ends, and titles at their starts.
    elision = Qt.TextElideMode.ElideRight if " " in text else Qt.TextElideMode.ElideMiddle
    shown = painter.fontMetrics().elidedText(text, elision, area.width())
    painter.setPen(QColor(colour))
    painter.drawText(area, LEFT, shown)
    area.setLeft(area.left() + max(width, painter.fontMetrics().horizontalAdvance(shown)) + 6)


def draw_key(painter: QPainter, area: QRect, key: str) -> None:
    colours = theme.current()
    painter.setBrush(QColor(colours.paper))
    painter.setPen(QColor(colours.line))
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    painter.setPen(QColor(colours.muted))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, key)
