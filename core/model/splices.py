"""Splices: changes to a text, and how they move the offsets around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import attrgetter

from msgspec import Struct

from .spans import Span
from .tokens import TokenRow


class Splice(Struct, frozen=True, omit_defaults=True):
    at: int
    """In the text as it was before any splice of its edit."""
    removed: str = ""
    inserted: str = ""

    @property
    def end(self) -> int:
        return self.at + len(self.removed)


def spliced(text: str, splices: Sequence[Splice]) -> str:
    """The splices are in order and apart."""
    starts = (0, *(each.end for each in splices))
    pieces = (text[start : each.at] + each.inserted for start, each in zip(starts, splices, strict=False))
    return "".join(pieces) + text[starts[-1] :]


class Shift:
    """Moves what lies clear of the splices. What is inserted at the edge of a span stays outside it."""

    def __init__(self, splices: Sequence[Splice]) -> None:
        self._splices = splices
        self._starts, self._ends = [each.at for each in splices], [each.end for each in splices]
        self._moves = [0, *accumulate(len(each.inserted) - len(each.removed) for each in splices)]

    def start(self, offset: int) -> int:
        return offset + self._moves[bisect_right(self._ends, offset)]

    def end(self, offset: int) -> int:
        return offset + self._moves[bisect_left(self._starts, offset)]

    def span(self, span: Span) -> Span:
        return tuple([(self.start(start), self.end(end)) for start, end in span])

    def rows(self, rows: Sequence[TokenRow]) -> list[TokenRow]:
        """Of tokens in order, none of which a splice touches."""
        bounds = [0, *(bisect_left(rows, end, key=attrgetter("start")) for end in self._ends), len(rows)]
        return [
            TokenRow(each.start + move, each.end + move, each.row, each.lead, each.trail) if move else each
            for (first, past), move in zip(pairwise(bounds), self._moves, strict=True)
            for each in rows[first:past]
        ]

    def undoing(self) -> tuple[Splice, ...]:
        pairs = zip(self._splices, self._moves, strict=False)
        return tuple(Splice(each.at + move, each.inserted, each.removed) for each, move in pairs)
