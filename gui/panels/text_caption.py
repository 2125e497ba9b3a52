"""The line above the text that says what is drawn."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QWidget

from ...core.model.problems import counted
from ...core.project import Run
from .. import theme
from ..canvas.captions import one_line
from ..canvas.error_strip import WIDTH
from ..canvas.options import Layer
from ..canvas.view import Canvas
from ..selection import Show


class ElidedLabel(QLabel):
    """Plain text that gives way instead of widening the window. The tooltip has all of it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._lead, self._is_warning = "", False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAccessibleDescription(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_text(self, text: str, is_warning: bool = False, lead: str = "") -> None:
        """The lead comes first, in bold."""
        self._lead, self._is_warning = lead, is_warning
        self.setText(lead + text)
        self.setToolTip(theme.plain_tooltip(lead + text))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rect = theme.current(), self.contentsRect()
        rest = self.text().removeprefix(self._lead)
        with QPainter(self) as painter:
            for text, is_lead in ((self._lead, True), (rest, False)):
                font = self.font()
                font.setBold(is_lead)
                painter.setFont(font)
                painter.setPen(QColor(colours.ink if is_lead else colours.bad if self._is_warning else colours.muted))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
                painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
                rect.setLeft(rect.left() + painter.fontMetrics().horizontalAdvance(shown))


class Caption(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.columns = [ElidedLabel("What the text shows"), ElidedLabel("What the right column shows")]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 5, WIDTH + canvas.verticalScrollBar().sizeHint().width(), 3)
        layout.setSpacing(0)
        for label in self.columns:
            layout.addWidget(label, 1)

    def refresh(self) -> None:
        sheet = self._canvas.sheet
        self.columns[1].setVisible(len(sheet.runs) > 1)
        for label, run in zip(self.columns, sheet.runs, strict=False):
            label.setContentsMargins(sheet.metrics.margin, 0, 6, 0)
            remarks = [*self._remarks(run), *self._hidden()]
            label.set_text("".join(f"  ·  {remark}" for remark in remarks), lead=one_line(run.name) if run else "Gold")

    def _remarks(self, run: Run | None) -> list[str]:
        selection = self._canvas.selection
        if run is None:
            return [counted(len(selection.document.mentions), "mention"), "add a system to compare it with"]
        remarks = [selection.project.task.matchings[selection.matching]]
        if run.answers[selection.index] is None:
            remarks.insert(0, "did not answer this document")
        if selection.show is not Show.ALL:
            remarks.append(f"all but {selection.show.value.lower()} faded")
        return remarks

    def _hidden(self) -> list[str]:
        """Whatever is left out must say so, or the gold would seem to lack it."""
        options = self._canvas.sheet.options
        hidden = [str(layer) for layer in Layer if not options.shows(layer) and layer is not Layer.UNUSED]
        hidden += [counted(len(options.hidden_types), "type")] if options.hidden_types else []
        return [f"hidden: {', '.join(hidden)}"] if hidden else []
