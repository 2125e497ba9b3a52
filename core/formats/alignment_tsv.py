"""Two IRIs on each line, then a relation and a confidence: both optional, in either order."""

from collections.abc import Sequence
from pathlib import Path

from ..model import Document, InputError, Statement
from ..model.problems import quoted
from .base import NotStorableError
from .mappings import EQUIVALENT
from .mappings.base import MappingFormat, Parsed, number
from .mappings.rows import Rows
from .text_files import Layout, content, split_lines

_HEADER = "entity1\tentity2\trelation\tconfidence"
"""Written only where there is no mapping to tell the format by."""
_USUAL_ORDER = _RELATION, _CONFIDENCE = "relation", "confidence"


def _columns(cells: Sequence[str]) -> dict[str, int]:
    """Where a row has its relation and its confidence."""
    columns: dict[str, int] = {}
    for place, cell in enumerate(cells[2:4], 2):
        if cell.strip():
            columns.setdefault(_RELATION if number(cell.strip()) is None else _CONFIDENCE, place)
    return columns


def _values(statement: Statement) -> dict[str, str]:
    return {
        _RELATION: statement.predicate,
        _CONFIDENCE: "" if statement.confidence is None else str(statement.confidence),
    }


def _changed_row(row: str, old: Statement, new: Statement) -> str:
    cells, before = row.split("\t"), _values(old)
    for place, (was, value) in enumerate(((old.subject, new.subject), (old.object, new.object))):
        cells[place] = cells[place].replace(was, value, 1)
    for name, value in _values(new).items():
        if value != before[name]:
            place = _columns(cells).get(name)
            if place is None:
                place = next((n for n in (2, 3) if n >= len(cells) or not cells[n].strip()), 3)
                if place >= len(cells) or cells[place].strip():
                    cells.insert(place, "")
            cells[place] = value
    return "\t".join(cells)


def _new_row(statement: Statement, order: Sequence[str] = _USUAL_ORDER) -> str:
    """Columns that `order` lacks are written only if they say something."""
    values, unsaid = _values(statement), (EQUIVALENT, "")
    names = [*order, *(name for name, value in values.items() if name not in order and value not in unsaid)]
    return "\t".join((statement.subject, statement.object, *map(values.__getitem__, names))).rstrip("\t")


class AlignmentTsv(MappingFormat):
    name = "alignment_tsv"
    title = "Alignment TSV"
    suffix = ".tsv"

    def parse(self, data: bytes, path: Path, as_system: bool) -> Parsed:
        lines, layout = split_lines(data, path)
        parsed, places, is_first = Parsed(path), [], True
        for place, line in enumerate(lines):
            if line.isspace() or line.startswith("#"):
                parsed.unmodelled["comment lines"] += not line.isspace()
                continue
            cells = [cell.strip() for cell in line.split("\t")]
            if is_first and ":" not in cells[0]:
                parsed.unmodelled["header rows"] += 1
            elif len(cells) < 2 or not all(cells[:2]):
                message = f"a row needs two IRIs with a tab between them; this is {quoted(line)}"
                raise InputError("bad-line", message, path, place + 1)
            else:
                self._add(parsed, cells, place + 1)
                places.append(place)
            is_first = False
        parsed.details = Rows(layout, lines, places)
        return parsed

    def _add(self, parsed: Parsed, cells: list[str], line: int) -> None:
        columns = _columns(cells)
        relation = cells[columns[_RELATION]] if _RELATION in columns else EQUIVALENT
        confidence = number(cells[columns[_CONFIDENCE]]) if _CONFIDENCE in columns else None
        if number(relation.replace(",", ".")) is not None:
            message = f"{quoted(relation)} is read as a relation; a confidence needs a decimal point"
            parsed.warn("bad-confidence", message, line)
        elif sum(map(bool, cells[2:4])) > len(columns):
            parsed.warn(
                "extra-column", f"{quoted(cells[3])} in column 4 is of the same kind as column 3; not read", line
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
        rows: Rows = source.details
        order = list(_columns(content(rows.texts[rows.places[-1]]).split("\t"))) if rows.places else _USUAL_ORDER
        lines = rows.rewritten(document, source, _changed_row, lambda statement: _new_row(statement, order))
        has_rows = any(line.strip() and not line.startswith("#") for line in lines)
        return rows.layout.join(lines if has_rows else [*lines, _HEADER])

    def new_file(self, statements: Sequence[Statement]) -> bytes:
        return Layout().join(map(_new_row, statements) if statements else [_HEADER])


FORMAT = AlignmentTsv()
