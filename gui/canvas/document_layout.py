"""The documents as a chain of rows, with one column for each system. A row is laid out when it is first asked for."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil

from ...core.project import Run
from ...core.text.wording import plural
from ..state.selection import Selection
from .blocks import Block, block_at, sentence_at
from .captions import one_line
from .layout import lay_out
from .metrics import Metrics
from .options import ViewOptions
from .pens import Pens
from .scene import Scene
from .shapes import Row
from .shaping import Line, ShapedBlock

HEADING = -1
"""The offset of a document's heading."""
_KEPT_ROWS = 600
_KEPT_SCENES = 100


class DocumentLayout:
    """Both columns share each line's breaks and height, so two systems always stand level."""

    def __init__(self, selection: Selection, options: ViewOptions, pens: Pens, width: float) -> None:
        self.selection, self.options, self.pens = selection, options, pens
        self.metrics = Metrics(options.zoom)
        self.runs: list[Run | None] = (
            [selection.run, selection.compared_run] if selection.compared_run else [selection.run]
        )
        if options.suggestions and options.suggestions.run:  # Its answers are drawn as suggestions.
            self.runs = [None]
        if options.shares and selection.run:
            self.runs = [None]
        self.pinned: list[Scene] = []
        """The scenes that draw a hidden mention because it has the focus."""
        self._scenes: dict[int, list[Scene]] = {}
        self._rows: dict[tuple[int, int], Row] = {}
        self._shaped = lru_cache(64)(self._shape)
        self._block = lru_cache(256)(self._find_block)
        self.resize(width)

    def resize(self, width: float) -> None:
        self.width = width
        self.column_width = width // len(self.runs)
        self.text_width = max(40 * self.metrics.unit, self.column_width - 2 * self.metrics.margin)
        self._rows.clear()
        self._shaped.cache_clear()

    def left(self, column: int) -> float:
        """Where the column's text starts."""
        return column * self.column_width + self.metrics.margin

    def text(self, index: int) -> str:
        return self.selection.project.gold.documents[index].text or ""

    def forget(self, indices: Iterable[int], keep_scenes: bool = False) -> None:
        """After an edit. The shaped text stays; see `forget_texts`."""
        changed = set(indices)
        self._rows = {place: row for place, row in self._rows.items() if place[0] not in changed}
        for index in () if keep_scenes else changed:
            self._scenes.pop(index, None)

    def forget_rows(self) -> None:
        self._rows.clear()

    def forget_texts(self) -> None:
        self._shaped.cache_clear()
        self._block.cache_clear()

    def scenes(self, index: int) -> list[Scene]:
        if index not in self._scenes:
            if len(self._scenes) > _KEPT_SCENES:
                self.forget(
                    [other for other in self._scenes if other != self.selection.document_index][: _KEPT_SCENES // 2]
                )
            self._scenes[index] = [Scene(self.selection, run, index, self.options, self.pens) for run in self.runs]
        return self._scenes[index]

    def row_at(self, index: int, offset: int) -> Row:
        """The row that owns the offset. HEADING gives the document's first row, whatever that is."""
        if not self.text(index) or (offset == HEADING and self.options.continuous):
            return self._heading(index)
        shaped = self._shaped(index, self._block(index, offset))
        number = max(0, bisect_right(shaped.starts, offset) - 1)
        place = (index, shaped.starts[number])
        if place not in self._rows:
            if len(self._rows) > _KEPT_ROWS:
                del self._rows[next(iter(self._rows))]
            self._rows[place] = self._text_row(index, shaped.line(number))
        return self._rows[place]

    def after(self, row: Row) -> Row | None:
        if 0 < len(self.text(row.index)) >= row.stop:
            return self.row_at(row.index, row.stop)
        goes_on = self.options.continuous and row.index + 1 < len(self.selection.project.gold.documents)
        return self.row_at(row.index + 1, HEADING) if goes_on else None

    def before(self, row: Row) -> Row | None:
        if row.start > 0 or (row.start == 0 and self.options.continuous):
            return self.row_at(row.index, row.start - 1)
        goes_on = self.options.continuous and row.index > 0
        return self.row_at(row.index - 1, len(self.text(row.index - 1))) if goes_on else None

    def rows_from(self, first: Row) -> Iterator[Row]:
        row: Row | None = first
        while row:
            yield row
            row = self.after(row)

    def _find_block(self, index: int, offset: int) -> Block:
        return (sentence_at if self.options.by_sentence else block_at)(self.text(index), offset)

    def _shape(self, index: int, block: Block) -> ShapedBlock:
        return ShapedBlock(self.text(index), block, self.metrics.font, self.text_width)

    def _text_row(self, index: int, line: Line) -> Row:
        metrics = self.metrics
        drawings = [lay_out(scene, line, metrics, self.text_width) for scene in self.scenes(index)]
        if line.start == line.end and not any(drawing.pieces for drawing in drawings):
            return Row(index, line.start, line.stop, line, drawings, 0, round(metrics.band * 0.6))
        above, below = max(drawing.above for drawing in drawings), max(drawing.below for drawing in drawings)
        # Labels need air between lines, or a system's would seem to belong to the next line's gold.
        above = ceil(above + (9 if above else 2) * metrics.unit)
        below = max(2 * metrics.underline_step, below + (5 * metrics.unit if below > metrics.label_height else 0))
        paragraph_gap = 6 * metrics.unit if line.stop > line.end else 0
        height = ceil(above + metrics.band + below + paragraph_gap)
        return Row(index, line.start, line.stop, line, drawings, above, height)

    def _heading(self, index: int) -> Row:
        document = self.selection.project.gold.documents[index]
        remark = ""
        if not document.text:
            lack = "This document is empty" if document.text == "" else "The text is not at hand"
            remark = lack + (f"; {plural(len(document.mentions), 'gold mention')}" if document.mentions else "")
        above = round((14 if index and self.options.continuous else 0) * self.metrics.unit)
        height = above + self.metrics.band * (2 if remark else 1) + round(8 * self.metrics.unit)
        return Row(index, HEADING, 0, None, [], above, height, one_line(document.label), remark)
