"""The geometry of one line. x counts from the left edge of the text, and y from the top of the text's band."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from ...core.model import Fragment
from .captions import Decoration, Glyph
from .scene import Arc, Badge, Mark, Scene
from .shaping import Interval, Line


class Piece(Struct):
    """What one fragment covers on one line."""

    mark: Mark
    fragment: Fragment
    intervals: list[Interval]
    level: int = 0
    """How many underlines, or highlights, are nested inside it."""

    @property
    def home(self) -> Interval:
        """The stretch that its label stands over."""
        intervals = self.intervals
        return intervals[0] if len(intervals) == 1 else max(intervals, key=lambda interval: interval[1] - interval[0])

    @property
    def left(self) -> float:
        return self.intervals[0][0]

    @property
    def right(self) -> float:
        return self.intervals[-1][1]


class Join(Struct):
    """A dashed line between fragments, or from one to the margin."""

    mark: Mark
    left: float
    right: float
    y: float


class Label(Struct):
    piece: Piece
    rect: QRectF
    text: str
    is_head: bool
    """The first fragment's label has the words and the arcs. The others only say that the mention goes on."""
    decoration: Decoration = Decoration()
    glyphs: tuple[tuple[Glyph, float], ...] = ()
    badges: tuple[tuple[Badge, float], ...] = ()
    """Both with their widths."""
    level: int = 0

    def badge_rects(self) -> list[tuple[Badge, QRectF]]:
        rects, right = [], self.rect.right()
        for badge, width in reversed(self.badges):
            right -= width
            rects.append((badge, QRectF(right, self.rect.top(), width, self.rect.height())))
        return rects


class Curve(Struct):
    """An arc, or the part of it that is on this line."""

    arc: Arc
    points: list[QPointF]
    """Its ends and corners, from source to target. An end is on a label or in the margin."""
    text: str
    rect: QRectF


class Drawing(Struct):
    """One system's marks on one line."""

    scene: Scene
    pieces: list[Piece] = []
    joins: list[Join] = []
    labels: list[Label] = []
    curves: list[Curve] = []
    above: float = 0
    below: float = 0
    """The room that it needs on either side of the band."""


class Row(Struct, eq=False):
    """A line of text with a drawing for each system, or a document's heading, which has no line."""

    index: int
    start: int
    stop: int
    line: Line | None
    drawings: list[Drawing]
    above: int
    height: int
    heading: str = ""
    remark: str = ""


def collide(first: Interval, second: Interval, gap: float = 0) -> bool:
    return first[0] < second[1] + gap and second[0] < first[1] + gap
