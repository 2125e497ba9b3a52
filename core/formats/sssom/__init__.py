"""SSSOM TSV: YAML behind “#”, a header row, and a row for each mapping."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from msgspec import Struct, field
from msgspec.structs import replace

from ...io.sheets import Sheet, column_name, sheet_of, written_like
from ...io.text_files import BOM, Layout, content, ending, plain_name, read_text, split_lines
from ...model import Document, InputError, Statement
from ...text.wording import quote
from ..base import NotStorableError, ReadOptions
from ..mappings import LABELS, UNKNOWN
from ..mappings.base import MappingFormat, Parsed
from ..mappings.rows import Rows
from ..table_recognition import SSSOM_COLUMNS, is_sssom_header
from .curies import BUILT_IN, PREDICATES, Curies, prefixes_for, read_metadata, relation_of

_PREDICATE = SSSOM_COLUMNS[1]
_CONFIDENCE, _JUSTIFICATION = "confidence", "mapping_justification"
_READ = (*SSSOM_COLUMNS, *LABELS, _CONFIDENCE, _JUSTIFICATION, "predicate_modifier")
_LITERAL = "rdfs literal"
_SIDES = ("subject", "object")
_NO_LICENCE = BUILT_IN["sssom"] + "license/unspecified"
_NO_TERM = BUILT_IN["sssom"] + "NoTermFound"


class _Table(Struct, frozen=True):
    """A read mapping's `extras` hold its predicate as written."""

    names: list[str]
    curies: Curies
    sheet: Sheet = field(default_factory=Sheet)
    confidences: Sequence[str] = ()
    """As written; new ones take after them."""
    literal_sides: Collection[str] = ()
    """Those that the metadata calls literals in every row."""

    def entity_cells(self, side: str, entity: str) -> dict[str, str]:
        """In a mapping, a literal stands in quotes."""
        if not (len(entity) > 1 and entity[0] == entity[-1] == '"'):
            return {f"{side}_id": self.curies.compact(entity)}
        return {f"{side}_label": entity[1:-1]} | ({} if side in self.literal_sides else {f"{side}_type": _LITERAL})

    def entity(self, side: str, values: dict[str, str]) -> str:
        """Takes its cells out of the values."""
        written = values.pop(f"{side}_id", "")
        is_literal = values.get(f"{side}_type", _LITERAL * (side in self.literal_sides)) == _LITERAL
        if written or not (is_literal and f"{side}_label" in values):
            return written
        values.pop(f"{side}_type", None)
        return '"' + values.pop(f"{side}_label") + '"'

    def with_columns_for(self, statements: Sequence[Statement]) -> "_Table":
        entities = (pair for each in statements for pair in zip(_SIDES, (each.subject, each.object), strict=True))
        needed = (name for side, entity in entities for name in self.entity_cells(side, entity))
        return replace(self, names=[*self.names, *(name for name in dict.fromkeys(needed) if name not in self.names)])

    def values(self, statement: Statement) -> dict[str, str]:
        relation = statement.predicate
        spellings = (*statement.extras, *PREDICATES.get(relation, ()))
        return dict(statement.attributes) | {
            **self.entity_cells("subject", statement.subject),
            _PREDICATE: next((each for each in spellings if self.curies.relation(each) == relation), relation),
            **self.entity_cells("object", statement.object),
            _CONFIDENCE: "" if statement.confidence is None else written_like(statement.confidence, self.confidences),
        }

    def new_row(self, statement: Statement) -> str:
        values = self.values(statement)
        return self.sheet.separator.join(self.sheet.cell_for(values.get(name, "")) for name in self.names)

    def changed_row(self, row: str, old: Statement, new: Statement) -> str:
        cells, before, after = self.sheet.cells(row), self.values(old), self.values(new)
        for place, name in enumerate(self.names):
            if before.get(name) != after.get(name):
                cells += [""] * (place + 1 - len(cells))
                cells[place] = self.sheet.cell_for(after.get(name, ""))
        return self.sheet.separator.join(cells)


class Sssom(MappingFormat):
    name = "sssom"
    title = "SSSOM TSV"
    suffix = ".sssom.tsv"
    capabilities = replace(MappingFormat.capabilities, unknown_relations=False)

    def parse(self, data: bytes, path: Path, reading: ReadOptions) -> Parsed:
        lines, layout = split_lines(data, path)
        sheet = sheet_of(lines, is_sssom_header) or Sheet()
        texts, parsed, places = sheet.records(lines), Parsed(path), []
        header = next(
            (n for n, text in enumerate(texts) if text[0] != "#" and is_sssom_header(sheet.values(text))), None
        )
        if header is None:
            line = next((n for n, text in enumerate(lines, 1) if text.strip() and text[0] != "#"), len(lines) + 1)
            raise InputError("bad-line", f"a header row must name {', '.join(SSSOM_COLUMNS)}", path, line)
        names = [name if (name := column_name(value)) in _READ else value for value in sheet.values(texts[header])]
        prefixes, metadata = _metadata([_comment(text, sheet) for text in texts[:header]], path)
        parsed.unmodelled["entries of the metadata"] = len(metadata)
        literal_sides = [side for side in _SIDES if metadata.get(f"{side}_type") == _LITERAL]
        table = _Table(names, Curies(prefixes), sheet, literal_sides=literal_sides)
        line, unknown = header + 2, set[str]()
        for place, text in enumerate(texts[header + 1 :], header + 1):
            if text.startswith("#"):
                parsed.unmodelled["comment lines"] += 1
            elif text != texts[header] and (statement := _mapping(content(text), line, table, parsed, unknown)):
                labels = tuple(pair for pair in statement.attributes if pair[0] in LABELS)
                parsed.add(replace(statement, attributes=labels, extras=()) if reading.as_system else statement, line)
                places.append(place)
            line += text.count("\n")
        last = dict(zip(names, sheet.values(texts[places[-1]]), strict=False)) if places else {}
        parsed.details = replace(table, confidences=[last.get(_CONFIDENCE, "")]), Rows(layout, texts, places), header
        return parsed

    def storable(self, statement: Statement) -> Statement:
        new = super().storable(statement)
        if new.predicate == UNKNOWN:
            raise NotStorableError("SSSOM has no relation “?”")
        return replace(new, predicate=relation_of(new.predicate), attributes=statement.attributes)

    def normalize_statement(self, statement: Statement) -> Statement:
        """A new mapping is the curator's. It gets no confidence, for which the file may have no column."""
        if statement.extras:
            return self.storable(statement)
        attributes = dict(statement.attributes) | {_JUSTIFICATION: "semapv:ManualMappingCuration"}
        return replace(self.storable(statement), confidence=None, attributes=tuple(sorted(attributes.items())))

    def changed_file(self, document: Document, source: Parsed) -> bytes:
        read, rows, header = source.details
        table = read.with_columns_for(document.statements)
        lines = rows.rewritten(document, source, table.changed_row, table.new_row)
        if added := table.names[len(read.names) :]:
            lines[header] = table.sheet.separator.join((content(lines[header]), *added)) + ending(lines[header])
        return rows.layout.join(lines)

    def new_file(self, statements: Sequence[Statement]) -> bytes:
        prefixes = prefixes_for(iri for statement in statements for iri in (statement.subject, statement.object))
        has_confidences = any(statement.confidence is not None for statement in statements)
        table = _Table([*SSSOM_COLUMNS, _JUSTIFICATION, *[_CONFIDENCE] * has_confidences], Curies(prefixes))
        table, name = table.with_columns_for(statements), uuid5(NAMESPACE_URL, ascii([s.triple for s in statements]))
        justified = ((_JUSTIFICATION, "semapv:UnspecifiedMatching"),)
        return Layout().join(
            [
                *(["#curie_map:"] if prefixes else []),
                *(f"#  {prefix}: {json.dumps(start, ensure_ascii=False)}" for prefix, start in prefixes.items()),
                f"#mapping_set_id: {BUILT_IN['sssom']}mappings/{name}",
                f"#license: {_NO_LICENCE}",
                "\t".join(table.names),
                *(table.new_row(replace(statement, attributes=justified)) for statement in statements),
            ]
        )


def _comment(record: str, sheet: Sheet) -> str:
    """Without its “#”. A spreadsheet pads it with empty cells, and may put it in quotes."""
    cells = [sheet.unquoted(cell) for cell in sheet.cells(record)]
    text = sheet.separator.join(cells).rstrip(f"{sheet.separator} ")
    return text[1:] if text.startswith("#") else ""


def _metadata(comments: list[str], path: Path) -> tuple[dict[str, str], dict[str, Any]]:
    """Without any metadata, SSSOM keeps it in a file beside the table."""
    text = "\n".join(comments)
    if not text.strip() and (beside := plain_name(path).with_suffix(".yml")).is_file():
        text, path = read_text(beside).removeprefix(BOM), beside
    return read_metadata(text, path) if text.strip() else ({}, {})


def _mapping(row: str, line: int, table: _Table, parsed: Parsed, unknown: set[str]) -> Statement | None:
    cells = table.sheet.values(row)
    if not any(cells):
        return None
    if any(cells[len(table.names) :]):
        message = f"the row has {len(cells)} cells, and the header names {len(table.names)}"
        raise InputError("bad-line", message, parsed.path, line)
    values = {name: value for name, value in zip(table.names, cells, strict=False) if value}
    subject, predicate, other = written = [
        table.entity("subject", values),
        values.pop(_PREDICATE, ""),
        table.entity("object", values),
    ]
    entities = table.curies.expanded(subject), table.curies.expanded(other)
    if values.get("predicate_modifier") == "Not" or _NO_TERM in entities:
        parsed.unmodelled["rows that deny a mapping (Not, NoTermFound)"] += 1
        return None
    if not all(written):
        parsed.warn("incomplete-row", f"the row has no {SSSOM_COLUMNS[written.index('')]}; not scored", line)
        parsed.unmodelled["incomplete rows"] += 1
        return None
    for prefix in (each.partition(":")[0] for each in (subject, other) if not re.search('://|^urn:|^"', each)):
        if prefix not in table.curies.prefixes and prefix not in unknown:
            unknown.add(prefix)
            parsed.warn("unknown-prefix", f"curie_map lacks the prefix {quote(prefix)}; kept as written", line)
    relation, confidence = table.curies.relation(predicate), parsed.confidence(values.pop(_CONFIDENCE, ""), line)
    if relation in PREDICATES and predicate != PREDICATES[relation][0]:
        parsed.unmodelled[f"the predicate {predicate} (it becomes “{relation}”)"] += 1
    attributes = tuple(sorted(values.items()))
    return Statement(len(parsed.statements), entities[0], relation, entities[1], confidence, attributes, (predicate,))


FORMAT = Sssom()
