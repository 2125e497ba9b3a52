"""Writing a WebAnno TSV file. A layer's cells on a row are written anew only if what they say has changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ...io.text_files import content, ending
from ...model.corpus import Document
from ...model.items import Link, LinkKind, Mention
from ...text.utf16 import Utf16
from ..inception.layers import SpanLayer
from ..parts.cluster_ids import by_id, chains_of
from ..parts.source_files import with_cell
from .cells import escaped
from .header import CHAIN_RELATION, Columns
from .reading import Details, Unit

_Cells = dict[tuple[Unit, int], dict[int, list[str]]]
"""By unit and the number of the layer, the entries in each column."""


def changed_lines(document: Document) -> Iterator[str]:
    source, details = document.source, document.source.details
    lines, parts = list(source.file.split[0]), _Parts(document)
    before = _Renderer(replace(document, mentions=source.mentions, links=source.links), parts).cells()
    after = _Renderer(document, parts).cells()
    rows = {unit: parts.row(unit, lines) for unit in parts.new.values()}
    for unit, number in (each for each in before.keys() | after.keys() if before.get(each) != after.get(each)):
        line, cells = rows.get(unit) or lines[unit.line], after.get((unit, number), {})
        for column in _all_of(details.header.columns[number]):
            line = with_cell(line, column, "|".join(cells.get(column, "_")))
        if unit in rows:
            rows[unit] = line
        else:
            lines[unit.line] = line
    added = defaultdict[int, list[str]](list)
    for unit, row in rows.items():
        added[unit.line].append(row)
    return (each for number, line in enumerate(lines) for each in (line, *added.get(number, ())))


def _all_of(columns: Columns) -> list[int]:
    slots = columns.layer.slots if isinstance(columns.layer, SpanLayer) else {}
    return [
        *columns.features.values(),
        *(columns.features[each] + 1 for each in slots),
        *filter(None, [columns.source]),
    ]


class _Parts:
    """Finds the units of a span. A part of a token that has no row yet gets one, after the token's others."""

    def __init__(self, document: Document) -> None:
        self._document, self.new = document, dict[tuple[int, int], Unit]()
        self._by_token = defaultdict[str, list[Unit]](list)
        for unit in document.source.details.units:
            self._by_token[unit.address.partition(".")[0]].append(unit)

    def units_of(self, mention: Mention) -> list[Unit]:
        (start, end), table = mention.span[0], self._document.tokens
        tokens = table.touching((start, end)) if table else ()
        return [self._unit(each.id, max(start, each.start), min(end, each.end)) for each in tokens]

    def _unit(self, token: str, start: int, end: int) -> Unit:
        own = self._by_token[token]
        if found := next((each for each in own if (each.start, each.end) == (start, end)), None):
            return found
        number = 1 + max(int(each.address.partition(".")[2][:9] or 0) for each in own)
        own.append(self.new.setdefault((start, end), Unit(f"{token}.{number}", start, end, own[-1].line)))
        return own[-1]

    def row(self, unit: Unit, lines: list[str]) -> str:
        token, text = self._by_token[unit.address.partition(".")[0]][0], self._document.text or ""
        cells = content(lines[token.line]).split("\t")
        inside = Utf16(text[token.start : token.end]).in_units(unit.start - token.start, unit.end - token.start)
        offsets = "-".join(str(int(cells[1].partition("-")[0]) + each) for each in inside)
        empty = ("_" * bool(each) for each in cells[3:])
        return "\t".join((unit.address, offsets, escaped(text[unit.start : unit.end]), *empty)) + ending(
            lines[token.line]
        )


class _Renderer:
    def __init__(self, document: Document, parts: _Parts) -> None:
        self._document, self._mentions = document, {each.key: each for each in document.mentions}
        self._details: Details = document.source.details
        read = {each.key: each.span for each in document.source.mentions}
        self._units = {
            m.key: self._details.places[m.key] if read.get(m.key) == m.span else parts.units_of(m)
            for m in document.mentions
        }
        self._layers = {each.key: self._details.layers.of(document, each) for each in document.mentions}
        self._cells: _Cells = defaultdict(lambda: defaultdict(list))
        self._ids = self._numbered()

    def _numbered(self) -> dict[int, str]:
        """An annotation needs an id if it has several units, or shares one."""
        stacks = Counter((self._layers[key].name, unit) for key, units in self._units.items() for unit in units)
        used = re.findall(r"\[([0-9]{1,9})\]", self._document.source.file.text)
        fresh, ids = count(max(map(int, used), default=0) + 1), dict(self._details.ids)
        for key, units in self._units.items():
            if (
                key not in ids
                and not self._layers[key].is_chain
                and (units[1:] or stacks[self._layers[key].name, units[0]] > 1)
            ):
                ids[key] = str(next(fresh))
        return ids

    def _mark(self, key: int) -> str:
        return f"[{self._ids[key]}]" if key in self._ids else ""

    def cells(self) -> _Cells:
        layers, slots = self._details.layers, defaultdict[tuple[int, str], list[tuple[str, int]]](list)
        numbers = {id(each.layer): number for number, each in enumerate(self._details.header.columns)}
        for link in (each for each in self._document.links if each.kind is LinkKind.RELATION):
            if slot := layers.slot_of(link, self._layers[link.members[0]]):
                slots[link.members[0], slot[0]].append((slot[1], link.members[1]))
            else:
                was, values = self._details.relations.get(link.key, (None, {}))
                layer = layers.home_of(link, (self._layers[key] for key in link.members), was)
                others = {name: value for name, value in values.items() if layer is was and name != layer.label}
                self._relation(link, numbers[id(layer)], others | layer.values(link))
        for mention in (each for each in self._document.mentions if not self._layers[each.key].is_chain):
            self._span(mention, numbers[id(self._layers[mention.key])], slots)
        for layer in (each for each in layers.spans.values() if each.is_chain):
            self._chains(layer, numbers[id(layer)])
        return self._cells

    def _put(self, units: list[Unit], number: int, entries: dict[int, str]) -> None:
        for unit in units:
            for column, entry in entries.items():
                self._cells[unit, number][column].append(entry)

    def _relation(self, link: Link, number: int, values: dict[str, str]) -> None:
        columns, (source, target) = self._details.header.columns[number], link.members
        ids = "_".join(self._ids.get(key, "0") for key in link.members)
        entries = {column: escaped(values.get(name, "")) or "*" for name, column in columns.features.items()}
        entries[columns.source or 0] = self._units[source][0].address + f"[{ids}]" * (ids != "0_0")
        self._put(self._units[target][:1], number, entries)

    def _span(self, mention: Mention, number: int, slots: dict[tuple[int, str], list[tuple[str, int]]]) -> None:
        layer, mark, entries = self._layers[mention.key], self._mark(mention.key), dict[int, str]()
        values = layer.values(mention)
        for name, column in self._details.header.columns[number].features.items():
            if name in layer.slots:
                filled = slots[mention.key, name]
                entries[column] = (";".join(escaped(role) or "*" for role, _ in filled) or "_") + mark
                entries[column + 1] = ";".join(self._target(key, layer.slots[name]) for _, key in filled) or "_"
            else:
                entries[column] = (escaped(values.get(name, "")) or "*") + mark
        self._put(self._units[mention.key], number, entries)

    def _target(self, key: int, wanted: str) -> str:
        own = self._layers[key].type_name
        number = "" if own == wanted else f"-{self._details.header.type_names.index(own) + 1}"
        return self._units[key][0].address + number + self._mark(key)

    def _chains(self, layer: SpanLayer, number: int) -> None:
        source, features = self._document.source, self._details.header.columns[number].features
        places = {m.key: self._details.chains[m.key] for m in source.mentions if source.layer_of(m) == layer.name}
        sizes, read = Counter(chain for chain, _ in places.values()), {key: own[0] for key, own in places.items()}
        chains = chains_of(
            self._document, (each for each in self._document.mentions if self._layers[each.key] is layer)
        )
        for name, chain in by_id(chains, read, map(str, count(1))).items():
            is_as_read = len(chain) == sizes[name] and all(read.get(each.key) == name for each in chain)
            for place, mention in enumerate(chain, 1):
                values = {key: escaped(value) for key, value in layer.values(mention).items()}
                ends = {CHAIN_RELATION: f"->{name}-{places[mention.key][1] if is_as_read else place}"}
                entries = {n: values.get(key, "*") + ends.get(key, f"[{name}]") for key, n in features.items()}
                self._put(self._units[mention.key], number, entries)
