"""A file's layers as columns, and the mentions that their cells give."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from ...model import NIL, Mention
from ..parts.token_rows import TokenText
from .table import Grid
from .tags import NOT_GIVEN, OUTSIDE, Chunk

_QID = re.compile(r"q[0-9]+|nil", re.IGNORECASE)


class Column(Struct, frozen=True):
    """How one layer is read and written."""

    index: int
    layer: str = ""
    tagging: str = "IOB2"
    is_typed: bool = True
    joint: str = "-"
    """Between a tag's prefix and its type."""
    outside: str = OUTSIDE
    """What a token in no mention has."""
    has_mentions: bool = True
    links_of: int | None = None
    """For a column of links, that of the tags whose mentions they are on."""


class Habits(Struct, frozen=True):
    """How a file writes its rows. It is the `details` of each document's source."""

    grid: Grid
    columns: tuple[Column, ...]
    is_strict: bool = False
    choice: "Choice | None" = None
    tagging: str = ""
    """As the corpus was given it. Another one there asks for the layers in view to be written anew."""
    mark: str = ""
    """The line that starts a document, if there is one."""
    numbers: tuple[int, int] | None = None
    """The column that counts a sentence's tokens, and its first number."""
    copied: tuple[int, ...] = ()
    """The columns that are the same throughout a sentence, such as its id."""
    tag_columns: tuple[int, ...] = ()
    """All of them, also a prediction's."""
    flags: int | None = None
    """HIPE's MISC."""
    spellings: dict[tuple[str, str], str] = {}
    """Where case does not count: by layer and type in lower case, how the file spells that type."""

    def start_in(self, line: str) -> int:
        spans = self.grid.spans(line) if self.grid.token else ()
        return spans[self.grid.token][0] if self.grid.token < len(spans) else 0


class Choice(Struct, frozen=True):
    """What was decided for a gold, which holds for its systems."""

    column: int
    name: str = ""
    layers: tuple[int, ...] = ()
    """The file's columns of tags, without a prediction."""
    width: int = 0


def entities_in(cell: str) -> tuple[str, ...]:
    """A system may give a ranked list. Case does not count in Wikidata's ids."""
    written = (each.strip() for each in cell.split("|"))
    return tuple(NIL if each.upper() == "NIL" else each.upper() if _QID.fullmatch(each) else each for each in written)


def link_cell(mention: Mention) -> str:
    return "|".join("NIL" if each == NIL else each for each in mention.candidates or (mention.entity or NIL,))


def linked(chunks: Iterable[Chunk], cells: Sequence[str], splits: bool) -> list[Chunk]:
    """The chunks that have links, with the cell in place of the type. A linked token in no chunk stands alone.

    A chunk has the link of its first token or, with `splits`, is divided wherever the cell changes.
    """
    found: list[Chunk] = []
    done = 0
    for first, past, _ in (*chunks, (len(cells), len(cells), "")):
        found += ((place, place + 1, cells[place]) for place in range(done, first) if cells[place] not in NOT_GIVEN)
        for _, run in groupby(range(first, past), lambda place: splits and cells[place].upper()):
            places = list(run)
            found += [(places[0], places[-1] + 1, cells[places[0]])] * (cells[places[0]] not in NOT_GIVEN)
        done = past
    return found


def mentions_of(chunks: Iterable[Chunk], column: Column, text: TokenText, first_key: int) -> list[Mention]:
    mentions = []
    for key, (first, past, label) in enumerate(chunks, first_key):
        start, end = text.fragment(first, past)
        if column.links_of is None:
            mentions.append(Mention(key, ((start, end),), label, text=text.text[start:end], layer=column.layer))
        else:
            best, *others = ranked = entities_in(label)
            own = {"candidates": ranked if others else (), "text": text.text[start:end], "layer": column.layer}
            mentions.append(Mention(key, ((start, end),), entity=best, **own))
    return mentions
