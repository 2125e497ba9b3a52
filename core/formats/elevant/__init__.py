"""ELEVANT's JSON lines: one article per line, with gold labels, predictions or both."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...io.text_files import read_bytes
from ...model import Corpus, Document, Item, Mention, Statement
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from ..parts.json_lines import like, with_id
from ..text_editing import Record
from . import reading as reader
from . import writing as writer


class Elevant(Format):
    name = "elevant"
    title = "ELEVANT JSONL"
    suffix = ".jsonl"
    usual_task = "linking"
    edits_texts = edits_documents = True
    capabilities = Capabilities(
        text=True,
        titles=True,
        entities=True,
        entity_types=True,
        plain_mentions=True,
        attributes={"optional": (), "desc": (), "coref": ("true", "false")},
        alternatives=True,
        scope=True,
    )

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        return reader.read(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: writer.write(corpus)}

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return writer.normalize_items(document, items)

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        return (writer.changed_line(document),)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        try:
            return reader.gold_document(json.loads(line := "".join(record)), line, 0)
        except (ValueError, msgspec.ValidationError) as error:
            raise NotStorableError(f"this is no ELEVANT article: {error}") from None

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        self._check_id(corpus, name)
        line = writer.new_line(Document(name, text), 0, name.isascii() and name.isdecimal())
        return (with_id(line, name),)

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        self._check_id(corpus, name)
        return replace(document, id=name, source=replace(document.source, line=with_id(document.source.line, name)))

    def _check_id(self, corpus: Corpus, name: str) -> None:
        if all(each.id.isdecimal() for each in corpus.documents) and not isinstance(like(0, name), int):
            raise NotStorableError("ELEVANT numbers its articles, so the id must be a number")

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        articles = (json.loads(document.source.line) for document in corpus.documents if document.source)
        modelled = ("id", "title", "text", "evaluation_span", "labels")
        keys = (key for article in articles for key, value in article.items() if value and key not in modelled)
        return Counter(f"articles' “{key}”" for key in keys)

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        return document.source and document.source.number

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        # Inside a JSON string the quotes would be escaped, so this finds only the key.
        return b'"entity_mentions"' in read_bytes(path, reading.encodings)


FORMAT = Elevant()
