"""The caret, and selecting text with the keyboard."""

from typing import TYPE_CHECKING

import regex
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from ...core.model import Fragment
from ...core.model.spans import extent
from ...core.text.words import stepped, stepped_in
from ..state.selection import Focus
from ..state.workspace import Workspace
from .focusing import focus_span

if TYPE_CHECKING:
    from .view import Canvas

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_CHARACTER = regex.compile(r"\X")
_LONGEST_CHARACTER = 64


def next_character(text: str, offset: int, forwards: bool) -> int:
    """Steps over what a reader sees as one character: a letter with its accents, a flag, CRLF."""
    if forwards:
        found = _CHARACTER.match(text, offset)
        return found.end() if found else offset
    behind = _CHARACTER.finditer(text, max(0, offset - _LONGEST_CHARACTER), offset)
    return max((found.start() for found in behind), default=0)


class Keys:
    def __init__(self, canvas: "Canvas") -> None:
        self._canvas, self._selection = canvas, canvas.selection
        self.caret = self.anchor = 0
        self.keeps_focus = False
        """Whether the keys select a second range, as a drag with Ctrl does."""
        self.has_been_used = False
        """The caret stays out of sight in a document until a click or a key has placed it."""
        self._followed = Focus()
        self._goal_x: float | None = None

    @property
    def shows_caret(self) -> bool:
        return self.keeps_focus or self._selection.focus == Focus(text=self._selection.focus.text)

    def place_caret(self, offset: int, anchor: int | None = None) -> None:
        self.has_been_used = True
        self.caret, self.anchor, self._goal_x = offset, offset if anchor is None else anchor, None

    def start_document(self, offset: int) -> None:
        self.place_caret(offset)
        self.has_been_used = self.keeps_focus = False
        self._followed = Focus()

    def follow_focus(self) -> None:
        focus = self._selection.focus
        if focus == self._followed and not focus.text:
            return
        self._followed, self.keeps_focus = focus, False
        if (span := focus_span(self._selection)) and (focus.text is None or focus.text != self._range):
            self.place_caret(span[0][1] if focus.text else span[0][0], span[0][0])

    @property
    def _range(self) -> Fragment | None:
        return (min(self.anchor, self.caret), max(self.anchor, self.caret)) if self.anchor != self.caret else None

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was used."""
        key, modifiers = event.key(), event.modifiers() & ~_Modifier.KeypadModifier
        extends, with_control = bool(modifiers & _Modifier.ShiftModifier), bool(modifiers & _Modifier.ControlModifier)
        if modifiers & (_Modifier.AltModifier | _Modifier.MetaModifier):
            return False
        if key == _Key.Key_Escape:
            return self._escape()
        if key in (_Key.Key_PageUp, _Key.Key_PageDown) and not with_control:
            self._turn_page(key == _Key.Key_PageDown, extends)
        elif key in (_Key.Key_Home, _Key.Key_End):
            self._move(self._far_end(key == _Key.Key_End, with_control), extends)
        elif with_control and not extends:
            return False
        elif key in (_Key.Key_Left, _Key.Key_Right) and self._selects_words and not with_control:
            self._by_word(self._is_forwards(key == _Key.Key_Right), extends)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            by_word = with_control and not self._selects_words
            self._move(self._sideways(self._is_forwards(key == _Key.Key_Right), extends, by_word), extends)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._vertically(key == _Key.Key_Down, extends)
        else:
            return False
        return True

    def _escape(self) -> bool:
        selection = self._selection
        had_something = self.keeps_focus or selection.focus != Focus()
        self.place_caret(self.caret)
        if selection.extra_text or self.keeps_focus:
            self.keeps_focus = False
            selection.select_extra_text(None)
        elif had_something:
            selection.select(selection.document_index)
        return had_something

    def _move(self, offset: int, extends: bool, index: int | None = None) -> None:
        selection, anchor = self._selection, self.anchor if extends else offset
        if index is not None and index != selection.document_index:
            selection.select(index)
        self.place_caret(offset, anchor)
        if self.keeps_focus:
            selection.select_extra_text(self._range)
        elif selection.focus != Focus(text=self._range):
            selection.select(selection.document_index, Focus(text=self._range))
        self._canvas.reveal(selection.document_index, offset, gently=True)

    @property
    def _selects_words(self) -> bool:
        return self._selection.workspace is Workspace.ANNOTATE and not self.keeps_focus

    def _is_forwards(self, right: bool) -> bool:
        line = self._canvas.sheet.row_at(self._selection.document_index, self.caret).line
        return right != (line is not None and line.is_right_to_left)

    def _by_word(self, forwards: bool, extends: bool) -> None:
        """Selects the next word, or takes one more or one fewer."""
        document, span = self._selection.document, focus_span(self._selection)
        if not (extends and self._range):
            self._select_word(extent(span)[forwards] if span else self.caret, forwards)
            return
        is_at_end = self.caret > self.anchor
        place = stepped_in(document, self.caret, forwards, is_at_end, by_word=True)
        if is_at_end != forwards and (
            place == self.caret or place == self.anchor or (place > self.anchor) != is_at_end
        ):
            place, self.anchor = stepped_in(document, self.anchor, forwards, forwards, by_word=True), self.caret
        self._move(place if place != self.anchor else self.caret, extends=True)

    def _select_word(self, offset: int, forwards: bool) -> None:
        """The first word from the offset on. In one scroll, that may be in the next document."""
        documents, index = self._selection.project.gold.documents, self._selection.document_index
        far = stepped_in(documents[index], offset, forwards, forwards, by_word=True)
        if (
            far == offset
            and self._canvas.sheet.options.continuous
            and 0 <= (index := index + (1 if forwards else -1)) < len(documents)
        ):
            self._selection.select(index)
            offset = 0 if forwards else len(documents[index].text or "")
            far = stepped_in(documents[index], offset, forwards, forwards, by_word=True)
        if far != offset:
            self.anchor, end = sorted(
                (far, stepped_in(documents[index], far, not forwards, not forwards, by_word=True))
            )
            self._move(end, extends=True)

    def _sideways(self, forwards: bool, extends: bool, by_word: bool) -> int:
        text = self._selection.document.text or ""
        if self._range and not extends:
            return self._range[forwards]
        if by_word and (place := stepped(text, self.caret, forwards, is_end=forwards, by_word=True)) != self.caret:
            return place
        return next_character(text, self.caret, forwards)

    def _far_end(self, forwards: bool, of_document: bool) -> int:
        sheet, index = self._canvas.sheet, self._selection.document_index
        if of_document:
            return len(sheet.text(index)) if forwards else 0
        line = sheet.row_at(index, self.caret).line
        return 0 if line is None else self._on_line(line.end, line.stop) if forwards else line.start

    def _on_line(self, offset: int, stop: int) -> int:
        """The end of a wrapped line is the start of the next, so the caret stops one short of it."""
        return offset if offset < stop else next_character(self._selection.document.text or "", offset, False)

    def _vertically(self, down: bool, extends: bool) -> None:
        sheet, index = self._canvas.sheet, self._selection.document_index
        offset = min(self.caret, self.anchor) if self._selects_words and not extends else self.caret
        row = sheet.row_at(index, offset)
        x = self._goal_x if self._goal_x is not None else row.line.edges(offset)[0] if row.line else 0
        step = sheet.after if down else sheet.before
        target = step(row)
        while target and not target.line:
            target = step(target)
        if target and target.line and (target.index == index or not (extends or self.keeps_focus)):
            self._move(self._on_line(target.line.boundary_at(x), target.stop), extends, target.index)
            if self._selects_words and not extends:
                self._select_word(self.caret, forwards=self.caret < target.line.end - 1)
            self._goal_x = x
        else:
            self._move(self._far_end(down, of_document=True), extends)

    def _turn_page(self, down: bool, extends: bool) -> None:
        """A mention keeps the focus while the user looks around; a caret comes along."""
        canvas = self._canvas
        point = canvas.point_of(self._selection.document_index, self.caret)
        index = self._selection.document_index
        canvas.scroll_by(canvas.page_step if down else -canvas.page_step)
        if self.shows_caret:
            hit = canvas.hit(QPointF(point if point.x() >= 0 else canvas.viewport().rect().center()), 0)
            if hit.row.line and (
                hit.row.index == index == self._selection.document_index or not (extends or self.keeps_focus)
            ):
                self._move(self._on_line(hit.boundary, hit.row.stop), extends, hit.row.index)
