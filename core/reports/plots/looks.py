"""Colours and symbols that show on light and dark paper alike."""

from collections.abc import Sequence
from math import cos, pi, sin

from ...project.desk import Desk

GOOD, BAD, NEUTRAL, GOLD = "#009e73", "#d55e00", "#2b8ccc", "#c99a1c"
COLOURS = ("#2b8ccc", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#8a6fdf", "#56c4d8", "#8f9a27", "#a5714e", "#8a9099")


def _round(corners: int, radius: float) -> tuple[tuple[float, float], ...]:
    angles = (2 * pi * corner / corners for corner in range(corners))
    return tuple((radius * sin(angle), -radius * cos(angle)) for angle in angles)


_PLUS = ((-1, -3), (1, -3), (1, -1), (3, -1), (3, 1), (1, 1), (1, 3), (-1, 3), (-1, 1), (-3, 1), (-3, -1), (-1, -1))
# Outlines about 1 wide. Seven symbols and ten colours tell 70 systems apart.
SYMBOLS = {
    "circle": _round(16, 0.5),
    "square": ((-0.43, -0.43), (0.43, -0.43), (0.43, 0.43), (-0.43, 0.43)),
    "triangle": _round(3, 0.65),
    "diamond": _round(4, 0.6),
    "wedge": _round(3, -0.65),
    "plus": tuple((x / 5.5, y / 5.5) for x, y in _PLUS),
    "cross": tuple(((x - y) / 7.5, (x + y) / 7.5) for x, y in _PLUS),
}


def looks(desk: Desk, shown: Sequence[str]) -> dict[str, tuple[str, str]]:
    """A system keeps its colour and symbol from plot to plot, unless two of a few would have one colour."""
    places = {name: place for place, name in enumerate(sorted({r.name for p in desk.projects for r in p.runs}))}
    usual = {name: COLOURS[places[name] % len(COLOURS)] for name in shown}
    spare = [colour for colour in COLOURS if colour not in usual.values()] if len(shown) <= len(COLOURS) else []
    result: dict[str, tuple[str, str]] = {}
    for name in sorted(shown):
        is_taken = any(usual[name] == colour for colour, _ in result.values())
        colour = spare.pop(0) if is_taken and spare else usual[name]
        result[name] = colour, list(SYMBOLS)[places[name] % len(SYMBOLS)]
    return result


def opacity(shade: float) -> float:
    """Of a grid's cell. Its figure stays readable in the colour of ordinary text."""
    return 0.12 + 0.55 * shade**0.5
