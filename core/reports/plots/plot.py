"""What every plot is made of. Each mark knows the cases behind it."""

from collections.abc import Generator, Iterator
from enum import Enum, auto
from math import ceil, floor, log10

from msgspec import Struct

from ...project import Project, Run
from ...project.case_query import CaseQuery


class Shape(Enum):
    LINES = auto()
    CURVES = auto()
    """Lines over a range of numbers."""
    POINTS = auto()
    BARS = auto()
    GRID = auto()


class Axis(Struct, frozen=True):
    """Either names, which stand at 0, 1, 2 and so on, or a range of numbers."""

    title: str = ""
    names: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    """If not empty, a heading for each name."""
    low: float = 0
    high: float = 1

    @property
    def extent(self) -> tuple[float, float]:
        if self.names:
            return -0.5, len(self.names) - 0.5
        return self.low, self.high

    def ticks(self, most: int) -> list[int]:
        """Round whole numbers."""
        rough = max(1, (self.high - self.low) / max(1, most))
        power = 10 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        return list(range(ceil(self.low / step) * step, floor(self.high) + 1, step))


class Mark(Struct, frozen=True):
    x: float
    y: float
    text: str
    """Its figure, as written."""
    hint: str
    """Plain text of several lines."""
    project: Project
    run: Run | None
    query: CaseQuery | None
    count: int | None = None
    """How many cases the query holds, if that is what the mark shows."""
    is_hollow: bool = False
    """Its run answers only some of the documents."""
    shade: float = 0
    """In a grid, from 0 to 1."""
    interval: tuple[float, float] | None = None
    """Of a bar."""

    @property
    def top(self) -> float:
        return max(self.y, self.interval[1]) if self.interval else self.y


class Series(Struct, frozen=True):
    name: str
    """Empty if the legend leaves it out."""
    colour: str
    symbol: str = "circle"
    marks: tuple[Mark, ...] = ()
    is_dashed: bool = False
    is_joined: bool = True

    def stretches(self, shape: Shape) -> Iterator[list[Mark]]:
        """A line over names breaks where the system has no figure."""
        stretch: list[Mark] = []
        for mark in self.marks if self.is_joined and shape in (Shape.LINES, Shape.CURVES) else ():
            if shape is Shape.LINES and stretch and mark.x - stretch[-1].x > 1:
                yield stretch
                stretch = []
            stretch.append(mark)
        if stretch:
            yield stretch


class Guide(Struct, frozen=True):
    """A faint curve that falls to the right."""

    text: str
    points: tuple[tuple[float, float], ...]

    @property
    def anchor(self) -> tuple[float, float]:
        """The point above and to the right of which the mark's text stands."""
        return self.points[len(self.points) * 2 // 3]


class Plot(Struct, frozen=True):
    title: str
    shape: Shape = Shape.POINTS
    x: Axis = Axis()
    y: Axis = Axis()
    series: tuple[Series, ...] = ()
    header: tuple[str, ...] = ()
    rows: tuple[tuple[object, ...], ...] = ()
    """The data as a table."""
    note: str = ""
    """How to read it, or why it has no marks."""
    bar_width: float = 0.7
    guides: tuple[Guide, ...] = ()
    darkest: float = 0
    """In a grid, the figure that has the full shade."""

    @property
    def scale(self) -> list[tuple[str, str, float]]:
        """The key to a grid's shades: figures, each with a colour and its shade."""
        steps = (
            dict.fromkeys(max(1, round(self.darkest * share)) for share in (1, 0.5, 0.2, 0.05)) if self.darkest else ()
        )
        return [(f"{step:,}", each.colour, step / self.darkest) for each in self.series if each.marks for step in steps]

    @property
    def marks(self) -> list[Mark]:
        return [mark for series in self.series for mark in series.marks]

    @property
    def legend(self) -> list[Series]:
        return [series for series in self.series if series.name]


Work = Generator[None, None, Plot]
"""Slow work yields now and then, so that a window can do it in slices."""


def count_axis(title: str, most: float) -> Axis:
    """With room for a figure above the highest mark."""
    return Axis(title, high=max(1, most) * 1.15)
