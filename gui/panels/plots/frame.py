"""Where a plot's parts go in a view of some size. Names that do not fit are scrolled to."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF

from ....core.reports.plots.fitting import SLANT, elided, upright
from ....core.reports.plots.plot import Axis, Mark, Plot, Shape

SYMBOL = 10
_WIDEST_NAME, _WIDEST_COLUMN, _TALLEST_ROW, _LEAST_BAR = 200, 130, 30, 9


class Frame:
    def __init__(self, plot: Plot, size: QSize, metrics: QFontMetricsF) -> None:
        self.plot, self.line = plot, metrics.height()
        self.first: tuple[int, int] = (0, 0)
        """The column and the row that are scrolled to."""
        x, y, measure = plot.x, plot.y, metrics.horizontalAdvance
        self.beside = [elided(name, _WIDEST_NAME, measure) for name in y.names]
        left = 10 + self.line * bool(y.title) + max(map(measure, self.beside or [f"{y.high:,.0f}"]))
        least, most = self._least_column(metrics), size.width() if plot.legend else _WIDEST_COLUMN
        self.columns, width = _share(x, size.width() - left - 10, least, most)
        self.lines = upright(x.names, width / self.columns - 4, 3 if size.height() > 220 else 2, measure)
        self.slanted: list[str] = []
        self.names_height = self.line * max(map(len, self.lines or ()), default=1) + 4
        if self.lines is None:
            longest = min(_WIDEST_NAME, size.height() * 0.27 / SLANT)
            self.slanted = [elided(name, longest, measure) for name in x.names]
            self.names_height = max(map(measure, self.slanted)) * SLANT + self.line
            left = max(left, self.names_height - self.line - least / 2)
            self.columns, width = _share(x, size.width() - left - 10, least, most)
        below = self.names_height + (self.line + 3) * bool(x.groups) + self.line * bool(x.title)
        self.rows, height = _share(y, size.height() - below - 8, self.line, _TALLEST_ROW)
        self.area = QRectF(round(left), 6, width, height)

    def _least_column(self, metrics: QFontMetricsF) -> float:
        plot = self.plot
        if plot.shape is Shape.GRID:
            return max(self.line * 1.5, *(metrics.horizontalAdvance(mark.text) + 8 for mark in plot.marks))
        return max(self.line * 1.2, _LEAST_BAR / plot.bar_width if plot.shape is Shape.BARS else 0)

    @property
    def x_range(self) -> tuple[float, float]:
        return _range(self.plot.x, self.first[0], self.columns)

    @property
    def y_range(self) -> tuple[float, float]:
        return _range(self.plot.y, self.first[1], self.rows)

    @property
    def step(self) -> float:
        return self.area.width() / self.columns

    def point(self, x: float, y: float) -> QPointF:
        (left, right), (low, high), area = self.x_range, self.y_range, self.area
        share = (y - low) / (high - low)
        return QPointF(
            area.left() + (x - left) / (right - left) * area.width(),
            area.top() + (share if self.plot.y.names else 1 - share) * area.height(),
        )

    def box(self, mark: Mark) -> QRectF:
        """What a pointer can hit. A low bar is hit above it too."""
        centre = self.point(mark.x, mark.y)
        if self.plot.shape is Shape.BARS:
            width, top = self.step * self.plot.bar_width, centre.y() - SYMBOL * 1.5
            return QRectF(centre.x() - width / 2, top, width, self.area.bottom() - top)
        is_cell = self.plot.shape is Shape.GRID
        width, height = (self.step, self.area.height() / self.rows) if is_cell else (SYMBOL * 2, SYMBOL * 2)
        return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)

    def shows(self, mark: Mark) -> bool:
        return self.x_range[0] <= mark.x <= self.x_range[1] and self.y_range[0] <= mark.y <= self.y_range[1]


def _share(axis: Axis, room: float, least: float, most: float) -> tuple[int, float]:
    """How many names show at once, and the length that they take."""
    room = max(room, least)
    if not axis.names:
        return 1, room
    count = min(len(axis.names), int(room // least))
    return count, min(room, count * max(most, least))


def _range(axis: Axis, first: int, count: int) -> tuple[float, float]:
    return (first - 0.5, first + count - 0.5) if axis.names else axis.extent
