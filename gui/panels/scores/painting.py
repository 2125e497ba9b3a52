"""The score table's cells. Qt's own delegate asks the model seven times for each, which is too slow after an edit."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ...widgets import theme
from ..table import Index
from .model import ScoreModel

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class FigurePainter(QStyledItemDelegate):
    def __init__(self, model: ScoreModel, table: QTableView) -> None:
        super().__init__(table)
        self._model, self._table = model, table
        self.prepare()

    def prepare(self) -> None:
        """Once for each paint of the table."""
        self._colours, self._fonts = theme.current(), (self._table.font(), QFont(self._table.font()))
        self._fonts[1].setBold(True)
        self._has_focus = self._table.hasFocus()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, area = self._model.look(index.row(), index.column(), self._colours), option.rect
        if look.ground:
            painter.fillRect(area, QColor(look.ground))
        painter.setFont(self._fonts[look.is_bold])
        painter.setPen(QColor(look.ink))
        painter.drawText(area.adjusted(0, 0, -3, 0), _RIGHT, look.text)
        if self._has_focus and option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(self._colours.neutral))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
