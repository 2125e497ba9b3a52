"""Fitting names and figures into the room that a plot has, for the window and for SVG alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from .plot import Axis, Plot, Shape

Measure = Callable[[str], float]

SLANT = 0.71
"""The height, and the width, of slanted text that is 1 long."""
_PIECE = re.compile(r"[^ _/-]*[ _/-]*")
_LONGEST = 200


def elided(text: str, width: float, measure: Measure) -> str:
    """Cut in the middle, since related names differ at their ends."""
    text = " ".join(text.split())
    kept = min(len(text), _LONGEST)
    shown = text
    while kept > 1 and measure(shown) > width:
        kept -= 1
        shown = f"{text[: kept - kept // 2]}…{text[len(text) - kept // 2 :]}"
    return shown


def upright(names: Sequence[str], width: float, most_lines: int, measure: Measure) -> list[list[str]] | None:
    """The lines of each name. None if one does not fit, and all must be slanted."""
    result = [_wrapped(name, width, measure) for name in names]
    fits = all(len(lines) <= most_lines and max(map(measure, lines)) <= width for lines in result)
    return result if fits else None


def _wrapped(text: str, width: float, measure: Measure) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(" ".join(text.split())):
        if piece and lines[-1] and measure((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def group_spans(axis: Axis) -> Iterator[tuple[str, float, float]]:
    for group, members in groupby(range(len(axis.groups)), key=axis.groups.__getitem__):
        places = list(members)
        yield group, places[0] - 0.45, places[-1] + 0.45


def figures_fit(plot: Plot, step: float, measure: Measure) -> bool:
    """Whether every bar has room for its figure. `step` is the distance between two names."""
    room = step * (plot.bar_width if plot.legend else 1)
    return plot.shape is Shape.BARS and all(measure(mark.text) + 2 <= room for mark in plot.marks)
