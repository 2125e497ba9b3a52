"""What a drag can do: select text, move the end of a span, draw a link, and point an arc at another mention."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from ...core.model import Fragment, Mention
from ...core.model.spans import merged
from ...core.text.words import snapped_in
from ..state.selection import Focus
from .case_index import drawable
from .emphasis import NOTHING, Group
from .hits import Hit
from .strokes import pen

if TYPE_CHECKING:
    from .view import Canvas


class Drag(ABC):
    def __init__(self, canvas: "Canvas", start: Hit) -> None:
        self._canvas, self._index = canvas, start.row.index
        self._text = canvas.sheet.text(self._index)
        self._document = canvas.selection.project.gold.documents[self._index]

    @abstractmethod
    def move(self, hit: Hit, point: QPointF, snaps: bool) -> None: ...

    def finish(self) -> None:  # noqa: B027
        """The button was let go."""

    def paint(self, painter: QPainter) -> None:  # noqa: B027
        """Draws over the rows."""

    def _offset(self, hit: Hit) -> int:
        """A drag stays in the document where it began."""
        if hit.row.index == self._index:
            return hit.boundary
        return len(self._text) if hit.row.index > self._index else 0


class TextDrag(Drag):
    def __init__(self, canvas: "Canvas", start: Hit, is_extra: bool, anchor: int | None = None) -> None:
        super().__init__(canvas, start)
        self._anchor, self._is_extra = start.boundary if anchor is None else anchor, is_extra

    def move(self, hit: Hit, point: QPointF, snaps: bool) -> None:
        offset = self._offset(hit)
        fragment = (min(self._anchor, offset), max(self._anchor, offset))
        self.select(snapped_in(self._document, fragment) if snaps else fragment, backwards=offset < self._anchor)

    def select(self, fragment: Fragment, backwards: bool = False) -> None:
        selection, chosen = self._canvas.selection, fragment if fragment[0] < fragment[1] else None
        if self._is_extra:
            if chosen != selection.extra_text:
                selection.select_extra_text(chosen)
            return
        if (selection.document_index, selection.focus) != (self._index, Focus(text=chosen)):
            selection.select(self._index, Focus(text=chosen))
        self._canvas.keys.place_caret(fragment[not backwards], fragment[backwards])

    def finish(self) -> None:
        if not self._is_extra and self._canvas.selection.focus.text:
            self._canvas.text_selected.emit()


class EndDrag(Drag):
    def __init__(self, canvas: "Canvas", start: Hit, mention: Mention, number: int, is_end: bool) -> None:
        super().__init__(canvas, start)
        self._mention, self._is_end = mention, is_end
        self._span = drawable(mention.span, len(self._text))
        self._fragment = self._span[number]

    def move(self, hit: Hit, point: QPointF, snaps: bool) -> None:
        start, end = self._fragment
        moved = (start, self._offset(hit)) if self._is_end else (self._offset(hit), end)
        if snaps and moved[0] < moved[1]:
            words = snapped_in(self._document, moved)
            moved = (start, words[1]) if self._is_end else (words[0], end)
        if moved[0] < moved[1]:
            span = tuple(moved if fragment == self._fragment else fragment for fragment in self._span)
            self._canvas.emphasis.preview = merged(span)

    def finish(self) -> None:
        span = self._canvas.emphasis.preview
        if span and span != merged(self._span):
            self._canvas.resize_requested.emit(self._mention.key, span)


class LinkDrag(Drag):
    def __init__(self, canvas: "Canvas", start: Hit, origin: QPointF) -> None:
        """From a label it draws a new link, and from an arc it moves that arc's target."""
        super().__init__(canvas, start)
        self._arc = start.arc
        self._source = start.arc.source.key if start.arc else start.marks[0].mention.key
        self._target: int | None = None
        self._band = QLineF(origin, origin)
        self._shift = origin.x() - start.point.x() - canvas.sheet.left(0)

    def move(self, hit: Hit, point: QPointF, snaps: bool) -> None:
        keys = [
            mark.mention.key
            for mark in hit.marks
            if mark.is_gold and not mark.suggestion and hit.row.index == self._index
        ]
        self._target = next((key for key in keys if key != self._source), None)
        self._band.setP2(point)
        if rect := self._canvas.label_rect(self._index, self._source):
            self._band.setP1(QPointF(rect.center().x() + self._shift, rect.top()))
        ends = frozenset(key for key in (self._source, self._target) if key is not None)
        self._canvas.emphasis.hovered = Group(self._index, None, ends, frozenset({-1}))

    def finish(self) -> None:
        selection = self._canvas.selection
        self._canvas.emphasis.hovered = NOTHING
        if self._target is not None and self._arc:
            selection.select(self._index, Focus(link=self._arc.link.key))
            self._canvas.retarget_requested.emit(self._target)
        elif self._target is not None:
            # The signal names keys only, so their document must be the current one.
            selection.select(self._index, Focus(self._source))
            self._canvas.link_requested.emit(self._source, self._target)

    def paint(self, painter: QPainter) -> None:
        colour = QColor(self._canvas.sheet.pens.theme.accent)
        painter.setPen(pen(colour, 2, (3, 2) if self._target is None else ()))
        painter.drawLine(self._band)
        painter.setBrush(colour)
        painter.drawEllipse(self._band.p2(), 2.5, 2.5)
