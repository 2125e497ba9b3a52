"""Below the text: the suspect's words wherever else they stand in the gold, and how they are labelled there."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ....core.editing.bulk import Place, Same, concordance
from ....core.model import Corpus, Mention
from ....core.model.spans import extent
from ....core.reviewing.suspects import Suspect
from ....core.text.wording import quote
from ...state.jobs import SlicedWork
from ...state.selection import Focus, Selection
from ...widgets import ElidedLabel, theme
from ...widgets.painted_list import PaintedList, draw_left, draw_right
from .queue import Queue

_ROWS, _CONTEXT, _DOCUMENTS_PER_STEP = 4, 80, 200


class SameWords(QFrame):
    def __init__(self, selection: Selection, queue: Queue) -> None:
        super().__init__()
        self.setProperty("role", "below")
        self._selection, self._project, self._queue = selection, selection.project, queue
        self.applies = not self._project.task.adapter and any(each.text for each in self._project.gold.documents)
        self.places, self._work = list[Place](), SlicedWork(self)
        self._shown: tuple[Suspect | None, Corpus | None] = None, None
        self.title = ElidedLabel("The same words elsewhere")
        self.list = PaintedList("The same words elsewhere", lambda: len(self.places), self._paint, self._describe)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setFixedHeight(_ROWS * self.list.row_height)
        self.list.picked.connect(self._go)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 3, 4, 2)
        layout.setSpacing(0)
        layout.addWidget(self.title)
        layout.addWidget(self.list)
        queue.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        suspect, gold = self._queue.current, self._project.gold
        if self._shown[0] is not suspect or self._shown[1] is not gold:
            self.places, self._shown = [], (suspect, gold) if self.isVisible() else (None, None)
            self.title.set_text("" if suspect else "The suspect’s words will be shown here as they stand elsewhere.")
            self.list.refresh()
            self._work.start(self._find(suspect, gold) if suspect and suspect.words and self.isVisible() else iter(()))

    def _find(self, suspect: Suspect, gold: Corpus) -> Iterator[None]:
        found, own = list[Place](), suspect.gold.span if isinstance(suspect.gold, Mention) else suspect.span
        for index, document in enumerate(gold.documents):
            if has_words := suspect.words in (document.text or ""):
                places = concordance([document], Same.STRING, suspect.words)
                found += (replace(each, index=index) for each in places if (index, each.span) != (suspect.index, own))
            if has_words or index % _DOCUMENTS_PER_STEP == 0:
                yield
        self.places, words = found, quote(suspect.words, 40)
        counts = " · ".join(f"{name} {count:,}" for name, count in Counter(map(self._label, found)).most_common())
        self.title.set_text(f"   {counts}", lead=f"{words} elsewhere" if found else f"{words} stands nowhere else")
        self.list.refresh()
        self.list.scrollToTop()

    def _label(self, place: Place) -> str:
        if place.mention:
            return self._project.label_of(place.mention) or "marked"
        return "in another span" if place.overlaps_another else "not marked"

    def _context(self, place: Place) -> list[str]:
        (start, end), text = extent(place.span), self._project.gold.documents[place.index].text or ""
        parts = (text[max(0, start - _CONTEXT) : start], text[start:end], text[end : end + _CONTEXT])
        return [" ".join(each.split()) for each in parts]

    def _describe(self, row: int) -> list[str]:
        place, gold = self.places[row], self._project.gold
        return [" ".join(self._context(place)), self._label(place), gold.title_of(gold.documents[place.index])]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        colours, (before, words, after), metrics = (
            theme.current(),
            self._context(self.places[row]),
            painter.fontMetrics(),
        )
        draw_right(
            painter,
            area,
            metrics.elidedText(self._label(self.places[row]), Qt.TextElideMode.ElideRight, 130),
            colours.ink,
            110,
        )
        left = QRect(area.left(), area.top(), area.width() * 2 // 5, area.height())
        area.setLeft(left.right() + 8)
        draw_right(painter, left, metrics.elidedText(before, Qt.TextElideMode.ElideLeft, left.width()), colours.muted)
        draw_left(painter, area, words, colours.ink)
        draw_left(painter, area, f"{after} " * bool(after), colours.muted)

    def _go(self, row: int) -> None:
        place = self.places[row]
        focus = Focus(place.mention.key) if place.mention else Focus(text=extent(place.span))
        self._selection.select(place.index, focus, reveal=True)
