"""Two IRIs on each line, then a relation and a confidence: both optional, in either order."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from ..io.sheets import Sheet, written_like
from ..io.text_files import Layout, ending, spaces_for_tabs, split_lines
from ..model import Document, InputError, Statement
from ..text.wording import quote
from .base import NotStorableError, ReadOptions
from .mappings import EQUIVALENT
from .mappings.base import MappingFormat, Parsed, number
from .mappings.rows import Rows
from .table_recognition import SPACED_ROW, is_mapping_row, mapping_sheet

_HEADER = "entity1\tentity2\trelation\tconfidence"
"""Written only where there is no mapping to tell the format by."""
_RELATION, _CONFIDENCE = "relation", "confidence"
_LIST = re.compile(r"[\[(].*[\])]")
"""Bio-ML lists candidates for ranking beside each mapping."""


def _columns(values: Sequence[str]) -> dict[str, int]:
    """Where a row has its relation and its confidence."""
    columns: dict[str, int] = {}
    for place, value in enumerate(values[2:4], 2):
        if value and not _LIST.fullmatch(value):
            columns.setdefault(_RELATION if number(value) is None else _CONFIDENCE, place)
    return columns


def _has_iri(values: Sequence[str]) -> bool:
    """Unlike a title such as “Results: run 3”."""
    return any(":" in value and " " not in value and not value.endswith(":") for value in values[:2])


class _Table(Struct, frozen=True):
    sheet: Sheet = field(default_factory=Sheet)
    last_row: Sequence[str] = ("", "", EQUIVALENT, "1.0")
    """New rows take after it."""

    def values(self, statement: Statement) -> dict[str, str]:
        confidence = "" if statement.confidence is None else written_like(statement.confidence, self.last_row[2:4])
        return {_RELATION: statement.predicate, _CONFIDENCE: confidence}

    def changed_row(self, row: str, old: Statement, new: Statement) -> str:
        sheet, before = self.sheet, self.values(old)
        cells = sheet.cells(row)
        for place, (was, value) in enumerate(((old.subject, new.subject), (old.object, new.object))):
            if value != was:
                cells[place] = sheet.cell_for(sheet.unquoted(cells[place]).replace(was, value, 1))
        for name, value in self.values(new).items():
            if value != before[name]:
                values = sheet.values(sheet.separator.join(cells))
                place = _columns(values).get(name)
                if place is None:
                    place = next((n for n in (2, 3) if n >= len(values) or not values[n]), 3)
                    if place >= len(values) or values[place]:
                        cells.insert(place, "")
                cells[place] = sheet.cell_for(value)
        return sheet.separator.join(cells)

    def new_row(self, statement: Statement) -> str:
        """Columns that the last row lacks are written only if they say something."""
        values, unsaid, order = self.values(statement), (EQUIVALENT, ""), _columns(self.last_row)
        names = [*order, *(name for name, value in values.items() if name not in order and value not in unsaid)]
        cells = map(self.sheet.cell_for, (statement.subject, statement.object, *map(values.__getitem__, names)))
        return self.sheet.separator.join(cells).rstrip(self.sheet.separator)


class AlignmentTsv(MappingFormat):
    name = "alignment_tsv"
    title = "Alignment TSV"
    suffix = ".tsv"

    def parse(self, data: bytes, path: Path, reading: ReadOptions) -> Parsed:
        lines, layout = split_lines(data, path)
        if reading.mends_tabs:
            lines = ["\t".join(line.split()) + ending(line) if SPACED_ROW.fullmatch(line) else line for line in lines]
        table, parsed, places, headers = _Table(mapping_sheet(lines)), Parsed(path), [], []
        for place, line in enumerate(lines):
            values = table.sheet.values(line)
            if not any(values) or values[0].startswith("#"):
                parsed.unmodelled["comment lines"] += any(values)
            elif SPACED_ROW.fullmatch(line):
                raise spaces_for_tabs(self.title, path, place + 1)
            elif values in headers or not (places or is_mapping_row(values) or _has_iri(values)):
                parsed.unmodelled["header rows"] += 1
                headers += [values] * (not places)
            elif len(values) < 2 or not all(values[:2]):
                message = f"a row needs two IRIs with a tab between them; this is {quote(line)}"
                raise InputError("bad-line", message, path, place + 1)
            else:
                self._add(parsed, values, place + 1, table.sheet)
                places.append(place)
        last = replace(table, last_row=table.sheet.values(lines[places[-1]])) if places else table
        parsed.details = last, Rows(layout, lines, places)
        return parsed

    def _add(self, parsed: Parsed, cells: list[str], line: int, sheet: Sheet) -> None:
        columns = _columns(cells)
        relation = cells[columns[_RELATION]] if _RELATION in columns else EQUIVALENT
        confidence = number(cells[columns[_CONFIDENCE]]) if _CONFIDENCE in columns else None
        if sheet.separator == "," and any(a.isdecimal() and b.isdecimal() for a, b in pairwise(cells[2:5])):
            message = "a decimal comma seems to split the confidence into two cells; put it in quotes, or use a point"
            raise InputError("bad-line", message, parsed.path, line)
        if sum(bool(cell) and not _LIST.fullmatch(cell) for cell in cells[2:4]) > len(columns):
            parsed.warn(
                "extra-column", f"{quote(cells[3])} in column 4 is of the same kind as column 3; not read", line
            )
        parsed.unmodelled["cells of other columns"] += sum(map(bool, cells[2:])) - len(columns)
        parsed.add(Statement(len(parsed.statements), cells[0], relation, cells[1], confidence), line)

    def storable(self, statement: Statement) -> Statement:
        statement = super().storable(statement)
        if ":" not in statement.subject or statement.subject.startswith("#"):
            raise NotStorableError("in a TSV file the first entity must be a whole IRI")
        if number(statement.predicate) is not None:
            raise NotStorableError("in a TSV file a relation cannot be a number")
        return statement

    def changed_file(self, document: Document, source: Parsed) -> bytes:
        table, rows = source.details
        lines = rows.rewritten(document, source, table.changed_row, table.new_row)
        has_rows = any(line.strip() and not line.startswith("#") for line in lines)
        return rows.layout.join(lines if has_rows else [*lines, _HEADER])

    def new_file(self, statements: Sequence[Statement]) -> bytes:
        return Layout().join(map(_Table().new_row, statements) if statements else [_HEADER])


FORMAT = AlignmentTsv()
