"""Scrolling by a place in the text, so that the height of what is off screen is never needed."""

from bisect import bisect_right
from itertools import accumulate

from .document_layout import HEADING, DocumentLayout
from .shapes import Row

_PADDING = 10
_HEADING_WEIGHT = 120
"""What a heading counts for on the scroll bar, in characters."""


class Scroller:
    def __init__(self, sheet: DocumentLayout, index: int) -> None:
        self.sheet = sheet
        self.height = 0
        self.index, self.offset = index, HEADING
        self.y = _PADDING
        """Where the top of the row that owns the offset is."""
        self.measure()

    def measure(self) -> None:
        """Again after the texts have changed, when the position may lie beyond them."""
        documents = self.sheet.selection.project.gold.documents
        self._starts = [0, *accumulate(len(document.text or "") + _HEADING_WEIGHT for document in documents)]
        self.index = min(self.index, len(documents) - 1)
        self.offset = min(self.offset, len(documents[self.index].text or ""))

    def visible(self) -> list[tuple[Row, int]]:
        """Rows with their tops. Also brings the position back inside the text."""
        rows = self._fill()
        last, top = rows[-1]
        if (spare := self.height - _PADDING - top - last.height) > 0 and self.sheet.after(last) is None:
            self.y += spare
            rows = self._fill()
        return rows

    def _fill(self) -> list[tuple[Row, int]]:
        sheet = self.sheet
        first = anchor = sheet.row_at(self.index, self.offset)
        while self.y > 0 and (earlier := sheet.before(first)):
            first, self.y = earlier, self.y - earlier.height
        while self.y + first.height <= 0 and (later := sheet.after(first)):
            first, self.y = later, self.y + first.height
        self.y = min(self.y, _PADDING)
        # Keeping the very offset stops the position from creeping while the window is resized.
        if first is not anchor:
            self.index, self.offset = first.index, first.start
        rows, y = [], self.y
        for row in sheet.rows_from(first):
            rows.append((row, y))
            if (y := y + row.height) >= self.height:
                break
        return rows

    def scroll_by(self, pixels: int) -> None:
        self.y -= pixels

    def put(self, index: int, offset: int, y: int | None = None) -> None:
        """Without y, at the top."""
        self.index, self.offset = index, offset
        self.y = y if y is not None else 0 if index and self.sheet.options.continuous else _PADDING

    def is_at_start(self, rows: list[tuple[Row, int]]) -> bool:
        return rows[0][1] >= _PADDING

    def is_at_end(self, rows: list[tuple[Row, int]]) -> bool:
        last, top = rows[-1]
        return top + last.height + _PADDING <= self.height and self.sheet.after(last) is None

    @property
    def total(self) -> int:
        return self._starts[-1] if self.sheet.options.continuous else len(self.sheet.text(self.index)) + 1

    def position_of(self, index: int, offset: int) -> int:
        """On the scroll bar, which counts characters."""
        if not self.sheet.options.continuous:
            return max(0, offset)
        return self._starts[index] + (0 if offset == HEADING else _HEADING_WEIGHT - 1 + offset)

    def place_of(self, position: int) -> tuple[int, int]:
        if not self.sheet.options.continuous:
            return self.index, position
        index = max(0, min(bisect_right(self._starts, position), len(self._starts) - 1) - 1)
        return index, max(HEADING, position - self._starts[index] - _HEADING_WEIGHT + 1)

    def go_to(self, position: int) -> None:
        index, offset = self.place_of(position)
        row = self.sheet.row_at(index, offset)
        share = max(0, offset - row.start) / max(1, row.stop - row.start)
        self.put(index, row.start, -round(min(1, share) * row.height) if position else _PADDING)
