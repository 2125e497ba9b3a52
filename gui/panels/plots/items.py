"""A plot's marks and rules as pyqtgraph items."""

from collections.abc import Iterator, Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTransform
from PySide6.QtWidgets import QGraphicsItem

from ....core.reports.plots.palette import opacity
from ....core.reports.plots.plot import Axis, Plot, Series, Shape
from ...widgets import theme
from ...widgets.theme import Theme
from .frame import SYMBOL
from .legend import outline


def ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    return [] if axis.names else [(tick, f"{tick:,}") for tick in axis.ticks(most)]


def rules(plot: Plot, colours: Theme, x_ticks: Sequence[float], y_ticks: Sequence[float]) -> Iterator[QGraphicsItem]:
    (left, right), (low, high) = plot.x.extent, plot.y.extent
    if plot.shape is Shape.GRID:
        x_ticks, y_ticks = ([place - 0.5 for place in range(len(axis.names) + 1)] for axis in (plot.x, plot.y))
    elif plot.shape is Shape.LINES:
        x_ticks = range(len(plot.x.names))
    ends = [(x, y) for x in x_ticks for y in (low, high)] + [(x, y) for y in y_ticks for x in (left, right)]
    yield _curve(ends, pen=pg.mkPen(_tint(colours.line, 0.7)), connect="pairs")
    for guide in plot.guides:
        yield _curve(guide.points, pen=pg.mkPen(colours.muted, style=Qt.PenStyle.DotLine), antialias=True)


def marks(plot: Plot, series: Series) -> Iterator[QGraphicsItem]:
    if not series.marks:
        return
    x, y = [mark.x for mark in series.marks], [mark.y for mark in series.marks]
    if plot.shape is Shape.GRID:
        shades = [_tint(series.colour, opacity(mark.shade)) for mark in series.marks]
        yield pg.BarGraphItem(x=x, y=y, width=0.96, height=0.92, pen=pg.mkPen(None), brushes=shades)
        return
    fills = [_tint(series.colour, 0.1 if mark.is_hollow else 1) for mark in series.marks]
    pen, symbol = pg.mkPen(series.colour), outline(series.symbol)
    if plot.shape is Shape.BARS:
        yield pg.BarGraphItem(x=x, height=y, width=plot.bar_width * 0.8, pen=pen, brushes=fills)
        if ends := [(mark.x, end) for mark in series.marks for end in mark.interval or ()]:
            yield _curve(ends, pen=pg.mkPen(theme.current().ink, width=1.5), connect="pairs")
        symbol = QTransform.fromTranslate(0, -0.8).map(symbol)
    line = pg.mkPen(series.colour, width=1.5, style=Qt.PenStyle.DashLine if series.is_dashed else Qt.PenStyle.SolidLine)
    for stretch in series.stretches(plot.shape):
        yield _curve([(mark.x, mark.y) for mark in stretch], pen=line, antialias=True)
    if series.name:
        size = SYMBOL * (0.8 if plot.shape in (Shape.BARS, Shape.CURVES) else 1)
        # The cache of symbols would cut off one that stands above its bar.
        yield pg.ScatterPlotItem(x, y, symbol=symbol, size=size, pen=pen, brush=fills, antialias=True, useCache=False)


def _curve(points: Sequence[tuple[float, float]], **style: object) -> QGraphicsItem:
    return pg.PlotCurveItem([x for x, _ in points], [y for _, y in points], **style)


def _tint(colour: str, strength: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(strength)
    return result
