"""Clicks, hovering, and telling which drag the user has begun."""

from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter

from ...core.text.words import snapped_in
from ..state.selection import Focus
from .drags import Drag, EndDrag, LinkDrag, TextDrag
from .emphasis import NOTHING, Group
from .hits import Hit, column_at
from .painting import handles
from .scene import Mark

if TYPE_CHECKING:
    from .view import Canvas

_Modifier = Qt.KeyboardModifier
_EXACT = _Modifier.AltModifier | _Modifier.ShiftModifier
_DRAG_FROM = 4
_GRIP = 6


class _Press(Struct):
    hit: Hit
    point: QPointF
    modifiers: Qt.KeyboardModifier


class Mouse:
    def __init__(self, canvas: "Canvas") -> None:
        self._canvas, self._selection = canvas, canvas.selection
        self._press: _Press | None = None
        self._drag: Drag | None = None
        self._pointer, self._snaps = QPointF(), True
        self._before_click = Focus()
        self._scroll_timer = QTimer(canvas, interval=30)
        self._scroll_timer.timeout.connect(self._scroll_on)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def press(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press = _Press(self._canvas.hit(event.position()), event.position(), event.modifiers())

    def move(self, event: QMouseEvent) -> None:
        self._pointer, self._snaps = event.position(), not event.modifiers() & _EXACT
        press = self._press
        if press is None:
            self._hover(self._canvas.hit(event.position()))
            return
        if self._drag is None and press.hit.row.line and (self._pointer - press.point).manhattanLength() >= _DRAG_FROM:
            self._drag = self._begin(press)
            self._canvas.emphasis.hovered = NOTHING
            self._scroll_timer.start()
        self._drag_on()

    def release(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._press is None:
            return
        self.move(event)
        press, drag = self._press, self._drag
        self._press = self._drag = None
        self._scroll_timer.stop()
        if drag:
            drag.finish()
        else:
            self._click(press)
        self.cancel()

    def cancel(self) -> bool:
        """Whether there was a drag to give up."""
        was_dragging = self.is_dragging
        self._press = self._drag = None
        self._scroll_timer.stop()
        self._canvas.emphasis.preview = ()
        self._canvas.viewport().update()
        return was_dragging

    def leave(self) -> None:
        self._canvas.emphasis.hovered = NOTHING
        self._canvas.viewport().update()

    def paint(self, painter: QPainter) -> None:
        if self._drag:
            self._drag.paint(painter)

    def double_click(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.cancel()
        hit, selection = self._canvas.hit(event.position()), self._selection
        is_extra = self._is_extra(hit, event.modifiers())
        gold = [mark.mention.key for mark in hit.marks if mark.is_gold and not mark.suggestion]
        if hit.arc and hit.arc.is_gold:
            selection.select(hit.row.index, Focus(link=hit.arc.link.key))
            self._canvas.edit_requested.emit()
        elif gold and not is_extra:
            # The first click of the two may have moved on through a stack.
            key = next((key for key in (self._before_click.gold, selection.focus.gold) if key in gold), gold[0])
            selection.select(hit.row.index, Focus(key))
            self._canvas.edit_requested.emit()
        elif (offset := hit.character) is not None and not (hit.is_label or hit.arc):
            word = snapped_in(selection.project.gold.documents[hit.row.index], (offset, offset + 1))
            drag = TextDrag(self._canvas, hit, is_extra)
            drag.select(word)
            drag.finish()

    def select_for_menu(self, point: QPointF) -> None:
        """A menu on what is already selected leaves it selected."""
        hit, selection = self._canvas.hit(point), self._selection
        ranges = [fragment for fragment in (selection.focus.text, selection.extra_text) if fragment]
        is_in_range = (offset := hit.character) is not None and any(start <= offset < end for start, end in ranges)
        if hit.row.index != selection.document_index or not (is_in_range or self._focused_mark(hit)):
            self._pick(hit)

    def _is_extra(self, hit: Hit, modifiers: Qt.KeyboardModifier) -> bool:
        return bool(modifiers & _Modifier.ControlModifier) and hit.row.index == self._selection.document_index

    def _begin(self, press: _Press) -> Drag:
        canvas, hit = self._canvas, press.hit
        is_extra = self._is_extra(hit, press.modifiers)
        if not is_extra and (handle := self._handle(hit)):
            return EndDrag(canvas, hit, handle[0].mention, *handle[1:])
        if (hit.arc and hit.arc.is_gold) or (hit.is_label and hit.marks[0].is_gold and not hit.marks[0].suggestion):
            return LinkDrag(canvas, hit, press.point)
        return TextDrag(canvas, hit, is_extra)

    def _drag_on(self) -> None:
        if self._drag and self._press:
            column = None if isinstance(self._drag, LinkDrag) else column_at(self._canvas.sheet, self._press.point)
            self._drag.move(self._canvas.hit(self._pointer, column), self._pointer, self._snaps)
            self._canvas.viewport().update()

    def _scroll_on(self) -> None:
        y, height = self._pointer.y(), self._canvas.viewport().height()
        if beyond := round(min(0, y) + max(0, y - height)):
            self._canvas.scroll_by(beyond)
            self._drag_on()

    def _handle(self, hit: Hit) -> tuple[Mark, int, bool] | None:
        """The focused gold mention, and which of its ends is under the pointer."""
        key, line = self._selection.focus.gold, hit.row.line
        metrics = self._canvas.sheet.metrics
        # While labelling, a drag from the middle of a letter is meant to select words.
        top = 0.7 * metrics.band if self._canvas.labels_at_once() else 0
        is_on_text = top <= hit.point.y() <= metrics.band + _GRIP * metrics.unit and not hit.is_label
        if key is None or line is None or hit.row.index != self._selection.document_index or not is_on_text:
            return None
        marks = (piece.mark for drawing in hit.row.drawings for piece in drawing.pieces)
        mark = next((mark for mark in marks if mark.is_gold and mark.mention.key == key), None)
        if mark is None:
            return None
        near = [(abs(x - hit.point.x()), number, is_end) for number, is_end, x in handles(line, mark.fragments)]
        distance, number, is_end = min(near, default=(float("inf"), 0, False))
        return (mark, number, is_end) if distance <= _GRIP * metrics.unit else None

    def _hover(self, hit: Hit) -> None:
        group, scene = NOTHING, hit.scene
        if scene and hit.arc:
            group = Group.of(scene, hit.arc.is_gold, hit.arc.link.members, [hit.arc.link.key])
        elif scene and hit.marks:
            mark = self._focused_mark(hit) or hit.marks[0]
            group = Group.of(scene, mark.is_gold, hit.badge.cluster.members if hit.badge else [mark.mention.key])
        shape = Qt.CursorShape.PointingHandCursor if hit.is_label or hit.arc else Qt.CursorShape.IBeamCursor
        self._canvas.viewport().setCursor(Qt.CursorShape.SizeHorCursor if self._handle(hit) else shape)
        if group != self._canvas.emphasis.hovered:
            self._canvas.emphasis.hovered = group
            self._canvas.viewport().update()

    def _focused_mark(self, hit: Hit) -> Mark | None:
        focused = self._canvas.emphasis.focused
        return next(
            (mark for mark in hit.marks if hit.scene and not focused.links and focused.has(hit.scene, mark)), None
        )

    def _click(self, press: _Press) -> None:
        hit, canvas = press.hit, self._canvas
        self._before_click = self._selection.focus
        if self._is_extra(hit, press.modifiers):
            self._selection.select_extra_text(None)
        elif press.modifiers & _Modifier.ShiftModifier and hit.row.index == self._selection.document_index:
            TextDrag(canvas, hit, False, canvas.keys.anchor).move(hit, press.point, snaps=False)
        else:
            self._pick(hit)

    def _pick(self, hit: Hit) -> None:
        selection, index, scene = self._selection, hit.row.index, hit.scene
        if hit.arc and hit.arc.is_gold:
            selection.select(index, Focus(link=hit.arc.link.key))
        elif hit.badge and hit.marks[0].is_gold:
            selection.select(index, Focus(link=hit.badge.cluster.links[0].key))
        elif hit.marks and (suggestion := hit.marks[0].suggestion):
            selection.select(index, Focus(text=suggestion.place))
        elif scene and hit.marks:
            cases = list({id(mark.case): mark.case for mark in hit.marks if not mark.suggestion}.values())
            current = self._focused_mark(hit)
            place = next((place for place, case in enumerate(cases) if current and case is current.case), -1)
            selection.select_case(index, cases[(place + 1) % len(cases)], scene.run)
            if hit.badge:
                # A focus cannot name a system's cluster, so this lasts only until the focus next changes.
                self._canvas.emphasis.cluster = Group.of(scene, False, hit.badge.cluster.members)
        else:
            selection.select(index)
            self._canvas.keys.place_caret(hit.boundary)
