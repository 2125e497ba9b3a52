"""The key under the text. A click on a type hides or shows it."""

from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ..canvas import legend
from ..canvas.metrics import Metrics
from ..canvas.view import Canvas
from ..widgets.theme import plain_tooltip

_ORIGIN = QPointF(22, 4)
_MOST_ROWS = 2
_DOCUMENTS_IN_VIEW = 10


class Legend(QWidget):
    type_clicked = Signal(str)
    more_clicked = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._metrics = canvas, Metrics(1)
        self._entries: list[legend.Entry] = []
        self._more: legend.Entry | None = None
        self.placed: list[tuple[legend.Entry, QRectF]] = []
        self.setAccessibleName("Legend")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        sheet, index = self._canvas.sheet, self._canvas.selection.document_index
        nearby = range(len(sheet.selection.project.gold.documents))[max(0, index - 1) : index + _DOCUMENTS_IN_VIEW]
        self._entries = legend.entries(sheet, nearby if sheet.options.continuous else [index])
        self.setAccessibleDescription("; ".join(f"{entry.text}: {entry.help}" for entry in self._entries))
        self._arrange()

    def _arrange(self) -> None:
        """Types that do not fit give way to an entry that opens the list of all."""
        shown, width = list(self._entries), max(100, self.width() - 2 * _ORIGIN.x())
        placed, self._more = legend.arrange(shown, self._metrics, width), None
        while placed and placed[-1][1].top() >= _MOST_ROWS * placed[-1][1].height() and shown[-1].type is not None:
            last = shown.pop()
            self._more = legend.Entry("more…", "List all types", last.ink, is_underlined=False, is_highlighted=False)
            placed = legend.arrange([*shown, self._more], self._metrics, width)
            if not shown:
                break
        self.placed = [(entry, rect.translated(_ORIGIN)) for entry, rect in placed]
        self.setFixedHeight(ceil(self.placed[-1][1].bottom()) + 2 if placed else 30)
        self.update()

    def _entry_at(self, point: QPointF) -> legend.Entry | None:
        return next((entry for entry, rect in self.placed if rect.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        pens = self._canvas.sheet.pens
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, pens.theme.line)
            legend.paint(painter, self.placed, self._metrics, pens.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        entry = self._entry_at(event.position())
        is_button = entry is not None and (entry.type is not None or entry is self._more)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_button else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        entry = self._entry_at(event.position())
        if entry and entry.type is not None:
            self.type_clicked.emit(entry.type)
        elif entry and entry is self._more:
            self.more_clicked.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            entry = self._entry_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), plain_tooltip(entry.help if entry else ""), self)
            return True
        return super().event(event)
