"""A gold and its systems as ELEVANT's evaluator wants them: each system file embeds the labels that it is scored on."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import split_lines
from ...model import Corpus, Document, InputError
from ...model.spans import extent
from ...text.wording import quote
from ..parts.json_lines import rewritten
from . import writing
from .reading import Article


class Benchmark(Struct, frozen=True):
    data: bytes
    articles: list[dict[str, Any]]
    labels: list[dict[int, Any]]
    """For each article, the labels as written, by their mentions' keys."""


class Answered(Struct, frozen=True):
    index: int
    """Of the gold's document."""
    linkers: Mapping[int, Any] = {}
    """Who linked each prediction, by its key."""


class LinkedArticles(Struct, frozen=True):
    data: bytes
    lines: list[Answered | None]
    """None for an article that the gold does not have."""


def benchmark_of(gold: Corpus) -> Benchmark:
    if gold.format != "elevant":
        gold = Corpus(gold.path, "elevant", gold.name, tuple(_as_article(each, gold.path) for each in gold.documents))
    data = writing.write(gold)
    articles = [json.loads(line) for line in split_lines(data, gold.path)[0] if not line.isspace()]
    labels = [
        dict(zip((mention.key for mention in document.mentions), article.get("labels") or (), strict=True))
        for document, article in zip(gold.documents, articles, strict=True)
    ]
    return Benchmark(data, articles, labels)


def _as_article(document: Document, path: Path) -> Document:
    """As it is scored. A conversion would turn mentions without an entity into NIL labels."""
    if document.text is None:
        raise InputError("missing-text", f"ELEVANT's files need the text of {quote(document.id)}", path)
    mentions = tuple(
        replace(each, id=str(each.key), span=(extent(each.span),), type=each.type or "OTHER", extras=())
        for each in document.mentions
        if each.entity is not None
    )
    return replace(document, mentions=mentions, source=None)


def refreshed(data: bytes, path: Path, answers: Sequence[Document | None], benchmark: Benchmark) -> LinkedArticles:
    """A system file with the gold's labels. Lines whose labels are current stay as they are."""
    lines, layout = split_lines(data, path)
    places = [place for place, line in enumerate(lines) if not line.isspace()]
    articles = [json.loads(lines[place]) for place in places]
    numbers = {str(msgspec.convert(each, Article, strict=False).id): number for number, each in enumerate(articles)}
    answered: list[Answered | None] = [None] * len(articles)
    for index, answer in enumerate(answers):
        if answer:
            # Where ids repeat, articles have been paired by line.
            number = numbers[answer.id] if len(numbers) == len(articles) else index
            predictions = enumerate(articles[number].get("entity_mentions") or ())
            answered[number] = Answered(index, {key: each.get("linked_by") for key, each in predictions})
            if stale := _stale_parts(articles[number], benchmark.articles[index]):
                lines[places[number]] = rewritten(lines[places[number]], partial(_update, stale))
    return LinkedArticles(layout.join(lines), answered)


def _stale_parts(article: dict[str, Any], gold: dict[str, Any]) -> dict[str, Any]:
    usual = {"evaluation_span": [0, len(gold["text"])], "labels": []}
    wanted = {key: gold.get(key) or value for key, value in usual.items()}
    return {key: value for key, value in wanted.items() if (article.get(key) or usual[key]) != value}


def _update(parts: dict[str, Any], article: dict[str, Any]) -> None:
    article.update(parts)


def linked_articles(answers: Sequence[Document | None], benchmark: Benchmark) -> LinkedArticles:
    """For a system in another format."""
    lines, answered = [], []
    for index, answer in enumerate(answers):
        if answer:
            predictions = [
                {"span": extent(each.span), "id": each.entity, "candidates": each.candidates}
                for each in answer.mentions
                if each.entity is not None
            ]
            lines.append(json.dumps(benchmark.articles[index] | {"entity_mentions": predictions}) + "\n")
            answered.append(Answered(index))
    return LinkedArticles("".join(lines).encode(), answered)
