"""Keeps the scroll bar, which counts characters, in step with the rows on screen."""

from PySide6.QtWidgets import QScrollBar

from .scroller import Scroller
from .shapes import Row


class BarKeeper:
    def __init__(self, bar: QScrollBar, scroller: Scroller) -> None:
        self._bar, self._scroller = bar, scroller
        self._page = 0
        self.is_moving = False
        """Whether the bar is being moved from here, and not by the user."""

    def measure_again(self) -> None:
        self._page = 0

    def follow(self, rows: list[tuple[Row, int]]) -> None:
        bar, scroller = self._bar, self._scroller
        (first, top), last = rows[0], rows[-1][0]
        position = scroller.position_of(first.index, first.start)
        position += round(max(0, -top) / first.height * (first.stop - first.start))
        at_start, at_end = scroller.is_at_start(rows), scroller.is_at_end(rows)
        # A page holds more or fewer characters from place to place; a handle that showed it would jitter.
        if not self._page or at_end or position >= scroller.total - self._page:
            self._page = max(1, scroller.position_of(last.index, last.stop) - position)
        maximum = 0 if at_start and at_end else max(scroller.total - self._page, 2 * scroller.sheet.metrics.band)
        self.is_moving = True
        bar.setRange(0, maximum)
        bar.setPageStep(self._page)
        bar.setValue(0 if at_start else maximum if at_end else max(1, min(position, maximum - 1)))
        self.is_moving = False

    def lead(self) -> None:
        """Scrolls to where the user has put the bar."""
        value = self._bar.value()
        self._scroller.go_to(self._scroller.total if 0 < value == self._bar.maximum() else value)
