"""One answer to a suspect's question: a button with its key and its votes."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from ...widgets import theme
from ...widgets.painted_list import draw_key, draw_left

_PADDING, _BAR, _MOST_LINES = 7, 70, 3
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class ChoiceButton(QPushButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self._key, self.title, self.votes, self._share, self._colour = key, "", "", 0.0, ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_choice(self, title: str, votes: str, share: float, colour: str, tip: str) -> None:
        self.title, self.votes, self._share, self._colour = " ".join(title.split()), votes, share, colour
        self.setAccessibleName(f"{title} {votes}".strip())
        self.setToolTip(theme.plain_tooltip(f"{title}\n{tip}".strip()))
        self.updateGeometry()
        self.update()

    def _title_font(self) -> QFont:
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def _title_area(self, width: int) -> QRect:
        metrics, room = QFontMetrics(self._title_font()), width - 3 * _PADDING - self.fontMetrics().height()
        height = metrics.boundingRect(QRect(0, 0, room, 0), _WRAPPED, self.title).height()
        return QRect(_PADDING, 5, room, min(height, _MOST_LINES * metrics.lineSpacing()))

    def heightForWidth(self, arg__1: int) -> int:
        return self._title_area(arg__1).height() + 11 + self.fontMetrics().height() * bool(self.votes)

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.width()))

    def paintEvent(self, arg__1: QPaintEvent) -> None:
        super().paintEvent(arg__1)
        colours, area, line = theme.current(), self._title_area(self.width()), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._key:
                draw_key(painter, QRect(self.width() - _PADDING - line, 5, line, line), self._key)
            below = QRect(_PADDING, area.bottom() + 2, self.width() - 2 * _PADDING, line)
            if self.votes and self._share:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self._colour))
                painter.drawRoundedRect(
                    QRectF(below.left(), below.center().y() - 2, max(6, _BAR * self._share), 6), 3, 3
                )
                below.setLeft(below.left() + int(max(6, _BAR * self._share)) + 6)
            draw_left(painter, below, self.votes, colours.muted)
            painter.setFont(self._title_font())
            painter.setPen(QColor(colours.ink if self.isEnabled() else colours.muted))
            painter.drawText(area, _WRAPPED, self.title)
