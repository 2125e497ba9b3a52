"""Shapes and wraps a block. The only module that converts between Qt's UTF-16 positions and our code points."""

import re
from bisect import bisect_left
from functools import cached_property

import regex
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

from .bidi import character_edges
from .blocks import Block

Interval = tuple[float, float]
"""From left to right, in pixels."""

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffc\ufffe\uffff]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{bc=RLE}\p{bc=RLO}\p{bc=RLI}]")
_STRONG = regex.compile(r"(\p{bc=L})|[\p{bc=R}\p{bc=AL}]")
_CHARACTER = regex.compile(r"\X")


class ShapedBlock:
    def __init__(self, text: str, block: Block, font: QFont, width: float) -> None:
        self.block, self.width = block, width
        # Each stand-in is one unit long, like what it replaces. Qt would drop a leading BOM.
        self.shown = _UNPRINTABLE.sub("\ufffd", text[block.start : block.end]).replace("\ufeff", "\u2060")
        self._astral = [found.start() for found in _ASTRAL.finditer(self.shown)]
        self._astral_units = [place + number for number, place in enumerate(self._astral)]
        self.has_both_directions = not self.shown.isascii() and bool(_RIGHT_TO_LEFT.search(self.shown))
        strong = _STRONG.search(self.shown) if self.has_both_directions else None
        self.is_right_to_left = strong is not None and not strong[1]
        self._layout = QTextLayout(self.shown, font)
        self._layout.setTextOption(self._option(font))
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self.starts: list[int] = []
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            self.starts.append(self._offset(line.textStart()))
        self._layout.endLayout()

    def _option(self, font: QFont) -> QTextOption:
        backwards = self.is_right_to_left
        option = QTextOption(Qt.AlignmentFlag.AlignRight if backwards else Qt.AlignmentFlag.AlignLeft)
        option.setTextDirection(Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(4 * QFontMetricsF(font).horizontalAdvance("0"))
        return option

    def units(self, offset: int) -> int:
        place = offset - self.block.start
        return place + bisect_left(self._astral, place)

    def _offset(self, units: int) -> int:
        return self.block.start + units - bisect_left(self._astral_units, units)

    def line(self, number: int) -> "Line":
        if number + 1 < len(self.starts):
            end = stop = self.starts[number + 1]
        else:
            end, stop = self.block.end, self.block.stop
        return Line(self, self._layout.lineAt(number), self.starts[number], end, stop)


class Line:
    """One line on screen. It shows the characters from `start` to `end`, and owns the offsets up to `stop`."""

    def __init__(self, shaped: ShapedBlock, line: QTextLine, start: int, end: int, stop: int) -> None:
        self._shaped = shaped  # The QTextLine dies with its layout.
        self._line = line
        self.start, self.end, self.stop = start, end, stop
        self.is_right_to_left = shaped.is_right_to_left

    def draw(self, painter: QPainter, baseline: float) -> None:
        self._line.draw(painter, QPointF(0, baseline - self._line.ascent()))

    def _x(self, offset: int) -> float:
        x, _ = self._line.cursorToX(self._shaped.units(offset))  # pyright: ignore[reportGeneralTypeIssues]
        return x

    @cached_property
    def cells(self) -> list[tuple[int, int, float, float]]:
        """For each character as a reader sees it: start, end, leading edge and trailing edge."""
        base = self._shaped.block.start
        found = _CHARACTER.finditer(self._shaped.shown, self.start - base, self.end - base)
        spans = [(base + character.start(), base + character.end()) for character in found]
        if self._shaped.has_both_directions:
            units = [(self._shaped.units(start), self._shaped.units(end)) for start, end in spans]
            edges = character_edges(self._line, units, self.is_right_to_left)
            return [(*span, *pair) for span, pair in zip(spans, edges, strict=True)]
        return [(start, end, self._x(start), self._x(end)) for start, end in spans]

    def edges(self, offset: int) -> tuple[float, float]:
        """The leading and trailing edge of a character; the same place twice at the end of the line."""
        for start, end, leading, trailing in self.cells:
            if start <= offset < end:
                return leading, trailing
        x = self.cells[-1][3] if self.cells else self._x(self.start)
        return x, x

    def intervals(self, start: int, end: int) -> list[Interval]:
        """What the range covers on this line, left to right: several stretches where directions mix, never none."""
        is_wrapped = end > self.end == self.stop
        start, end = (max(self.start, min(offset, self.end)) for offset in (start, end))
        if is_wrapped and end - 1 > start and self._shaped.shown[end - 1 - self._shaped.block.start] == " ":
            end -= 1
        if not self._shaped.has_both_directions:
            return [(min(self._x(start), self._shaped.width), min(self._x(end), self._shaped.width))]
        covered = sorted((min(a, b), max(a, b)) for first, last, a, b in self.cells if first < end and start < last)
        joined: list[Interval] = []
        for left, right in covered:
            if joined and left <= joined[-1][1] + 1:
                joined[-1] = (joined[-1][0], max(right, joined[-1][1]))
            else:
                joined.append((left, right))
        return joined or [(self.edges(start)[0], self.edges(start)[0])]

    def character_at(self, x: float) -> int | None:
        return next((start for start, _, a, b in self.cells if min(a, b) <= x < max(a, b)), None)

    def boundary_at(self, x: float) -> int:
        """The place between two characters that is nearest to x."""
        for start, end, leading, trailing in self.cells:
            if min(leading, trailing) <= x < max(leading, trailing):
                return start if abs(x - leading) <= abs(x - trailing) else end
        is_past_the_end = bool(self.cells) and (x > self.cells[0][2]) != self.is_right_to_left
        return self.end if is_past_the_end else self.start
