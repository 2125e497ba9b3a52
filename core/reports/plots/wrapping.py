"""Fitting names into the room beside an axis."""

import re
from collections.abc import Callable

Measure = Callable[[str], float]

_PIECE = re.compile(r"[^ _./-]*[ _./-]*")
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


def wrapped(text: str, width: float, most_lines: int, measure: Measure) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(" ".join(text.split())):
        if piece and lines[-1] and len(lines) < most_lines and measure((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [elided(line, width, measure) for line in lines]
