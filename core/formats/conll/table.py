"""A CoNLL file's rows and cells, and which columns hold tokens and tags."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, pairwise
from operator import itemgetter, methodcaller
from pathlib import Path

from msgspec import Struct

from ...model import InputError
from ...text.wording import plural, quote
from ..parts.token_rows import DOCSTART
from .tags import NOT_GIVEN, OUTSIDE, as_tag, is_tag, tags_among, with_prefix

_BY_SPACE = re.compile(r"[^ \t\r\n]+")
_BY_TAB = re.compile(r"(?:(?<=\t)|^)[^\t\r\n]*")
_METADATA = re.compile(r"# [\w.: ]+ = ")
_HEADINGS = frozenset({"word", "words", "token", "tokens", "form"})
_TYPE = re.compile(r"[^\W\d_]\S*")
_SAMPLE = 2000
_BLANK = " \t\r\n"
_OTHER_SPACE = re.compile(r"[^\S \t\r\n]")

Row = tuple[str, ...]
"""Unlike lists, tuples of strings cost the garbage collector nothing."""


class Grid(Struct, frozen=True):
    """Where a line's cells are, also if it has more or fewer than the others."""

    has_tabs: bool
    """Only tabs divide cells, so a cell may hold spaces or nothing."""
    width: int
    token: int
    last_tags: int

    def spans(self, line: str) -> list[tuple[int, int]]:
        is_tabbed = self.has_tabs and "\t" in line
        spans = [cell.span() for cell in (_BY_TAB if is_tabbed else _BY_SPACE).finditer(line.rstrip("\r\n"))]
        surplus = len(spans) - self.width
        if surplus > 0 and not is_tabbed and is_tag(line[slice(*spans[self.last_tags + surplus])]):
            spans[self.token : self.token + surplus + 1] = [(spans[self.token][0], spans[self.token + surplus][1])]
        elif surplus == -1 and not (is_tabbed or self.token) and line[0] in _BLANK:
            spans.insert(0, (0, 1))  # The token is white space.
        return spans

    def row(self, line: str) -> Row:
        cells = [line[start:end] for start, end in self.spans(line)]
        return (*cells, *[""] * self.width)[: self.width]

    def with_cell(self, line: str, column: int, value: str) -> str:
        spans = self.spans(line)
        if column < len(spans):
            start, end = spans[column]
            return line[:start] + value + line[start + len(line[start:end].rstrip()) :]
        end, gap = spans[-1][1], "\t" if self.has_tabs else " "
        return line[:end] + gap.join(("", *"_" * (column - len(spans)), value)) + line[end:]


class Table:
    """Lines and columns count from 0."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self.path, self._lines, self._has_hashes = path, lines, "#" in "".join(lines)
        self.rows, has_tabs = self._split(False), False
        self.width, self._is_ragged = self._widths()
        if self._is_ragged and 2 * sum("\t" in lines[number] for number in self.rows) > len(self.rows):
            self.rows, has_tabs = self._split(True), True
            self.width, self._is_ragged = self._widths()
        self.tag_columns, self.sparse_columns = self._find_tags()
        """In the sparse ones, most tokens have “_” or nothing in place of O."""
        self._not_tokens = {*self.tag_columns, *self.sparse_columns}
        suspects = self.rows.items() if self._has_hashes else ()
        for number in [n for n, row in suspects if lines[n][0] == "#" and self._is_comment(lines[n], row)]:
            del self.rows[number]
        self.names: Row = ()
        first, names = next(iter(self.rows.items()), (0, ()))
        if not any(map(is_tag, names)) and _HEADINGS.intersection(map(str.lower, names)):
            self.names = self.rows.pop(first)
        self.grid = Grid(has_tabs, self.width, self._token_column(), max(self.tag_columns, default=self.width - 1))
        self.odd: dict[int, str] = {}
        """By line, what is odd about it and how it is read."""
        for number, row in self.rows.items() if self._is_ragged or self._has_hashes else ():
            if len(row) != self.width:
                self._fit(number, row)
        self._values: dict[int, Counter[str]] = {}
        self.bare_columns = list(filter(self._is_bare, self.tag_columns))
        for number, row in self.rows.items() if self.bare_columns else ():
            self.rows[number] = with_prefixes(row, self.bare_columns)
            self._values.clear()

    def _is_bare(self, column: int) -> bool:
        """Whether its tags are types alone. A few odd cells among no others are not enough to tell."""
        cells = {cell: uses for cell, uses in self.values(column).items() if cell not in (OUTSIDE, *NOT_GIVEN)}
        bare = sum(uses for cell, uses in cells.items() if _TYPE.fullmatch(cell) and not is_tag(cell.upper()))
        return 10 * bare > 9 * sum(cells.values())

    def _split(self, has_tabs: bool) -> dict[int, Row]:
        lines = self._lines
        if has_tabs:
            cells = (line.rstrip(" \r\n").split("\t") if line.strip(_BLANK) else () for line in lines)
        else:
            cells = map(_BY_SPACE.findall if _OTHER_SPACE.search("".join(lines)) else str.split, lines)
        kept = dict(filter(itemgetter(1), enumerate(map(tuple, cells))))
        for number in compress(count(), map(methodcaller("startswith", DOCSTART), lines)):
            del kept[number]
        return kept

    def _fit(self, number: int, row: Row) -> None:
        self.rows[number] = fitted = self.grid.row(self._lines[number])
        if fitted != (*row, *[""] * self.width)[: self.width] or any(map(str.strip, row[self.width :])):
            token = quote(fitted[self.grid.token]) if fitted[self.grid.token].strip() else "white space"
            self.odd[number] = f"this line has {plural(len(row), 'column')}, where most have {self.width}"
            self.odd[number] += f"; its token is taken to be {token}"

    def _plain_rows(self) -> list[Row]:
        plain = [row for row in self.rows.values() if row[0][:1] != "#"] if self._has_hashes else []
        return plain or list(self.rows.values())

    def _widths(self) -> tuple[int, bool]:
        widths = Counter(map(len, self._plain_rows()))
        return max(widths, key=lambda width: (width > 1, widths[width], -width), default=0), len(widths) > 1

    def _find_tags(self) -> tuple[list[int], list[int]]:
        rows = self._plain_rows()
        rows = [row for row in rows if len(row) == self.width] if self._is_ragged else rows
        dense, sparse = [], []
        for column in range(self.width):
            if (
                column == 0
                and len(rows) > _SAMPLE
                and 10 * len(list(tags_among(e[0] for e in _sample(rows)))) < _SAMPLE
            ):
                continue  # They are words, which need no counting.
            cells = Counter(map(itemgetter(column), rows))
            tags = {cell: cells[cell] for cell in tags_among(cells)}
            given = len(rows) - sum(cells[blank] for blank in NOT_GIVEN)
            if 2 * sum(tags.values()) >= len(rows):
                dense.append(column)
            elif column and 2 * sum(uses for tag, uses in tags.items() if tag[1:]) > given:
                sparse.append(column)
        dense = dense[1:] if len(dense) == self.width else dense
        if not (dense or sparse) and self.width > 1 and any(row[-1] == OUTSIDE for row in rows):
            return [self.width - 1], []  # Bare tags, on most of the tokens.
        return (dense, sparse) if dense else (sparse, [])

    def _is_comment(self, line: str, row: Row) -> bool:
        """A “#” with tags is a token like any other."""
        cells = [row[column] for column in self.tag_columns] if len(row) == self.width else []
        has_tags = any(map(is_tag, cells)) and all(is_tag(cell) or cell in NOT_GIVEN for cell in cells)
        return not has_tags or bool(_METADATA.match(line))

    def _token_column(self) -> int:
        """The one so named, or the first that holds no tags, no tokens' numbers and no document's or sentence's id."""
        free = [column for column in range(self.width) if column not in self._not_tokens]
        named = (column for column in free if self.name(column).lower() in _HEADINGS)
        likely = (column for column in free if len(free) > 1 and not self._holds_ids(column))
        return next(named, next(likely, free[0] if free else 0))

    def _holds_ids(self, column: int) -> bool:
        return all(cell.isdecimal() for _, cell in self._cells(column)) or self.is_constant(column)

    def _cells(self, column: int) -> Iterator[tuple[int, str]]:
        return ((number, row[column]) for number, row in self.rows.items() if len(row) == self.width)

    def is_constant(self, column: int) -> bool:
        """Within each sentence."""
        steps = (a == b for (above, a), (number, b) in pairwise(self._cells(column)) if above + 1 == number)
        return next(steps, False) and all(steps)

    def counts_from(self, column: int, sentences: Iterable[Sequence[int]]) -> int | None:
        """The first number, if the column numbers the tokens of every sentence."""
        if (first := next(iter(self.rows.values()))[column]) not in ("0", "1"):
            return None
        numbered = (
            column_of(self.rows, each, column) == list(map(str, range(int(first), int(first) + len(each))))
            for each in sentences
        )
        return int(first) if all(numbered) else None

    def name(self, column: int) -> str:
        return self.names[column].strip() if column < len(self.names) else ""

    def title(self, column: int) -> str:
        return f"column {column + 1}" + (f" {quote(self.name(column))}" if self.name(column) else "")

    def values(self, column: int) -> Counter[str]:
        if column not in self._values:
            self._values[column] = Counter(map(itemgetter(column), self.rows.values()))
        return self._values[column]

    def check_tags(self, column: int) -> None:
        """A few cells that are no tags are noted as odd. If they outnumber the mentions' tags, the file is refused."""
        cells = self.values(column)
        if not (odd := {cell for cell in cells if not is_tag(cell.strip()) and cell != "_"}):
            return
        if column in self.sparse_columns or cells[OUTSIDE] == 0:  # The file has its own mark for O.
            odd -= NOT_GIVEN
        found = [(number, row[column]) for number, row in self.rows.items() if row[column] in odd]
        wrong = [(number, cell) for number, cell in found if cell not in NOT_GIVEN]
        if len(wrong) > sum(uses for cell, uses in cells.items() if cell != OUTSIDE and is_tag(cell)):
            message = f"{quote(wrong[0][1])} in column {column + 1} is no tag such as B-PER, I-PER or O"
            raise InputError("bad-tag", message, self.path, wrong[0][0] + 1)
        for number, cell in found:
            what = f"{quote(cell)} in column {column + 1} is no tag" if cell else f"column {column + 1} has no tag"
            self.odd[number] = f"{what} such as B-PER, I-PER or O; it is read as O"


def with_prefixes(row: Row, bare_columns: Container[int]) -> Row:
    return tuple(with_prefix(cell) if column in bare_columns else cell for column, cell in enumerate(row))


def column_of(rows: Mapping[int, Row], sentence: Sequence[int], column: int) -> list[str]:
    return [rows[line][column] for line in sentence]


def tags_in(rows: Mapping[int, Row], column: int, sentences: Sequence[Sequence[int]]) -> Iterator[list[str]]:
    for sentence in sentences:
        yield [cell if (cell := rows[line][column]) == OUTSIDE else as_tag(cell) for line in sentence]


def _sample(rows: Sequence[Row]) -> Iterator[Row]:
    return (rows[number * len(rows) // _SAMPLE] for number in range(_SAMPLE))
