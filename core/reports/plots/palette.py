"""Colours and symbols that show on light and dark paper alike."""

from collections.abc import Sequence
from itertools import cycle
from math import cos, pi, sin

from ...project.session import Session

GOOD, BAD, NEUTRAL, GOLD = "#009e73", "#d55e00", "#2b8ccc", "#c99a1c"
COLOURS = ("#5b8db8", "#d9a052", "#5fa287", "#bf84a6", "#c97b5d", "#8f83c2", "#6db3c0", "#9ba35b", "#a58368", "#8a9099")


Outline = tuple[tuple[float, float], ...]


def _round(corners: int, *radii: float, turn: float = 0) -> Outline:
    """Several radii take turns, which makes a star. `turn` is in whole turns."""
    angles = (2 * pi * (corner / corners + turn) for corner in range(corners))
    return tuple((radius * sin(angle), -radius * cos(angle)) for angle, radius in zip(angles, cycle(radii)))


def _drawn(*corners: tuple[int, int], turn: float = 0) -> Outline:
    """On a grid from -3 to 3."""
    c, s = cos(2 * pi * turn) / 5.8, sin(2 * pi * turn) / 5.8
    return tuple((x * c - y * s, x * s + y * c) for x, y in corners)


_PLUS = ((-1, -3), (1, -3), (1, -1), (3, -1), (3, 1), (1, 1), (1, 3), (-1, 3), (-1, 1), (-3, 1), (-3, -1), (-1, -1))
_HOURGLASS, _DASH = ((-3, -3), (3, -3), (-3, 3), (3, 3)), ((-3, -1), (3, -1), (3, 1), (-3, 1))
_CHEVRON, _TEE = (
    ((0, -3), (3, 0), (3, 3), (0, 0), (-3, 3), (-3, 0)),
    ((-3, -3), (3, -3), (3, -1), (1, -1), (1, 3), (-1, 3), (-1, -1), (-3, -1)),
)
# About 1 wide, the plainest first. With the ten colours, they tell 210 systems apart.
SYMBOLS = {
    "circle": _round(16, 0.5),
    "square": _round(4, 0.6, turn=1 / 8),
    "triangle": _round(3, 0.65),
    "diamond": _round(4, 0.6),
    "wedge": _round(3, -0.65),
    "plus": _drawn(*_PLUS),
    "cross": _drawn(*_PLUS, turn=1 / 8),
    "star": _round(10, 0.68, 0.3),
    "left": _round(3, 0.65, turn=-1 / 4),
    "right": _round(3, 0.65, turn=1 / 4),
    "hourglass": _drawn(*_HOURGLASS),
    "bow tie": _drawn(*_HOURGLASS, turn=1 / 4),
    "chevron": _drawn(*_CHEVRON),
    "vee": _drawn(*_CHEVRON, turn=1 / 2),
    "tee": _drawn(*_TEE),
    "tack": _drawn(*_TEE, turn=1 / 2),
    "pillar": _drawn(*_DASH, turn=1 / 4),
    "dash": _drawn(*_DASH),
    "slash": _drawn(*_DASH, turn=-1 / 8),
    "backslash": _drawn(*_DASH, turn=1 / 8),
    "corner": _drawn((-3, -3), (-1, -3), (-1, 1), (3, 1), (3, 3), (-3, 3)),
}


def looks(session: Session, shown: Sequence[str]) -> dict[str, tuple[str, str]]:
    """A system keeps its colour and symbol from plot to plot, unless another has it and there is one to spare."""
    places = {name: place for place, name in enumerate(sorted({r.name for p in session.projects for r in p.runs}))}
    names = sorted(shown)
    colours, symbols = (_dealt([places[name] for name in names], stock) for stock in (COLOURS, tuple(SYMBOLS)))
    return dict(zip(names, zip(colours, symbols, strict=True), strict=True))


def _dealt(places: list[int], stock: tuple[str, ...]) -> list[str]:
    usual = [stock[place % len(stock)] for place in places]
    spare = [each for each in stock if each not in usual]
    return [spare.pop(0) if spare and each in usual[:place] else each for place, each in enumerate(usual)]


def opacity(shade: float) -> float:
    """Of a grid's cell. Its figure stays readable in the colour of ordinary text."""
    return 0.12 + 0.55 * shade**0.5
