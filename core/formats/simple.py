"""ELEVANT's simple JSON lines: a text with `labels`, or a system's bare `predictions`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ..io.text_files import read_bytes
from ..model import Corpus, Document, InputError, Item, Mention, Problem
from .base import Capabilities, NotStorableError, ReadOptions
from .linking.base import Linked, LinkedLines, nested
from .linking.references import References, written_reference
from .parts.json_lines import check_spans, records, rewritten
from .parts.json_offsets import follow_text
from .parts.line_files import LineSource, Parsed, read_document


class Label(Struct):
    start_char: int
    end_char: int
    entity_reference: str | None
    coref: bool | None = None
    candidates: list[str | None] | None = None


class Article(Struct):
    text: str | None = None
    title: str | None = None
    labels: list[Label] | None = None
    predictions: list[Label] | None = None


_KNOWN = ("start_char", "end_char", "entity_reference", "coref")


class Simple(LinkedLines):
    name = "simple"
    title = "Simple JSONL"
    suffix = ".jsonl"
    capabilities = Capabilities(
        text=True,
        titles=True,
        plain_mentions=True,
        types=False,
        entities=True,
        entity_names=False,
        attributes={"coref": ("true", "false")},
        nests=True,
    )

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        parsed, references = Parsed([]), reading.like.references if reading.like else References(reading)
        articles = [
            (n, _article(value, path, n), value, own) for n, value, own in records(lines, path, reading.progress)
        ]
        has_answers = any(article.predictions is not None for _, article, _, _ in articles)
        for place, (number, article, value, own_lines) in enumerate(articles):
            if reading.as_system:
                answers = enumerate((article.predictions if has_answers else article.labels) or ())
                mentions, own_lines = [_answer(key, label, references, number) for key, label in answers], []
            elif article.text is None:
                hint = "; it has predictions, so gold and system may be exchanged" if has_answers else ""
                raise InputError("bad-article", f"a gold article needs a “text”{hint}", path, number)
            else:
                labels = enumerate(zip(article.labels or (), value.get("labels") or (), strict=True))
                mentions = nested(_mention(key, *label, article.text, references, number) for key, label in labels)
            details, title = Linked(references), article.title or ""
            parsed.documents.append(read_document(str(place), article.text, mentions, own_lines, details, title=title))
            parsed.problems += check_spans(parsed.documents[-1], path, number)
        if reading.as_system and not has_answers:
            parsed.problems.append(Problem("no-predictions", "no line has “predictions”, so its labels count", path))
        parsed.problems += references.problems(path)
        return parsed

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        if any(mention.attribute("coref") not in (None, "true", "false") for mention in mentions):
            raise NotStorableError(f"in {self.title}, coref is true, false or absent")
        return super().normalize_items(document, mentions)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        def change(article: dict[str, Any]) -> None:
            if document.text != source.text:
                follow_text(article, source.text or "", document, ("labels",))
            written = dict(enumerate(zip(article.get("labels") or (), map(_label, source.mentions), strict=True)))
            article["labels"] = []
            for mention in sorted(document.mentions, key=lambda mention: mention.key):
                (label, before), now = written.get(mention.key, ({}, {})), _label(mention)
                kept = {key: value for key, value in label.items() if key in now or key not in before}
                article["labels"].append(kept | {k: v for k, v in now.items() if k not in before or v != before[k]})

        return (rewritten(line, change) for line in source.lines)

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for document in corpus.documents:
            labels = list(map(_label, document.mentions))
            yield json.dumps({"title": document.title, "text": document.text, "labels": labels}, ensure_ascii=False)

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        return Counter({"ids of documents": len(corpus.documents) * corpus.has_ids})

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lines = (line for document in corpus.documents if document.source for line in document.source.lines)
        members = (member for line in lines if not line.isspace() for member in json.loads(line).items())
        return Counter(f"articles' “{key}”" for key, held in members if held and key not in ("text", "title", "labels"))

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        return b'"predictions"' in read_bytes(path, reading.encodings)


def _article(value: Any, path: Path, line: int) -> Article:
    try:
        return msgspec.convert(value, Article, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise InputError("bad-article", f"not an article of simple JSONL: {error}", path, line) from None


def _answer(key: int, label: Label, references: References, line: int) -> Mention:
    written = label.entity_reference or ""
    candidates = references.candidates((*filter(None, label.candidates or ()), written))
    return references.mention(key, (label.start_char, label.end_char), "", written, line, candidates=candidates)


def _mention(key: int, label: Label, fields: dict[str, Any], text: str, references: References, line: int) -> Mention:
    return references.mention(
        key,
        (label.start_char, label.end_char),
        text,
        label.entity_reference or "",
        line,
        attributes=() if label.coref is None else (("coref", json.dumps(label.coref)),),
        extras=tuple(json.dumps({name: value}) for name, value in fields.items() if name not in _KNOWN),
    )


def _label(mention: Mention) -> dict[str, Any]:
    label: dict[str, Any] = dict(zip(_KNOWN, (*mention.span[0], written_reference(mention)), strict=False))
    if coref := mention.attribute("coref"):
        label["coref"] = coref == "true"
    for extra in mention.extras:
        label |= json.loads(extra)
    return label


FORMAT = Simple()
