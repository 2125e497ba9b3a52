"""Paints the labels and arcs of one line."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from . import strokes
from .emphasis import Emphasis
from .metrics import Metrics
from .pens import Pens, translucent
from .scene import Scene
from .shapes import Curve, Drawing, Label
from .strokes import CENTRED, pen

FADED = 0.3


class LabelPainter:
    def __init__(self, painter: QPainter, metrics: Metrics, pens: Pens, emphasis: Emphasis) -> None:
        self._painter, self._metrics, self._pens, self._emphasis = painter, metrics, pens, emphasis

    def paint(self, drawing: Drawing) -> None:
        """Lines first, so that they pass behind all words."""
        if not drawing.labels:
            return
        painter, scene, emphasis = self._painter, drawing.scene, self._emphasis
        labels = [(label, FADED if emphasis.is_faded(scene, label.piece.mark) else 1) for label in drawing.labels]
        faded = {(label.piece.mark.is_gold, label.piece.mark.mention.key) for label, opacity in labels if opacity < 1}
        curves = []
        for curve in drawing.curves:
            arc = curve.arc
            is_lit = emphasis.hovered.has_arc(scene, arc) or emphasis.focused.has_arc(scene, arc)
            is_faded = not is_lit and any((arc.is_gold, key) in faded for key in arc.link.members)
            curves.append((curve, is_lit, FADED if is_faded else 1))
        for label, opacity in labels:
            painter.setOpacity(opacity)
            self._bracket(label)
        for curve, is_lit, opacity in curves:
            painter.setOpacity(opacity)
            colour = self._pens.text if is_lit else curve.arc.ink.colour
            strokes.arc(painter, curve, colour, 1.8 if is_lit else 1, self._metrics.unit)
        for label, opacity in labels:
            self._label(scene, label, opacity)
        painter.setFont(self._metrics.small)
        for curve, is_lit, opacity in curves:
            self._role(scene, curve, is_lit, opacity)
        painter.setOpacity(1)

    def _bracket(self, label: Label) -> None:
        """Ties a label that stands away from the text to its words, and shows how far they reach."""
        piece, rect, metrics = label.piece, label.rect, self._metrics
        inwards = 1 if piece.mark.is_gold else -1
        if not label.level:
            if not piece.home[0] <= rect.center().x() <= piece.home[1]:
                self._pointer(label, inwards)
            return
        text_edge = 0 if piece.mark.is_gold else metrics.band
        self._painter.setPen(pen(translucent(piece.mark.ink.stroke, 0.7)))
        left, right = round(piece.left) + 0.5, round(piece.right) - 0.5
        if right - left > rect.width() + 16 * metrics.unit:
            y = int(rect.bottom() - 3 if piece.mark.is_gold else rect.top() + 2) + 0.5
            ticks = [QLineF(x, y, x, y + inwards * 5 * metrics.unit) for x in (left, right)]
            self._painter.drawLines([QLineF(left, y, right, y), *ticks])
        else:
            x = int(max(rect.left() + 4, min((left + right) / 2, rect.right() - 4))) + 0.5
            self._painter.drawLine(QLineF(x, rect.center().y(), x, text_edge))

    def _pointer(self, label: Label, inwards: int) -> None:
        """A label that has slid aside points at its words."""
        size, rect = 4 * self._metrics.unit, label.rect
        x = max(rect.left() + 2 * size, min(sum(label.piece.home) / 2, rect.right() - 2 * size))
        y = rect.center().y() + inwards * (rect.height() / 2 - 0.5)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(label.piece.mark.ink.stroke)
        self._painter.drawPolygon([QPointF(x - size, y), QPointF(x + size, y), QPointF(x, y + inwards * (size + 1))])

    def _label(self, scene: Scene, label: Label, opacity: float) -> None:
        painter, metrics, mark = self._painter, self._metrics, label.piece.mark
        rect = label.rect.adjusted(0.5, 0.5, -0.5, -0.5)
        radius = 3 * metrics.unit if mark.is_gold else rect.height() / 2
        is_filled = not mark.suggestion and (not mark.is_gold or scene.options.by_type or scene.run is None)
        dashes = (3, 2) if mark.suggestion else label.decoration.dashes
        if opacity < 1:
            painter.setOpacity(1)
            strokes.box(painter, rect, radius, self._pens.paper)
        painter.setOpacity(opacity)
        outline = pen(mark.ink.stroke, 2 if self._emphasis.hovered.has(scene, mark) else 1, dashes)
        if self._emphasis.focused.has(scene, mark):
            outline = pen(self._pens.text, 1.6, dashes)
        strokes.box(painter, rect, radius, mark.ink.fill if is_filled else self._pens.paper, outline)
        if label.decoration.is_crossed:
            painter.setPen(pen(translucent(mark.ink.stroke, 0.6)))
            painter.drawLines([QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.bottomLeft(), rect.topRight())])
        if label.is_head and mark.mention.note:
            dot = QRectF(rect.left() - 2, rect.top() - 2, 6 * metrics.unit, 6 * metrics.unit)
            strokes.box(painter, dot, 3 * metrics.unit, QColor(self._pens.theme.accent))
        if label.is_head and mark.breaks_schema:
            strokes.warning(painter, rect.topRight() + QPointF(-1, 1), self._pens.theme, metrics.unit * 0.9)
        self._words(label, self._pens.muted if mark.suggestion else mark.ink.text)

    def _words(self, label: Label, colour: QColor) -> None:
        painter, metrics = self._painter, self._metrics
        free = label.rect.adjusted(metrics.padding, 0, -metrics.padding - sum(width for _, width in label.badges), 0)
        if label.glyphs or label.badges:
            painter.setFont(metrics.bold)
        for badge, rect in label.badge_rects():
            disc = rect.adjusted(2, 2, -2, -2)
            strokes.box(painter, disc, disc.height() / 2, badge.colour)
            painter.setPen(QColor("white"))
            painter.drawText(rect, CENTRED, str(badge.number))
        on_the_right = [each for each in reversed(label.glyphs) if not each[0].is_left]
        for glyph, width in [*(each for each in label.glyphs if each[0].is_left), *on_the_right]:
            left = free.left() - 1.5 * metrics.unit if glyph.is_left else free.right() - width + 1.5 * metrics.unit
            own = QColor(glyph.colour)
            painter.setPen(self._pens.legible(own) if own.isValid() else colour)
            painter.drawText(QRectF(left, free.top(), width, free.height()), CENTRED, glyph.text)
            free.adjust(width if glyph.is_left else 0, 0, 0 if glyph.is_left else -width, 0)
        painter.setFont(metrics.small)
        painter.setPen(colour)
        painter.drawText(free, CENTRED, label.text)

    def _role(self, scene: Scene, curve: Curve, is_lit: bool, opacity: float) -> None:
        painter, emphasis = self._painter, self._emphasis
        is_focused = bool(emphasis.focused.links) and emphasis.focused.has_arc(scene, curve.arc)
        painter.setOpacity(1)
        if is_focused:
            strokes.box(painter, curve.rect, 3, QColor(self._pens.theme.selected), pen(self._pens.text, 1.3))
        else:
            painter.fillRect(curve.rect.adjusted(0, 2, 0, -2), self._pens.paper)
        painter.setOpacity(opacity)
        painter.setPen(self._pens.text if is_lit else curve.arc.ink.colour)
        painter.drawText(curve.rect, CENTRED, curve.text)
