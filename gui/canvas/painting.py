"""Paints rows, on the screen or into a file."""

from bisect import bisect_left
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ...core.model import Fragment, Span
from ...core.scoring.cases import Verdict
from . import strokes
from .document_layout import DocumentLayout
from .emphasis import Emphasis
from .label_painting import FADED, LabelPainter
from .layout import underline_y
from .pens import translucent
from .scene import Mark, Scene, touches
from .shapes import Drawing, Row
from .shaping import Line
from .strokes import pen

_SELECTED = "#4d8dff"
_FOUND = "#ffd21f"


def handles(line: Line, span: Iterable[Fragment]) -> list[tuple[int, bool, float]]:
    """The ends of fragments that are on the line: the fragment's number, whether it is its end, and x."""
    found = []
    for number, (start, end) in enumerate(span):
        if line.start <= start < line.stop:
            found.append((number, False, line.edges(start)[0]))
        if line.start < end <= line.stop and start < end:
            found.append((number, True, line.edges(end - 1)[1]))
    return found


class RowPainter:
    def __init__(self, painter: QPainter, sheet: DocumentLayout, emphasis: Emphasis) -> None:
        self._painter, self._sheet, self._emphasis = painter, sheet, emphasis
        self._metrics, self._pens = sheet.metrics, sheet.pens
        self._labels = LabelPainter(painter, sheet.metrics, sheet.pens, emphasis)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, row: Row, top: float) -> None:
        painter = self._painter
        for column in range(len(self._sheet.runs)):
            painter.save()
            painter.translate(self._sheet.left(column), top + row.above)
            if row.line:
                self._line(row.line, row.drawings[column], min(row.height, self._metrics.band))
            else:
                self._heading(row)
            painter.restore()

    def divide(self, top: float, bottom: float) -> None:
        if len(self._sheet.runs) > 1:
            self._painter.fillRect(QRectF(self._sheet.column_width, top, 1, bottom - top), self._pens.theme.line)

    def _heading(self, row: Row) -> None:
        painter, metrics, width = self._painter, self._metrics, self._sheet.text_width
        is_current = row.index == self._emphasis.index
        title = metrics.title(row.heading, width)
        painter.setFont(metrics.heading)
        painter.setPen(QColor(self._pens.theme.accent) if is_current else self._pens.muted)
        painter.drawText(QRectF(0, 0, width, metrics.band), strokes.LEFT, title)
        painter.fillRect(QRectF(0, metrics.band, width, 1), self._pens.theme.line)
        painter.setFont(metrics.small)
        painter.setPen(self._pens.muted)
        painter.drawText(QRectF(0, metrics.band + 2, width, metrics.band), strokes.LEFT, row.remark)

    def _line(self, line: Line, drawing: Drawing, height: float) -> None:
        painter, scene = self._painter, drawing.scene
        self._other_layers(line, scene)
        self._marks(drawing)
        self._ranges(line, scene, height)
        painter.setPen(self._pens.text)
        line.draw(painter, self._metrics.baseline)
        if scope := scene.document.scope:
            self._dim(line, scope)
        self._labels.paint(drawing)
        self._rings(line, drawing)
        caret = self._emphasis.caret
        if scene.index == self._emphasis.index and caret is not None and line.start <= caret < line.stop:
            painter.fillRect(QRectF(round(line.edges(caret)[0]) - 0.5, 1, 1.5, height - 2), self._pens.text)

    def _other_layers(self, line: Line, scene: Scene) -> None:
        """A faint bracket above the words, where no mark of the layer in view is drawn."""
        painter, drop = self._painter, 3 * self._metrics.unit
        painter.setPen(pen(translucent(self._pens.muted, 0.55)))
        for start, end in scene.faint(line.start, line.stop):
            for left, right in line.intervals(start, end):
                painter.drawLines(
                    [QLineF(left, 0.5, right, 0.5), QLineF(left, 0.5, left, drop), QLineF(right, 0.5, right, drop)]
                )

    def _fade(self, scene: Scene, mark: Mark) -> None:
        self._painter.setOpacity(FADED if self._emphasis.is_faded(scene, mark) else 1)

    def _marks(self, drawing: Drawing) -> None:
        painter, metrics, scene = self._painter, self._metrics, drawing.scene
        for piece in drawing.pieces:
            mark = piece.mark
            self._fade(scene, mark)
            is_lit = self._emphasis.hovered.has(scene, mark)
            for left, right in piece.intervals:
                rect = QRectF(left - 1, 0, right - left + 2, metrics.band)
                y = underline_y(piece.level, metrics)
                if mark.suggestion:
                    painter.setPen(pen(mark.ink.stroke, max(1, round(2 * metrics.unit)), (1, 1)))
                    painter.drawLine(QLineF(left + 0.5, y, right - 0.5, y))
                elif mark.is_gold:
                    if scene.options.shares:
                        strokes.highlight(painter, rect, mark.ink, Verdict.CORRECT, metrics.unit)
                    strokes.underline(painter, left + 0.5, right - 0.5, y, mark.ink, mark.case.look, metrics.unit)
                else:
                    strokes.highlight(painter, rect, mark.ink, mark.case.look, metrics.unit)
                if is_lit:
                    strokes.box(painter, rect, 3 * metrics.unit, mark.ink.wash, pen(mark.ink.stroke))
            if mark.breaks_schema and not scene.options.labels:
                strokes.warning(painter, QPointF(piece.right, 2 * metrics.unit), self._pens.theme, metrics.unit)
        for join in drawing.joins:
            self._fade(scene, join.mark)
            is_lit = any(group.has(scene, join.mark) for group in (self._emphasis.hovered, self._emphasis.focused))
            painter.setPen(pen(join.mark.ink.stroke, 2, (1.5, 1.5)) if is_lit else pen(join.mark.ink.stroke, 1, (3, 3)))
            y = int(join.y) + (0 if is_lit else 0.5)
            painter.drawLine(QLineF(join.left, y, join.right, y))
        painter.setOpacity(1)

    def _ranges(self, line: Line, scene: Scene, height: float) -> None:
        emphasis = self._emphasis
        found = emphasis.found.get(scene.index, ())
        first = bisect_left(found, line.start, key=lambda fragment: fragment[1])
        last = bisect_left(found, line.stop, key=lambda fragment: fragment[0])
        ranges = [(fragment, _FOUND, 0.3 if self._pens.theme.is_dark else 0.5) for fragment in found[first:last]]
        if scene.index == emphasis.index:
            ranges += [(fragment, _SELECTED, 0.35) for fragment in (emphasis.focus.text, *emphasis.preview) if fragment]
            ranges += [(emphasis.extra_text, "#b36bff", 0.35)] if emphasis.extra_text else []
        for fragment, colour, alpha in ranges:
            if touches(fragment, line.start, line.stop):
                for left, right in line.intervals(*fragment):
                    rect = QRectF(left, 0, max(3, right - left), height)
                    self._painter.fillRect(rect, translucent(QColor(colour), alpha))

    def _dim(self, line: Line, scope: Fragment) -> None:
        """A veil and not a text colour, which would break the shaping of a word that the scope cuts."""
        for start, end in ((line.start, scope[0]), (scope[1], line.end)):
            if max(start, line.start) < min(end, line.end):
                for left, right in line.intervals(start, end):
                    veil = QRectF(left, 0, right - left, self._metrics.band)
                    self._painter.fillRect(veil, translucent(self._pens.paper, 0.55))

    def _rings(self, line: Line, drawing: Drawing) -> None:
        painter, metrics, emphasis = self._painter, self._metrics, self._emphasis
        if drawing.scene.index != emphasis.index or emphasis.focus.link is not None:
            return
        span = emphasis.preview
        for piece in drawing.pieces:
            if emphasis.focused.has(drawing.scene, piece.mark) and not emphasis.preview:
                bottom = underline_y(piece.level, metrics) + 2.5 if piece.mark.is_gold else metrics.band + 0.5
                for left, right in piece.intervals:
                    ring = QRectF(left - 1.5, -0.5, right - left + 3, bottom + 0.5)
                    strokes.box(painter, ring, 4 * metrics.unit, None, pen(self._pens.text, 1.2))
                span = piece.mark.fragments if piece.mark.is_gold else ()
        self._grips(line, span)

    def _grips(self, line: Line, span: Span) -> None:
        """At the lower corners, where they hide no letter."""
        painter, metrics = self._painter, self._metrics
        radius = 3.5 * metrics.unit
        for _, is_end, x in handles(line, span):
            x += 1.5 if is_end != line.is_right_to_left else -1.5
            painter.setPen(pen(self._pens.text, 1.2))
            if self._emphasis.preview:
                painter.drawLine(QLineF(x, 0, x, metrics.band))
            painter.setBrush(self._pens.paper)
            painter.drawEllipse(QPointF(x, metrics.band + metrics.unit), radius, radius)
