"""Where the characters of a line with both directions stand.

Qt's cursor positions are ambiguous where the direction changes, so this asks for the glyphs.
"""

from itertools import groupby

from PySide6.QtGui import QTextLine

Edges = tuple[float, float]
"""Leading, then trailing."""


def character_edges(line: QTextLine, characters: list[tuple[int, int]], is_right_to_left: bool) -> list[Edges]:
    """The characters are ranges of UTF-16 units, in the order of the text."""
    edges: list[Edges | None] = []
    boxes = [(character, _box(line, *character)) for character in characters]
    for backwards, group in groupby(boxes, key=lambda each: each[1] and each[1][2]):
        run = list(group)
        whole = _box(line, run[0][0][0], run[-1][0][1]) if backwards else None
        x = whole[1] if whole else 0
        for _, box in run:
            if box and whole:
                # Qt misplaces the parts of a right-to-left ligature, such as lam-alef, but gets their widths right.
                edges.append((x, x := x - (box[1] - box[0])))
            else:
                edges.append(box and box[:2])
    known = [x for pair in edges if pair for x in pair]
    return [
        pair or _gap(line, start, known, is_right_to_left) for pair, (start, _) in zip(edges, characters, strict=True)
    ]


def _box(line: QTextLine, start: int, end: int) -> tuple[float, float, bool] | None:
    runs = line.glyphRuns(start, end - start)
    rects = [run.boundingRect() for run in runs]
    return (min(r.left() for r in rects), max(r.right() for r in rects), runs[0].isRightToLeft()) if runs else None


def _gap(line: QTextLine, start: int, known: list[float], is_right_to_left: bool) -> Edges:
    """A tab has no glyph. It reaches to the next character's edge."""
    x: float = line.cursorToX(start)[0]  # pyright: ignore[reportIndexIssue]
    if is_right_to_left:
        return x, max((edge for edge in known if edge < x - 0.1), default=x)
    return x, min((edge for edge in known if edge > x + 0.1), default=x)
