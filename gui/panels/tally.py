"""One answer in the inspector, with the number of systems that give it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from ..widgets import RowButton, theme

_BAR = 56


class TallyButton(RowButton):
    def __init__(self, answer: str, names: list[str], share: float, colour: QColor) -> None:
        super().__init__(answer, str(len(names)), "row", colour)
        self._share, self._ink = share, colour
        self.reserved = _BAR + 8
        self.setToolTip(theme.plain_tooltip("\n".join((answer, *names))))

    def paintEvent(self, arg__1: QPaintEvent) -> None:
        super().paintEvent(arg__1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._ink)
            left = self.width() - _BAR - self.fontMetrics().horizontalAdvance("00") - 8
            painter.drawRoundedRect(QRectF(left, self.height() / 2 - 3, max(4, _BAR * self._share), 6), 3, 3)
