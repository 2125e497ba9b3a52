"""DyGIE's JSON lines: sentences of tokens, with spans, relations and clusters that count all the tokens."""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, count
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..model.clusters import COREFERENCE
from ..model.corpus import Document, words_of
from ..model.items import Item, Link, LinkKind, Mention
from ..model.layers import Layer
from ..model.problems import InputError
from ..model.tokens import WordTable
from ..text.sentences import token_sentences
from .base import Capabilities, ReadOptions
from .conll.tags import UNTYPED
from .parts.cluster_ids import chains_of
from .parts.json_records import Record, records_in, shaped, with_records
from .parts.source_files import SourceFile
from .parts.spliced import Found, Source, SplicedFormat
from .text_editing import NotStorableError

NER, RELATIONS, CLUSTERS = _KEYS = ("ner", "relations", "clusters")
_PREDICTED = "predicted_"


class _Record(Struct):
    """A prediction's entries have their scores at the end."""

    sentences: list[list[str]]
    ner: list[list[tuple[int, int, str]]] = []
    relations: list[list[tuple[int, int, int, int, str]]] = []
    clusters: list[list[tuple[int, int]]] = []
    events: list[list[Any]] = []
    doc_key: str | int = ""


class _Details(Struct, frozen=True):
    record: Record
    prefix: str
    has_cluster_layer: bool


class Dygie(SplicedFormat):
    name = "dygie"
    title = "DyGIE JSONL"
    suffix = ".json"
    words_only = True
    capabilities = Capabilities(text=True, plain_mentions=True, attributes={}, relations=True, clusters=True)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        rows = [(f, at, shaped(value, dict[str, Any], self.title, f, at)) for f in files for at, value in records_in(f)]
        keys = {key for _, _, fields in rows for key in fields}
        has_answers, has_gold = (any(start + key in keys for key in _KEYS) for start in (_PREDICTED, ""))
        prefix = _PREDICTED * (has_answers and (reading.as_system or not has_gold))
        records = [shaped(_chosen(fields, prefix), _Record, self.title, file, at) for file, at, fields in rows]
        # Clusters of the named mentions share their layer. Those of all noun phrases have their own.
        named = [{entry[:2] for own in each.ner for entry in own} for each in records]
        is_apart = any(set(own) - spans for each, spans in zip(records, named, strict=True) for own in each.clusters)
        names = [NER] * (any(named) or not is_apart) + [CLUSTERS] * is_apart
        found = Found(layers=list(map(Layer, names)), has_ids=all(each.doc_key != "" for each in records))
        for (file, at, _), record in zip(rows, records, strict=True):
            source = Source(file, at.line, _Details(at, prefix, is_apart))
            found.documents.append(_document(str(record.doc_key) or str(len(found.documents) + 1), record, source))
            found.unread["events"] += sum(map(len, record.events))
        found.unmodelled["other keys of records"] = len(keys - {"doc_key", "sentences", "events", *_KEYS})
        return found

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        corpora = (self.read(path, replace(reading, as_system=each)) for each in (False, True))
        return len({each.documents[0].source.details.prefix for each in corpora}) > 1

    def storable_item(self, document: Document, item: Item) -> Item:
        source: Source = document.source
        if isinstance(item, Link):
            wanted = CLUSTERS if item.kind is LinkKind.CLUSTER and source.details.has_cluster_layer else NER
            if any(source.layer_of(m) != wanted for m in document.mentions if m.key in item.members):
                raise NotStorableError(f"in this file, {item.kind}s are in the layer {wanted}")
            stacked = Counter(m.span for m in document.mentions if source.layer_of(m) == wanted)
            if any(stacked[m.span] > 1 for m in document.mentions if m.key in item.members):
                raise NotStorableError(f"{self.title} links spans, and one of these has several mentions")
            return item
        linked = {key for link in document.links for key in link.members}
        twins = [m for m in document.mentions if (m.span, m.layer) == (item.span, item.layer)]
        if twins[1:] and any(each.key in linked for each in twins):
            raise NotStorableError(f"{self.title} links spans, so a linked one cannot have a second mention")
        return replace(item, type="" if source.layer_of(item) == CLUSTERS else item.type or UNTYPED)

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        return with_records(file, edited, _change)

    def unlabelled(self, documents: Sequence[Document]) -> str:
        def line(document: Document) -> str:
            words = [[(document.text or "")[slice(*each)] for each in own] for own in token_sentences(document)]
            fields = {"doc_key": document.id, "sentences": words, NER: [[] for _ in words]}
            return json.dumps(fields, ensure_ascii=False) + "\n" if words else ""

        return "".join(map(line, documents))


def _chosen(fields: dict[str, Any], prefix: str) -> dict[str, Any]:
    def cut(value: Any, size: int) -> Any:
        is_nested = isinstance(value, list) and all(isinstance(own, list) for own in value)
        return [[e[:size] if isinstance(e, list) else e for e in own] for own in value] if is_nested else value

    own = {key: cut(fields.get(prefix + key) or [], size) for key, size in zip(_KEYS, (3, 5, 2), strict=True)}
    return fields | own | {"events": fields.get(f"{prefix}events") or []}


def _document(name: str, record: _Record, source: Source) -> Document:
    table, mentions, keys = WordTable.spaced(record.sentences), list[Mention](), dict[tuple[int, int, str], int]()

    def add(first: int, last: int, layer: str, kind: str = "") -> int:
        if not 0 <= first <= last < len(table):
            message = f"the span [{first}, {last}] is reversed or outside the document's {len(table):,} tokens"
            raise InputError("span-outside-text", message, source.file.path, source.line)
        if kind or (first, last, layer) not in keys:
            keys.setdefault((first, last, layer), len(mentions))
            mentions.append(Mention(len(mentions), (table.fragment(range(first, last + 1)),), kind, layer=layer))
        return keys[first, last, layer]

    for first, last, kind in (entry for own in record.ner for entry in own):
        add(first, last, NER, kind)
    entries = (entry for own in record.relations for entry in own)
    links = [(LinkKind.RELATION, kind, (add(a, b, NER), add(c, d, NER))) for a, b, c, d, kind in entries]
    for own in record.clusters:
        members = dict.fromkeys(add(*each, CLUSTERS if source.details.has_cluster_layer else NER) for each in own)
        links += [(LinkKind.CLUSTER, COREFERENCE, tuple(members))] * (len(members) > 1)
    held = tuple(Link(key, *each) for key, each in zip(count(len(mentions)), links, strict=False))
    return Document(name, table.text, tuple(mentions), held, tokens=table, source=source)


def _entries(document: Document) -> dict[str, list[list[Any]]]:
    table, source = words_of(document), document.source
    places = {m.key: [(run := table.places(m.span[0])).start, run.stop - 1] for m in document.mentions}
    relations = (each for each in document.links if each.kind is LinkKind.RELATION)
    is_apart = source.details.has_cluster_layer
    chains = chains_of(document, (m for m in document.mentions if not is_apart or source.layer_of(m) == CLUSTERS))
    return {
        NER: [[*places[each.key], each.type] for each in document.mentions if each.type],
        RELATIONS: [[*places[each.members[0]], *places[each.members[1]], each.type] for each in relations],
        CLUSTERS: [[places[each.key] for each in own] for own in chains if own[1:] or is_apart],
    }


def _change(fields: dict[str, Any], document: Document) -> None:
    source: Source = document.source
    before, after = _entries(replace(document, mentions=source.mentions, links=source.links)), _entries(document)
    starts = list(accumulate(map(len, fields["sentences"][:-1]), initial=0))
    for key in (key for key in _KEYS if before[key] != after[key]):
        written, wanted = fields.get(name := source.details.prefix + key) or [], list(after[key])
        if key == CLUSTERS:
            kept = [
                own
                for own in written
                if _taken(wanted, _in_order(own)) or (len(own) == 1 and [*own] not in before[key])
            ]
            fields[name] = kept + wanted
            continue
        size = 3 if key == NER else 5
        lists = [[entry for entry in own if _taken(wanted, entry[:size])] for own in written]
        lists += ([] for _ in starts[len(lists) :])
        for entry in wanted:
            own = lists[bisect_right(starts, entry[0]) - 1]
            own.insert(sum(each[:2] <= entry[:2] for each in own), entry)
        fields[name] = lists


def _in_order(cluster: list[list[int]]) -> list[list[int]]:
    return sorted(cluster, key=lambda each: (each[0], -each[1]))


def _taken(wanted: list[Any], entry: Any) -> bool:
    if is_wanted := entry in wanted:
        wanted.remove(entry)
    return is_wanted


FORMAT = Dygie()
