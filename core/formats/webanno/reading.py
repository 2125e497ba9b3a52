"""From the rows of a WebAnno TSV file to a document."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from ...io.text_files import content
from ...model.corpus import Document
from ...model.items import Link, LinkKind
from ...model.problems import InputError
from ...model.tokens import Token, TokenTable
from ...text.utf16 import Utf16
from ...text.wording import quote
from ..inception.layers import Layers, RelationLayer, SpanLayer, short_name
from ..parts.cluster_ids import cluster_links
from ..parts.source_files import SourceFile
from ..parts.spliced import Found, Source
from .cells import parts_of, unescaped, value_of, with_id
from .header import CHAIN_RELATION, Columns, Header, header_in

_ROW = re.compile(r"([0-9]+)-[0-9]+(\.[0-9]+)?\t([0-9]{1,9})-([0-9]{1,9})\t")
_IN_CHAIN = re.compile(r"(?s)(.*)->([0-9]{1,9})-([0-9]{1,9})")
_TARGET = re.compile(r"([0-9]+-[0-9]+(?:\.[0-9]+)?)(?:-([0-9]{1,4}))?")
_LONGEST_GAP = 10_000


class Unit(NamedTuple):
    """A token or a part of one."""

    address: str
    start: int
    end: int
    line: int


class Details(Struct, frozen=True):
    header: Header
    units: list[Unit]
    places: dict[int, list[Unit]] = {}
    """By a mention's key."""
    ids: dict[int, str] = {}
    chains: dict[int, tuple[str, int]] = {}
    """By a mention's key, its chain and its number in that."""
    relations: dict[int, tuple[RelationLayer, dict[str, str]]] = {}
    """By a link's key, its layer and all its features."""

    @property
    def layers(self) -> Layers:
        return self.header.layers


class _Span(Struct):
    layer: SpanLayer
    values: dict[str, str]
    id: str
    units: list[Unit] = []
    slots: list[tuple[str, str, str]] = []
    """The feature, the role and the target as written."""


class TsvReader:
    def __init__(self, file: SourceFile, found: Found) -> None:
        self._file, self._found, self._lines = file, found, file.split[0]
        self._details = Details(header_in(self._lines), [])
        self._rows: list[list[str]] = []
        self._keys: dict[tuple[str, str, str], int] = {}
        """By layer, the address of the first unit, and id."""

    def _error(self, message: str, line: int) -> InputError:
        return InputError("bad-line", message, self._file.path, line + 1)

    def document(self, name: str) -> Document:
        text, details = self._text(), self._details
        spans = [span for each in details.header.columns for span in self._spans(each)]
        mentions = [
            each.layer.mention(key, (each.units[0].start, max(unit.end for unit in each.units)), each.values)
            for key, each in enumerate(spans)
        ]
        for key, each in enumerate(spans):
            details.places[key], address = each.units, each.units[0].address
            self._keys.setdefault((each.layer.name, address, ""), key)
            if each.layer.is_chain:
                chain, _, number = each.id.partition("-")
                details.chains[key] = chain, int(number)
            elif each.id:
                self._keys[each.layer.name, address, each.id], details.ids[key] = key, each.id
        links = self._links(spans)
        links += cluster_links(
            {k: (spans[k].layer.name, e[0]) for k, e in details.chains.items()}, len(spans) + len(links)
        )
        tokens = TokenTable(
            [Token(e.address, text[e.start : e.end], e.start, e.end) for e in details.units if "." not in e.address]
        )
        self._found.unmodelled["columns of parts of speech, lemmas and dependencies"] += len(
            details.header.type_names
        ) - len(details.header.columns)
        return Document(name, text, tuple(mentions), tuple(links), tokens=tokens, source=Source(self._file, 1, details))

    def _text(self) -> str:
        """Each token at its offset, which counts UTF-16 units. A sentence starts a line."""
        pieces, size, written_end, sentence, token = list[str](), 0, 0, "", ("", 0)
        for number, line in enumerate(self._lines):
            if line[0] == "#" or line.isspace():
                continue
            found, cells = _ROW.match(line), content(line).split("\t")
            if not found or len(cells) < self._details.header.width:
                wanted = f"a number, offsets, a token and {self._details.header.width - 3} more cells"
                raise self._error(f"a row needs {wanted} between tabs, unlike {quote(content(line), 40)}", number)
            begin, end = int(found[3]), int(found[4])
            if found[2]:
                first, past = Utf16(token[0]).in_characters(begin - token[1], end - token[1])
                start, stop = (size - len(token[0]) + each for each in (first, past))
            elif 0 <= (gap := begin - written_end) <= _LONGEST_GAP:
                token = unescaped(cells[2]), begin
                pieces += ("\n".ljust(gap) if gap and sentence not in ("", found[1]) else " " * gap, token[0])
                start, stop = size + gap, size + gap + len(token[0])
                size, written_end, sentence = stop, end, found[1]
            else:
                raise self._error(
                    f"the token starts at {begin:,}, but the one before it ends at {written_end:,}", number
                )
            self._details.units.append(Unit(cells[0], start, stop, number))
            self._rows.append(cells)
        return "".join(pieces)

    def _spans(self, columns: Columns) -> Iterator[_Span]:
        if not isinstance(layer := columns.layer, SpanLayer):
            return
        spans: dict[object, _Span] = {}
        for unit, cells in zip(self._details.units, self._rows, strict=True):
            if all(cells[each] in ("_", "") for each in columns.features.values()):
                continue
            here = self._in_chains(columns, cells, unit) if layer.is_chain else _stacked(columns, layer, cells)
            for place, each in enumerate(here):
                spans.setdefault(each.id or (unit.line, place), each).units.append(unit)
        for each in spans.values():
            if any(unit.start < unit.end for unit in each.units):
                yield each
            else:
                self._found.unread["annotations of no width"] += 1

    def _in_chains(self, columns: Columns, cells: list[str], unit: Unit) -> Iterator[_Span]:
        assert isinstance(columns.layer, SpanLayer)
        first, last = min(columns.features.values()), max(columns.features.values())
        place = columns.features.get(CHAIN_RELATION, last)
        for kind, arc in zip_longest(parts_of(cells[first + last - place]), parts_of(cells[place]), fillvalue=""):
            if not (found := _IN_CHAIN.fullmatch(arc)):
                raise self._error(f"a link of a chain needs its place, as in *->1-2, unlike {quote(arc)}", unit.line)
            values = {columns.layer.label or "": value_of(with_id(kind)[0]), CHAIN_RELATION: value_of(found[1])}
            yield _Span(columns.layer, values, f"{found[2]}-{found[3]}")

    def _links(self, spans: list[_Span]) -> list[Link]:
        links: list[Link] = []

        def add(kind: str, source: int | None, target: int | None) -> int | None:
            if source is None or target is None:
                self._found.unread["relations with an end that is not shown"] += 1
                return None
            links.append(Link(len(spans) + len(links), LinkKind.RELATION, kind, (source, target)))
            return links[-1].key

        for key, span in enumerate(spans):
            for feature, role, target in span.slots:
                add(":".join(filter(None, (feature, role))), key, self._target(target, span.layer.slots[feature]))
        for columns in self._details.header.columns:
            if not isinstance(layer := columns.layer, RelationLayer) or columns.source is None:
                continue
            for unit, cells in zip(self._details.units, self._rows, strict=True):
                for place, entry in enumerate(parts_of(cells[columns.source]) if cells[columns.source] != "_" else ()):
                    written = {name: parts_of(cells[n])[place : place + 1] for name, n in columns.features.items()}
                    values = {name: value_of(with_id(own[0])[0]) for name, own in written.items() if own}
                    address, ids = with_id(entry)
                    ends = zip((address, unit.address), ids.partition("_")[::2], strict=True)
                    keys = (self._keys.get((layer.base, at, own * (own != "0"))) for at, own in ends)
                    if (key := add(layer.type_of(values), *keys)) is not None:
                        self._details.relations[key] = layer, values
        return links

    def _target(self, written: str, type_name: str) -> int | None:
        address, own = with_id(written)
        if not (found := _TARGET.fullmatch(address)):
            return None
        names = self._details.header.type_names[int(found[2]) - 1 :] if found[2] else [type_name]
        return self._keys.get((short_name(names[0]), found[1], own)) if names else None


def _stacked(columns: Columns, layer: SpanLayer, cells: list[str]) -> list[_Span]:
    """A feature's values belong to the annotations with their ids or, without ids, in their places."""
    spans: dict[str | int, _Span] = {}
    for name, column in columns.features.items():
        targets = parts_of(cells[column + 1]) if name in layer.slots else []
        for place, entry in enumerate(parts_of(cells[column]) if cells[column] not in ("_", "") else ()):
            written, own = with_id(entry)
            span = spans.setdefault(own or place, _Span(layer, {}, own))
            if name not in layer.slots:
                span.values[name] = value_of(written)
            elif place < len(targets) and targets[place] not in ("_", "*"):
                roles = (value_of(with_id(each)[0]) for each in parts_of(written, ";"))
                span.slots += ((name, *each) for each in zip(roles, targets[place].split(";"), strict=False))
    return list(spans.values())
