"""Marks beside the scroll bar that show where the errors and the search hits are."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from ...core.project import ProjectEvent
from ...core.scoring import Case
from ..state.jobs import SlicedWork

if TYPE_CHECKING:
    from .view import Canvas

WIDTH = 12
_TICK = 3
_CASES_PER_STEP = 1000


class ErrorStrip(QWidget):
    """Finding the marks can mean judging a whole corpus, so it happens in slices after the text has been painted."""

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._canvas, self._selection = canvas, canvas.selection
        self._marked: dict[int, list[tuple[int, Case]]] = {}
        """By document: the column and the case."""
        self.ticks: dict[tuple[int, int], tuple[int, Case]] = {}
        """By column and height: the document and the case."""
        self.density = Counter[tuple[int, int]]()
        """How many cases each tick stands for."""
        self._found: set[int] = set()
        self._picture: QPixmap | None = None
        self._work = SlicedWork(self)
        self.setAccessibleName("Places of the errors")
        self.setToolTip(
            "Where the errors are, or what the filter keeps. A longer mark stands for more of them. "
            "Click a mark to go to it."
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._selection.view_changed.connect(self._forget)
        self._selection.project_changed.connect(self._follow_project)
        self._selection.document_changed.connect(self._follow_document)

    def restart(self) -> None:
        self._work.start(self._collect(), 30)

    def _forget(self) -> None:
        self._marked.clear()
        self.restart()

    def _follow_project(self, event: ProjectEvent) -> None:
        for index in list(event.items):
            self._marked.pop(index, None)
        self.restart()

    def _follow_document(self) -> None:
        if not self._canvas.sheet.options.continuous:
            self._publish({}, Counter(), set())
            self.restart()

    def _collect(self) -> Iterator[None]:
        sheet, selection = self._canvas.sheet, self._selection
        ticks: dict[tuple[int, int], tuple[int, Case]] = {}
        density, found = Counter[tuple[int, int]](), set[int]()
        for index in (
            range(len(selection.project.gold.documents)) if sheet.options.continuous else [selection.document_index]
        ):
            if index not in self._marked:
                self._marked[index] = [
                    (column, case)
                    for column, run in enumerate(sheet.runs)
                    if run
                    for case in selection.filter(run).stops(index)
                    if isinstance(case, Case)
                ]
            for number, (column, case) in enumerate(self._marked[index]):
                ticks.setdefault(tick := (column, self._height_of(index, case.place[0])), (index, case))
                density[tick] += 1
                if number % _CASES_PER_STEP == 0:
                    yield
            found.update(self._height_of(index, start) for start, _ in self._canvas.emphasis.found.get(index, ()))
            yield
        self._publish(ticks, density, found)

    def _height_of(self, index: int, offset: int) -> int:
        """Level with the scroll bar's groove, which lies between its two arrows."""
        scroller, inset = self._canvas.scroller, self._canvas.verticalScrollBar().width()
        share = min(1, scroller.position_of(index, max(0, offset)) / scroller.total)
        return inset + round(share * (self.height() - 2 * inset) / _TICK) * _TICK

    def _publish(
        self, ticks: dict[tuple[int, int], tuple[int, Case]], density: Counter[tuple[int, int]], found: set[int]
    ) -> None:
        self.ticks, self.density, self._found, self._picture = ticks, density, found, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pens, ratio = self._canvas.sheet.pens, self.devicePixelRatio()
        if self._picture is None or self._picture.devicePixelRatio() != ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            width = (WIDTH - 2) // len(self._canvas.sheet.runs)
            with QPainter(self._picture) as painter:
                for y in self._found:
                    painter.fillRect(0, y - 2, WIDTH, _TICK + 1, QColor("#e6b800"))
                most = max(self.density.values(), default=1)
                for (column, y), (_, case) in self.ticks.items():
                    share = self.density[column, y] / most
                    painter.setOpacity(0.45 + 0.55 * share)
                    length = max(2, round((width - 1) * share))
                    painter.fillRect(1 + column * width, y - 1, length, _TICK - 1, pens.theme.mark(case.look))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), pens.paper)
            painter.drawPixmap(0, 0, self._picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restart()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        runs, point = self._canvas.sheet.runs, event.position()
        side = int(point.x() * len(runs) / WIDTH)
        nearest = min(self.ticks, key=lambda tick: (abs(tick[1] - point.y()), tick[0] != side), default=None)
        if nearest and abs(nearest[1] - point.y()) <= 2 * _TICK and nearest[0] < len(runs):
            index, case = self.ticks[nearest]
            self._selection.select_case(index, case, runs[nearest[0]], reveal=True)
        else:
            bar = self._canvas.verticalScrollBar()
            bar.setValue(round(point.y() / self.height() * self._canvas.scroller.total - bar.pageStep() / 2))
