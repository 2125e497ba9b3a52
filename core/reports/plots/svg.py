"""A plot as a whole figure in SVG, with its words as text. Browsers and Qt both read it."""

import re
import textwrap
from collections.abc import Callable
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

from ...text.names import short_names
from .fitting import SLANT, elided, figures_fit, group_spans, upright
from .palette import SYMBOLS, opacity
from .plot import Mark, Plot, Series, Shape

# A page's style sheet can recolour these by their class.
_PAINTS = {"paper": "#ffffff", "ink": "#1f2124", "muted": "#6b7078", "rule": "#e2e2de"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE, _ROW, _MARGIN, _SYMBOL = 15, 21, 12, 9
_WIDTH, _HEIGHT, _NAME_WIDTH, _LEAST_COLUMN, _MOST_COLUMN = 700, 300, 220, 46, 110

Link = Callable[[Mark], str]


def svg_of(plot: Plot, link: Link | None = None) -> str:
    """With `link`, a mark leads to the address that it gives, if any."""
    return _NOT_XML.sub("\ufffd", tostring(_Figure(plot, link).root, encoding="unicode"))


def _measure(text: str) -> float:
    """Generous, since the reader's font is not known."""
    return sum(
        12 if east_asian_width(c) in "WF" else 8.4 if c.isupper() else 3.9 if c in " iljt.,()" else 6.9 for c in text
    )


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {name.replace("_", "-"): f"{v:.1f}" if isinstance(v, float) else str(v) for name, v in attributes.items()}
    return SubElement(parent, tag, written)


def _paint(name: str, part: str = "fill") -> dict[str, str]:
    return {part: _PAINTS[name], "class": name}


class _Figure:
    def __init__(self, plot: Plot, link: Link | None) -> None:
        self._plot, self._link = plot, link
        x, y = plot.x, plot.y
        is_grid = plot.shape is Shape.GRID
        beside = y.names or [f"{tick:,}" for tick in y.ticks(6)]
        self._left = _MARGIN + 20 * bool(y.title) + min(_NAME_WIDTH, max(map(_measure, beside), default=0)) + 8
        self._top = 40
        self._height = (
            max(len(y.names) * _ROW, len(plot.scale) * 17) if is_grid else max(_HEIGHT, len(plot.legend) * 17)
        )
        least = max(_LEAST_COLUMN, (_SYMBOL + 1) / plot.bar_width)
        self._width = min(max(_WIDTH, len(x.names) * least), len(x.names) * _MOST_COLUMN) or _WIDTH
        room = self._width / max(1, len(x.names)) - 4
        self._lines = upright(x.names, room, 3, _measure)
        self._has_figures = figures_fit(plot, room + 4, lambda text: _measure(text) * 0.85)
        below = _LINE * max(map(len, self._lines or ()), default=1)
        if self._lines is None:
            lengths = [min(_NAME_WIDTH, _measure(name)) * SLANT for name in x.names]
            below = max(lengths) + 8
            self._left = max(self._left, *(length - (place + 0.5) * room + 8 for place, length in enumerate(lengths)))
        self._groups_at = self._top + self._height + below + 12
        bottom = self._groups_at + 22 * bool(x.groups) + 16 * bool(x.title)
        legend = max(
            (40 + min(_NAME_WIDTH, _measure(series.name)) for series in plot.legend), default=80 * bool(plot.scale)
        )
        width = max(
            self._left + self._width + legend + 2 * _MARGIN, min(900, _measure(plot.title) * 1.3 + 2 * _MARGIN), 420
        )
        notes = textwrap.wrap(plot.note, int(width / 6.6))
        size = {"width": f"{width:.0f}", "height": f"{bottom + len(notes) * _LINE + _MARGIN:.0f}"}
        font = {"font-family": "sans-serif", "font-size": "12"}
        box = f"0 0 {size['width']} {size['height']}"
        self.root = Element("svg", size | font, xmlns="http://www.w3.org/2000/svg", viewBox=box)
        _add(self.root, "title").text = plot.title
        _add(self.root, "rect", **size, **_paint("paper"))
        self._text(_MARGIN, 22, elided(plot.title, width / 1.3, _measure), "start", font_size=14, font_weight="bold")
        for place, note in enumerate(notes, 1):
            self._text(_MARGIN, bottom + place * _LINE, note, "start", "muted")
        if plot.marks:
            self._draw_x(bottom)
            self._draw_y()
            self._draw_guides()
            for series in plot.series:
                self._draw_series(series)
            self._draw_legend()

    def _x(self, value: float) -> float:
        low, high = self._plot.x.extent
        return self._left + (value - low) / (high - low) * self._width

    def _y(self, value: float) -> float:
        low, high = self._plot.y.extent
        share = (value - low) / (high - low)
        return self._top + (share if self._plot.y.names else 1 - share) * self._height

    def _text(self, x: float, y: float, text: str, anchor: str = "middle", paint: str = "ink", **more: object) -> None:
        _add(self.root, "text", x=x, y=y, text_anchor=anchor, **_paint(paint), **more).text = text

    def _rule(self, x1: float, y1: float, x2: float, y2: float) -> None:
        _add(self.root, "line", x1=x1, y1=y1, x2=x2, y2=y2, **_paint("rule", "stroke"))

    def _points(self, points: list[tuple[float, float]]) -> str:
        return " ".join(f"{self._x(x):.1f},{self._y(y):.1f}" for x, y in points)

    def _draw_x(self, bottom: float) -> None:
        axis, base = self._plot.x, self._top + self._height
        self._rule(self._left, base, self._left + self._width, base)
        for tick in () if axis.names else axis.ticks(10):
            self._rule(self._x(tick), self._top, self._x(tick), base)
            self._text(self._x(tick), base + _LINE, f"{tick:,}", paint="muted")
        for place, name in enumerate(axis.names):
            x = self._x(place)
            edge = x if self._plot.shape is Shape.LINES else self._x(place + 0.5)
            if self._plot.shape is not Shape.BARS:
                self._rule(edge, self._top, edge, base)
            if self._lines is None:
                turn = f"rotate(-45 {x:.1f} {base + 12:.1f})"
                self._text(x, base + 12, elided(name, _NAME_WIDTH, _measure), "end", transform=turn)
            else:
                for number, line in enumerate(self._lines[place], 1):
                    self._text(x, base + number * _LINE, line)
        for group, first, last in group_spans(axis):
            start, end = self._x(first), self._x(last)
            self._rule(start, self._groups_at, end, self._groups_at)
            self._text(
                (start + end) / 2, self._groups_at + _LINE, elided(group, end - start + 24, _measure), paint="muted"
            )
        if axis.title:
            self._text(self._left + self._width / 2, bottom - 4, axis.title, paint="muted")

    def _draw_y(self) -> None:
        axis = self._plot.y
        for value, name in enumerate(axis.names) if axis.names else ((tick, f"{tick:,}") for tick in axis.ticks(6)):
            level = self._y(value - 0.5 if axis.names else value)
            self._rule(self._left, level, self._left + self._width, level)
            shown = elided(name, _NAME_WIDTH, _measure)
            self._text(self._left - 6, self._y(value) + 4, shown, "end", "ink" if axis.names else "muted")
        if axis.title:
            middle = self._top + self._height / 2
            self._text(
                _MARGIN + 10, middle, axis.title, paint="muted", transform=f"rotate(-90 {_MARGIN + 10} {middle})"
            )

    def _draw_guides(self) -> None:
        for guide in self._plot.guides:
            points = self._points([*guide.points[:-1:3], guide.points[-1]])
            _add(self.root, "polyline", points=points, fill="none", stroke="#8a9099", stroke_dasharray="2 4")
            x, y = guide.anchor
            self._text(self._x(x) + 2, self._y(y) - 3, guide.text, "start", "muted", font_size=10)

    def _draw_series(self, series: Series) -> None:
        dashes = {"stroke_dasharray": "6 4"} if series.is_dashed else {}
        for stretch in series.stretches(self._plot.shape):
            points = self._points([(mark.x, mark.y) for mark in stretch])
            _add(self.root, "polyline", points=points, fill="none", stroke=series.colour, stroke_width=1.5, **dashes)
        for mark in series.marks:
            address = self._link and self._link(mark)
            holder = _add(self.root, "a", href=address) if address else _add(self.root, "g")
            _add(holder, "title").text = mark.hint
            self._draw_mark(holder, series, mark)

    def _draw_mark(self, holder: Element, series: Series, mark: Mark) -> None:
        plot, x, y = self._plot, self._x(mark.x), self._y(mark.y)
        step = self._x(1) - self._x(0)
        if plot.shape is Shape.GRID:
            width, paint = step - 2, {"fill": series.colour, "fill_opacity": f"{opacity(mark.shade):.2f}"}
            _add(holder, "rect", x=x - width / 2, y=y - _ROW / 2 + 1, width=width, height=_ROW - 2, **paint)
            _add(holder, "text", x=x, y=y + 4, text_anchor="middle", **_paint("ink")).text = mark.text
        elif plot.shape is Shape.BARS:
            width = max(1.0, step * plot.bar_width - 2)
            _add(
                holder,
                "rect",
                x=x - width / 2,
                y=y,
                width=width,
                height=max(0.5, self._y(0) - y),
                **_ink(series, mark.is_hollow),
            )
            if series.name:
                _symbol(holder, series, x, y - _SYMBOL * 0.8, mark.is_hollow)
            if mark.interval:
                low, high = map(self._y, mark.interval)
                _add(holder, "line", x1=x, y1=low, x2=x, y2=high, stroke_width=1.5, **_paint("ink", "stroke"))
            if self._has_figures:
                self._text(x, self._y(mark.top) - 4 - 12 * bool(series.name), mark.text, font_size=10)
        else:
            _symbol(holder, series, x, y, mark.is_hollow)

    def _draw_legend(self) -> None:
        x = self._left + self._width + 22
        names = short_names((series.name for series in self._plot.legend), 28)
        for place, (text, colour, shade) in enumerate(self._plot.scale):
            y = self._top + 8 + place * 17
            _add(
                self.root,
                "rect",
                x=x - 7,
                y=y - 7,
                width=14,
                height=14,
                fill=colour,
                fill_opacity=f"{opacity(shade):.2f}",
            )
            self._text(x + 11, y + 4, text, "start", "muted")
        for place, series in enumerate(self._plot.legend):
            y = self._top + 8 + place * 17
            _symbol(self.root, series, x, y, False)
            self._text(x + 11, y + 4, elided(names[series.name], _NAME_WIDTH, _measure), "start")


def _ink(series: Series, is_hollow: bool) -> dict[str, str | float]:
    return {"fill": series.colour, "stroke": series.colour} | ({"fill_opacity": 0.1} if is_hollow else {})


def _symbol(parent: Element, series: Series, x: float, y: float, is_hollow: bool) -> None:
    if series.symbol == "circle":
        _add(parent, "circle", cx=x, cy=y, r=_SYMBOL / 2, **_ink(series, is_hollow))
    else:
        points = " ".join(f"{x + a * _SYMBOL:.1f},{y + b * _SYMBOL:.1f}" for a, b in SYMBOLS[series.symbol])
        _add(parent, "polygon", points=points, **_ink(series, is_hollow))
