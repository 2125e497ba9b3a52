"""JSON lines with a text and typed spans, as spaCy, Prodigy and doccano write them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...model import Corpus, Document, Item, Link, LinkKind, Mention, Problem
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from ..parts.json_lines import rewritten, with_id
from ..parts.layers import in_layers
from ..parts.line_files import LineFormat, LineSource, Parsed
from ..parts.token_rows import rows_of
from ..text_editing import Record
from . import reading as reader
from . import writing as writer
from .lists import BY_WORDS, Place, chosen, layer_name, lists_in
from .relations import links_of, written_relations
from .style import (
    HAS_LINKS,
    NOTHING,
    Style,
    read_fields,
    style_of,
)


class SpanLines(LineFormat):
    name = "jsonl"
    title = "Span JSONL"
    suffix = ".jsonl"
    usual_task = "spans"
    capabilities = Capabilities(
        text=True,
        plain_mentions=True,
        entities=True,
        entity_names=False,
        attributes={},
        relations=True,
        chained_clusters=True,
        own_spacing=True,
    )

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        return reader.parse(lines, path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """Once the list that is read is empty throughout, another would be read in its place, unless it is named."""
        if (style := style_of(corpus)) and style.has_rivals:
            filled = (
                each
                for each in corpus.documents
                if any(m.layer in ("", corpus.layers[0].name) for m in each.flattened().mentions)
            )
            style.names_place = all(_read_place(document.source) != style.places[0] for document in filled)
        return super().write(corpus, target)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return (rewritten(line, lambda value: writer.change(value, document, source)) for line in source.lines)

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        style = Style()
        for document in corpus.documents:
            is_number = document.id.isdecimal() and len(document.id) < 16 and str(int(document.id)) == document.id
            fields: dict[str, Any] = {"id": int(document.id) if is_number else document.id} if corpus.has_ids else {}
            fields |= {
                "text": document.text,
                "spans": [writer.written_span(style.example, m, document) for m in document.mentions],
            }
            if document.links:
                fields["relations"] = written_relations([], (), document, style.relation_for(document))
            yield json.dumps(fields, ensure_ascii=False)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        style: Style = document.source.details if document.source else Style()
        if document.source and document.scope == NOTHING:
            raise NotStorableError("this line's “answer” in the file is not “accept”, so its spans are not gold")
        return [
            _completed_link(item, document, style)
            if isinstance(item, Link)
            else _completed(in_layers(document, self.plain_mentions([item]))[0], document, style)
            for item in _without_taken_ids(list(items), document, style)
        ]

    def check_text(self, old: Document, new: Document) -> None:
        has_heads = any('"head": ' in row.row for row in rows_of(old))
        if has_heads and len(rows_of(old)) != len(rows_of(new)):
            raise NotStorableError("its tokens have syntactic heads, which would no longer be right")
        if old.scope == NOTHING:
            raise NotStorableError("this line's “answer” in the file is not “accept”, so it is no part of the gold")

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        source: LineSource = corpus.documents[0].source

        def change(value: Any) -> None:
            new = writer.new_line(value, name, text, source.details, corpus.has_ids)
            value.clear()
            (value.extend if isinstance(value, list) else value.update)(new)

        return (rewritten(next(line for line in source.lines if not line.isspace()), change),)

    def renamed_lines(self, lines: Sequence[str], old: str, new: str) -> Iterable[str]:
        return (with_id(line, new) for line in lines)

    def reconciled(self, document: Document, stored: Sequence[Mention]) -> Document:
        """In those older edits, a relation goes with a deleted span, and comes back from a restored one's `extras`."""
        if all(mention.part_ids for mention in stored):
            return document
        keys, mentions, relations = {mention.key for mention in document.mentions}, [], {}
        for mention in document.mentions:
            relations |= {extra: json.loads(extra)[1] for extra in mention.extras if extra.startswith("[")}
            mentions.append(replace(mention, extras=tuple(each for each in mention.extras if each not in relations)))
        kept = (link for link in document.links if keys.issuperset(link.members))
        restored = links_of(list(relations.values()), mentions, document.free_key())
        return replace(document, mentions=tuple(mentions), links=(*kept, *restored))

    def for_conversion(self, corpus: Corpus, target: Format) -> Corpus:
        """Elsewhere, a rejected line would say that its text has no mentions."""
        kept = tuple(document for document in corpus.documents if document.scope != NOTHING)
        if not (lost := len(corpus.documents) - len(kept)):
            return corpus
        problem = Problem("rejected-lines", f"rejected or ignored lines are left out: {lost:,}", corpus.path)
        return replace(corpus, documents=kept, problems=(*corpus.problems, problem))

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in (document for document in corpus.documents if document.source):
            fields = read_fields(document.source)
            lists = [place[0] for place, _ in document.source.details.lists_by_layer(fields).values()]
            modelled = ("id", "text" if "text" in fields else "data", *lists, "relations")
            lost.update(f"documents' “{key}”" for key, value in fields.items() if value and key not in modelled)
            inner = {name: fields[name] for name in (*lists, "relations") if name in fields}
            lost.update(reader.unscored_in(inner, document.source.details, document.source))
        return lost


def _read_place(source: LineSource) -> Place:
    return chosen(lists_in(read_fields(source)), source.details.places)[0]


def _without_taken_ids(items: list[Item], document: Document, style: Style) -> Iterator[Item]:
    """An item that a patch or an undo brings in may have an id that has been given to another since."""
    known = {each.key: each.id for each in (*document.mentions, *document.links)}
    keys, numbers = (
        {item.key for item in items},
        [int(item.id) for item in items if re.fullmatch("[0-9]{1,15}", item.id)],
    )
    style.highest_id, style.highest_relation_id = (
        max([n, *numbers]) for n in (style.highest_id, style.highest_relation_id)
    )
    staying = (each for each in (*document.mentions, *document.links) if each.key not in keys)
    taken = {(type(each), each.id) for each in (*staying, *(item for item in items if known.get(item.key) == item.id))}
    for item in items:
        if item.id and known.get(item.key) != item.id and (type(item), item.id) in taken:
            yield replace(item, id=known.get(item.key, ""))
        else:
            taken.add((type(item), item.id))
            yield item


def _completed(mention: Mention, document: Document, style: Style) -> Mention:
    if mention.entity is not None and (isinstance(style.example, list) or style.places[:1] == [BY_WORDS]):
        raise NotStorableError("this file's spans have offsets and a label, with no place for an entity")
    numbered = isinstance(style.example, dict) and "id" in style.example
    if numbered and not mention.id and document.mention(mention.key) is None:
        style.highest_id += 1
        mention = replace(mention, id=str(style.highest_id))
    return replace(mention, name="", part_ids=HAS_LINKS, id=mention.id if numbered else "")


def _completed_link(link: Link, document: Document, style: Style) -> Link:
    if link.kind is not LinkKind.RELATION or len(link.members) != 2:
        raise NotStorableError("Span JSONL holds no clusters or event arguments")
    if style.others and any(
        m.key in link.members and m.layer != layer_name(style.places[0]) for m in document.mentions
    ):
        raise NotStorableError(f"in this file, relations are between the spans of {layer_name(style.places[0])}")
    if len(set(link.roles)) == 2:
        link = replace(link, members=tuple(key for _, key in sorted(zip(link.roles, link.members, strict=True))))
    numbered = "id" in style.relation_for(document)
    if numbered and not link.id:
        style.highest_relation_id += 1
        link = replace(link, id=str(style.highest_relation_id))
    return replace(link, roles=(), id=link.id if numbered else "")


FORMAT = SpanLines()
