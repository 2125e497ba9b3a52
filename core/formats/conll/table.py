"""A CoNLL file's rows, and which column is which."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count
from operator import itemgetter, methodcaller
from pathlib import Path

from ...model import InputError
from ...model.problems import counted, quoted
from ..token_rows import DOCSTART
from .tags import OUTSIDE, is_tag, parts

_BY_SPACE = re.compile(r"[^ \t\r\n]+")
_BY_TAB = re.compile(r"(?:(?<=\t)|^)[^\t\r\n]*")
_METADATA = re.compile(r"# [\w. ]+ = ")
_HEADINGS = frozenset({"word", "words", "token", "tokens", "form"})
_BLANK = " \t\r\n"
_OTHER_SPACE = re.compile(r"[^\S \t\r\n]")

Row = tuple[str, ...]
"""Unlike lists, tuples of strings cost the garbage collector nothing."""


def replace_cell(line: str, cells: re.Pattern[str], column: int, value: str) -> str:
    cell = list(cells.finditer(line))[column]
    return line[: cell.start()] + value + line[cell.end() :]


class Table:
    """Lines and columns count from 0."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self._path = path
        self.cells, self._has_hashes = _BY_SPACE, "#" in "".join(lines)
        self.rows = self._split(lines)
        self.width, others = self._widths()
        if others and all("\t" in lines[number] for number in self.rows if lines[number][0] != "#"):
            self.cells = _BY_TAB  # Tokens may hold spaces, or be one.
            self.rows = self._split(lines)
            self.width, _ = self._widths()
        self.tag_columns = self._find_tags()
        suspects = self.rows.items() if self._has_hashes else ()
        for number in [n for n, row in suspects if lines[n][0] == "#" and self._is_comment(lines[n], row)]:
            del self.rows[number]
        first, names = next(iter(self.rows.items()), (0, []))
        if not any(map(is_tag, names)) and _HEADINGS.intersection(map(str.lower, names)):
            del self.rows[first]
        for number, row in self.rows.items() if set(map(len, self.rows.values())) != {self.width} else ():
            if len(row) != self.width:
                message = f"this line has {counted(len(row), 'column')}, where most have {self.width}"
                raise InputError("bad-line", message, path, number + 1)

    def _split(self, lines: list[str]) -> dict[int, Row]:
        is_plain = self.cells is _BY_SPACE and not _OTHER_SPACE.search("".join(lines))
        cells = map(str.split, lines) if is_plain else (self.cells.findall(line.rstrip(_BLANK)) for line in lines)
        rows = enumerate(map(tuple, cells))
        kept = dict(filter(itemgetter(1), rows)) if is_plain else {n: row for n, row in rows if any(row)}
        for number in compress(count(), map(methodcaller("startswith", DOCSTART), lines)):
            del kept[number]
        return kept

    def _plain_rows(self) -> list[Row]:
        plain = [row for row in self.rows.values() if row[0][:1] != "#"] if self._has_hashes else []
        return plain or list(self.rows.values())

    def _widths(self) -> tuple[int, bool]:
        widths = Counter(map(len, self._plain_rows()))
        return max(widths, key=widths.__getitem__, default=0), len(widths) > 1

    def _find_tags(self) -> list[int]:
        rows = [row for row in self._plain_rows() if len(row) == self.width]
        columns = (Counter(map(itemgetter(column), rows)) for column in range(self.width))
        tagged = (sum(uses for cell, uses in cells.items() if is_tag(cell)) for cells in columns)
        found = [column for column, number in enumerate(tagged) if 2 * number >= len(rows)]
        return found[1:] if len(found) == self.width else found

    def _is_comment(self, line: str, row: Row) -> bool:
        """A “#” with tags is a token like any other."""
        has_tags = len(row) == self.width and all(is_tag(row[column]) for column in self.tag_columns)
        return not has_tags or bool(_METADATA.match(line))

    def token_column(self) -> int:
        """The first that holds neither tags nor the tokens' numbers."""
        free = [column for column in range(self.width) if column not in self.tag_columns]
        is_counter = len(free) > 1 and all(row[free[0]].isdecimal() for row in self.rows.values())
        return free[is_counter]

    def _types(self, column: int) -> set[str]:
        tags = {row[column] for row in self.rows.values()}
        return {parts(tag)[1] for tag in tags if is_tag(tag) and tag != OUTSIDE}

    def are_alike(self, first: int, second: int) -> bool:
        """Whether two columns tag the same kind of thing, unlike CoNLL-2003's chunks and names."""
        ours, theirs = self._types(first), self._types(second)
        if ours and theirs:
            return bool(ours & theirs) or not any("NP" in types for types in (ours, theirs))
        return "NP" not in ours | theirs

    def gold_column(self, chosen: int | None) -> int:
        """The last with tags, or the one before it if the file holds gold and prediction."""
        if chosen is not None:
            return self._checked(chosen, "--column")
        if not self.tag_columns:
            self.check_tags(self.width - 1)
            raise InputError("bad-line", "a line needs a token and a tag such as B-PER or O", self._path, 1)
        *others, last = self.tag_columns
        return others[-1] if others and self.are_alike(others[-1], last) else last

    def system_column(self, chosen: int | None, golds: int | None) -> int:
        """The last with tags, unless that is another layer than the one chosen for the gold."""
        if chosen is not None:
            return self._checked(chosen, "--system-column")
        last = self.tag_columns[-1] if self.tag_columns else self.gold_column(None)
        if golds is not None and golds - 1 in self.tag_columns and not self.are_alike(golds - 1, last):
            return golds - 1
        return last

    def _checked(self, chosen: int, flag: str) -> int:
        if chosen - 1 not in self.tag_columns:
            there = " and ".join(str(column + 1) for column in self.tag_columns) or "none"
            message = f"column {chosen} ({flag}) holds no tags; of its {self.width} columns, those with tags: {there}"
            raise InputError("bad-column", message, self._path, next(iter(self.rows), 0) + 1)
        return chosen - 1

    def check_tags(self, column: int) -> None:
        if bad := {tag for tag in set(map(itemgetter(column), self.rows.values())) if not is_tag(tag)}:
            number, row = next(item for item in self.rows.items() if item[1][column] in bad)
            message = f"{quoted(row[column])} in column {column + 1} is no tag such as B-PER, I-PER or O"
            raise InputError("bad-tag", message, self._path, number + 1)

    def column_of(self, sentence: Sequence[int], column: int) -> list[str]:
        return list(map(itemgetter(column), map(self.rows.__getitem__, sentence)))
