"""A HIPE file as a gold, with a layer for each column in use."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from ...model import Document, Layer, Mention
from ...model.items import RUNS_ON
from ...options import LAYER
from ..base import ReadOptions, unread
from ..conll.columns import Column, Habits, linked, mentions_of
from ..conll.options import COLUMN
from ..conll.table import Grid, Row
from ..conll.tags import NOT_GIVEN, OUTSIDE, Chunk, decode
from ..parts.line_files import Parsed, read_document
from ..parts.token_rows import TokenText
from .table import (
    BASES,
    COARSE,
    DOCUMENT_ID,
    FLAGS,
    HipeTable,
    as_tag,
    gap_after,
    holds_links,
    opens_after_hash,
    token_rows,
)


def parse(table: HipeTable, reading: ReadOptions) -> Parsed:
    column, wanted = reading.options[COLUMN], reading.options[LAYER]
    parsed = Parsed(
        [], tagging="", head="".join(table.lines[: table.head]), chosen=column and table.named(column, "--column")
    )
    used = {
        name for n, name in enumerate(table.names) if not {row[n].strip() for row in table.rows.values()} <= NOT_GIVEN
    }
    used |= {COARSE, parsed.chosen, (wanted or "").upper(), *_applicable(table.lines[: next(iter(table.rows))])}
    names = [
        name
        for name in table.names
        if name.startswith("NE") and (name in used or any(BASES.get(e or "") == name for e in used))
    ]
    names.sort(key=lambda name: name != COARSE)
    bases = {name: BASES.get(name, COARSE * holds_links(name)) for name in names}
    bases = {name: base if base in names else COARSE * holds_links(name) for name, base in bases.items()}
    parsed.layers = tuple(Layer(name, (str(table.column(name) + 1),), bases[name], holds_links(name)) for name in names)
    columns = tuple(_column(table, each, bool(names[1:])) for each in parsed.layers)
    flags = table.names.index(FLAGS) if FLAGS in table.names else None
    tags = tuple(each.index for each in columns if each.links_of is None)
    habits = Habits(Grid(True, table.width, 0, tags[-1]), columns, tag_columns=tags, flags=flags, spellings={})
    parsed.documents, parsed.has_ids = documents_in(table.lines, table.rows, table.head, habits, reading)
    others = {
        f"values in {name}": sum(row[n] not in NOT_GIVEN for row in table.rows.values())
        for n, name in enumerate(table.names)
        if n and name != FLAGS and not name.startswith("NE")
    }
    parsed.problems += (*table.problems, *unread(table.path, others))
    return parsed


def parse_record(lines: list[str], path: Path, habits: Habits) -> Parsed:
    rows = {number: habits.grid.row(lines[number]) for number, _ in token_rows(lines, 0, habits.grid.width)}
    return Parsed(documents_in(lines, rows, 0, habits, ReadOptions())[0] if rows else [])


def _applicable(comments: Sequence[str]) -> list[str]:
    return [name for line in comments if "applicable_columns" in line for name in line.partition("=")[2].split()]


def _column(table: HipeTable, layer: Layer, is_one_of_several: bool) -> Column:
    table.check(layer.name)
    index, base = table.column(layer.name), table.column(layer.base) if layer.holds_links else None
    has_own_mark = not layer.holds_links and (
        any(row[index] == OUTSIDE for row in table.rows.values()) or layer.name == COARSE
    )
    return Column(index, layer.name * is_one_of_several, outside=OUTSIDE if has_own_mark else "_", links_of=base)


def documents_in(
    lines: Sequence[str], rows: dict[int, Row], head: int, habits: Habits, reading: ReadOptions
) -> tuple[list[Document], bool]:
    """The documents, and whether all have ids. A document has the block of comments that its id stands in."""
    starts, names, last_token = [head], [""], None
    for number in range(head, max(rows) + 1):
        if number in rows:
            last_token = number
        elif found := DOCUMENT_ID.match(lines[number]):
            if last_token is not None and last_token >= starts[-1]:
                starts.append(next(n for n in range(last_token + 1, number + 1) if lines[n].strip()))
                names.append("")
            names[-1] = found[1]
    documents = []
    for name, (first, past) in zip(names, pairwise((*starts, len(lines))), strict=True):
        reading.progress(len(documents), len(names))
        places = [n for n in range(first, past) if n in rows]
        own, name = [rows[n] for n in places], name if all(names) else str(len(documents) + 1)
        text = TokenText([[row[0] for row in own]], [gap_after(row, habits.flags) for row in own])
        mentions: list[Mention] = []
        for column in habits.columns:
            mentions += _mentions(own, column, habits, text, len(mentions), reading.as_system)
        kept = () if reading.as_system else lines[first:past]
        tokens = text.table(kept, [n - first for n in places]) if kept else None
        documents.append(read_document(name, text.text, mentions, kept, habits, tokens=tokens))
    return documents, all(names)


def chunks_in(rows: Sequence[Row], column: Column, spellings: dict[tuple[str, str], str], splits: bool) -> list[Chunk]:
    """Case does not count in a type, so each is spelt as it first was. `splits` is for a system's links."""
    cells = [row[column.index if column.links_of is None else column.links_of] for row in rows]
    layer, known = column.layer if column.links_of is None else "links", dict[str, str]()
    for cell in dict.fromkeys(cells):
        tag = as_tag(cell)
        known[cell] = tag[:2] + spellings.setdefault((layer, tag[2:].casefold()), tag[2:]) if tag != OUTSIDE else tag
    chunks = decode([known[cell] for cell in cells])
    return chunks if column.links_of is None else linked(chunks, [row[column.index].strip() for row in rows], splits)


def _mentions(
    rows: list[Row], column: Column, habits: Habits, text: TokenText, first_key: int, splits: bool
) -> list[Mention]:
    chunks = chunks_in(rows, column, habits.spellings, splits)
    pairs = zip(mentions_of(chunks, column, text, first_key), chunks, strict=True)
    return [replace(m, part_ids=RUNS_ON) if opens_after_hash(rows, column.index, chunk[0]) else m for m, chunk in pairs]
