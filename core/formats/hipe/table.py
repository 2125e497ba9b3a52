"""The rows of a HIPE file, with what is wrong in them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from ...io.text_files import spaces_for_tabs
from ...model import InputError, Problem
from ...text.wording import plural, quote
from ..conll.table import Row
from ..conll.tags import NOT_GIVEN, OUTSIDE

TOKEN, COARSE, LINKS, FLAGS = "TOKEN", "NE-COARSE-LIT", "NEL-LIT", "MISC"
HEADER = (
    TOKEN,
    COARSE,
    "NE-COARSE-METO",
    "NE-FINE-LIT",
    "NE-FINE-METO",
    "NE-FINE-COMP",
    "NE-NESTED",
    LINKS,
    "NEL-METO",
    FLAGS,
)
BASES = {"NE-FINE-LIT": COARSE, LINKS: COARSE, "NE-FINE-METO": "NE-COARSE-METO", "NEL-METO": "NE-COARSE-METO"}
NO_SPACE, SENTENCE_END, LINE_END = "NoSpaceAfter", "EndOfSentence", "EndOfLine"
DOCUMENT_ID = re.compile(r"#\s*(?:\w+:)?document_id\b[ =]*([^\t\r\n]*?) *(?=[\t\r\n]|$)")
_TAG = re.compile(r"([BIESLU])-(\S.*)", re.IGNORECASE)
_PREFIXES = {"S": "B", "U": "B", "E": "I", "L": "I"}


@lru_cache(4096)
def as_tag(cell: str) -> str:
    """In IOB, as HIPE-scorer reads it. O for a cell that is no tag."""
    found = _TAG.fullmatch(cell.strip())
    return f"{_PREFIXES.get(found[1].upper(), found[1].upper())}-{found[2]}" if found else OUTSIDE


def holds_links(name: str) -> bool:
    return name.startswith("NEL-")


def token_rows(lines: Sequence[str], first: int, width: int) -> Iterator[tuple[int, Row]]:
    """Some tokens start with “#”, as comments do."""
    for number in range(first, len(lines)):
        cells = lines[number].rstrip("\r\n").split("\t")
        is_comment = cells[0][:1] == "#" and (not any(cells[1:2]) or " = " in cells[0] or len(cells) < width - 1)
        if cells[0] and not is_comment and not lines[number].isspace():
            yield number, tuple(cells)


class HipeTable:
    """Lines and columns count from 0."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self.lines, self.path = lines, path
        self.head = next((n for n, line in enumerate(lines) if line.strip() and line[0] != "#"), 0) + 1
        if "\t" not in lines[self.head - 1]:
            raise spaces_for_tabs("HIPE TSV", path, self.head)
        self.names = [each.strip().upper() for each in lines[self.head - 1].rstrip().split("\t")]
        self.width, self.problems = len(self.names), list[Problem]()
        self.rows = dict(token_rows(lines, self.head, self.width))
        if not self.rows:
            raise InputError("empty-file", "the file holds no tokens", path, self.head)
        if bare := next(
            (n for n, row in self.rows.items() if len(row) == 1 and len(row[0].split()) >= self.width - 1), None
        ):
            raise spaces_for_tabs("HIPE TSV", path, bare + 1)
        short = [n for n, row in self.rows.items() if len(row) < self.width]
        long = [n for n, row in self.rows.items() if len(row) > self.width and any(map(str.strip, row[self.width :]))]
        for found, fate in ((short, "the missing ones are read as “_”"), (long, "the surplus ones are not read")):
            if found:
                how = f"{plural(len(self.rows[found[0]]), 'cell')} under a header of {self.width} columns"
                self._warn(
                    "cell-count", f"this line has {how}, and {plural(len(found), 'line')} in all; {fate}", found[0]
                )
        self.rows.update({n: (*self.rows[n], *"_" * self.width)[: self.width] for n in short})

    def column(self, name: str) -> int:
        if name not in self.names:
            raise InputError("bad-column", f"its header has no column {name}", self.path, self.head)
        return self.names.index(name)

    def named(self, chosen: str, flag: str) -> str:
        """The heading of a column of tags or links, from its heading in any case or its number."""
        numbers = {str(number): name for number, name in enumerate(self.names, 1)}
        if (
            not (name := numbers.get(chosen.removeprefix("column "), chosen.upper())).startswith("NE")
            or name not in self.names
        ):
            there = ", ".join(each for each in self.names if each.startswith("NE"))
            raise InputError(
                "bad-column",
                f"column {chosen} ({flag}) holds no tags or links; these do: {there}",
                self.path,
                self.head,
            )
        return name

    def check(self, name: str) -> None:
        column = self.column(name)
        cells = {row[column] for row in self.rows.values()}
        odd = {c for c in cells if c.strip().upper() not in (*NOT_GIVEN, OUTSIDE) and as_tag(c) == OUTSIDE}
        if found := [n for n, row in self.rows.items() if row[column] in odd] if odd and not holds_links(name) else []:
            what = f"{quote(self.rows[found[0]][column])} in {name} is no tag such as B-loc, I-loc or O"
            self._warn("odd-line", f"{what}; it is read as O, in {plural(len(found), 'line')}", found[0])
        if found := [n for n, row in self.rows.items() if not row[column].strip()] if "" in cells else []:
            self._warn("empty-cell", f"{name} is empty here, and read as “_” in {plural(len(found), 'line')}", found[0])

    def _warn(self, code: str, message: str, number: int) -> None:
        self.problems.append(Problem(code, message, self.path, number + 1))


def gap_after(row: Row, flags: int | None) -> str:
    held = row[flags].strip().split("|") if flags is not None and row[flags] != "_" else ()
    return "\n" if SENTENCE_END in held else "" if NO_SPACE in held else " "


def opens_after_hash(rows: Sequence[Row], column: int, first: int) -> bool:
    """Whether a mention opens with I- after a “#” token. HIPE-scorer skips that token, so the mention may run on."""
    return first > 0 and rows[first - 1][0][0] == "#" and as_tag(rows[first][column])[0] == "I"
