import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import Layout, digest, read_bytes, split_lines
from ...model import Corpus, Document, Fragment, InputError, Mention, Problem
from ...model.items import MISSING_KEY
from ..base import ReadOptions
from ..parts.json_lines import check_spans, parse_line
from .families import as_answers, refuse_tangled_families
from .metadata import read_metadata


class Label(Struct):
    id: int
    span: Fragment
    entity_id: str
    name: str | None = None
    type: str | None = None
    parent: int | None = None
    children: list[int] | None = None
    optional: bool | None = None
    desc: bool | None = None
    coref: bool | None = None


class Prediction(Struct):
    span: Fragment
    id: str | None = None
    candidates: list[str | None] | None = None


class Article(Struct):
    id: int | str
    text: str
    title: str | None = None
    evaluation_span: Fragment | None = None
    hyperlinks: list[tuple[Fragment, Any]] | None = None


class GoldArticle(Article):
    labels: list[Label] | None = None


class SystemArticle(Article):
    entity_mentions: list[Prediction] | None = None


class ArticleSource(Struct, frozen=True):
    line: str
    mentions: tuple[Mention, ...]
    scope: Fragment | None
    number: int
    """Of the line."""
    text: str
    blank_lines: tuple[str, ...] = ()
    """Those before it."""


class FileSource(Struct, frozen=True):
    layout: Layout
    blank_lines: tuple[str, ...] = ()
    """Those at the end."""


_LABEL_KEYS = frozenset(Label.__struct_fields__)


def read(path: Path, reading: ReadOptions) -> Corpus:
    data = read_bytes(path, reading.encodings)
    lines, layout = split_lines(data, path)
    documents: list[Document] = []
    problems: list[Problem] = []
    blank_lines: list[str] = []
    keys_seen: set[str] = set()
    for number, line in enumerate(lines, 1):
        reading.progress(number, len(lines))
        if line.isspace():
            blank_lines.append(line)
            continue
        fields = parse_line(line, path, number, is_last=number == len(lines))
        try:
            document = (
                _system_document(fields) if reading.as_system else gold_document(fields, line, number, blank_lines)
            )
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            raise InputError("bad-article", f"not an ELEVANT article: {error}", path, number) from None
        keys_seen.update(fields)
        problems += check_spans(document, path, number) + _check(document, path, number)
        documents.append(document)
        blank_lines = []
    if reading.as_system and "labels" in keys_seen and "entity_mentions" not in keys_seen:
        documents = list(map(as_answers, read(path, replace(reading, as_system=False)).documents))
    problems += _check_role(keys_seen, reading, path)
    source = None if reading.as_system else FileSource(layout, tuple(blank_lines))
    name, about = read_metadata(path)
    return Corpus(
        path,
        "elevant",
        name,
        tuple(documents),
        problems=tuple(problems),
        digests={path: digest(data)},
        source=source,
        about=about,
    )


def _document(article: Article, mentions: tuple[Mention, ...], source: ArticleSource | None = None) -> Document:
    return Document(
        str(article.id),
        article.text,
        mentions,
        title=article.title or "",
        scope=article.evaluation_span,
        hyperlinks=tuple(span for span, _ in article.hyperlinks or ()),
        first_new_key=len(mentions),
        source=source,
    )


def _system_document(fields: Any) -> Document:
    article = msgspec.convert(fields, SystemArticle, strict=False)
    mentions = tuple(
        Mention(
            key,
            (prediction.span,),
            entity=prediction.id and sys.intern(prediction.id),
            candidates=tuple(dict.fromkeys(map(sys.intern, filter(None, prediction.candidates or ())))),
        )
        for key, prediction in enumerate(article.entity_mentions or ())
    )
    return _document(article, mentions)


def gold_document(fields: Any, line: str, number: int, blank_lines: Sequence[str] = ()) -> Document:
    article = msgspec.convert(fields, GoldArticle, strict=False)  # pandas writes 3 as 3.0.
    labels = article.labels or []
    keys = {label.id: key for key, label in enumerate(labels)}
    mentions = tuple(
        Mention(
            key,
            (label.span,),
            type=label.type or "OTHER",
            entity=label.entity_id,
            name=label.name or "",
            attributes=_attributes(label),
            parent=None if label.parent is None else keys.get(label.parent, MISSING_KEY),
            children=tuple(keys[child] for child in label.children or () if child in keys),
            text=article.text[label.span[0] : label.span[1]],
            id=str(label.id),
            extras=_unknown_members(fields["labels"][key]),
        )
        for key, label in enumerate(labels)
    )
    return _document(
        article,
        mentions,
        ArticleSource(line, mentions, article.evaluation_span, number, article.text, tuple(blank_lines)),
    )


def _attributes(label: Label) -> tuple[tuple[str, str], ...]:
    coref = () if label.coref is None else (("coref", "true" if label.coref else "false"),)
    return coref + ((("desc", ""),) if label.desc else ()) + ((("optional", ""),) if label.optional else ())


def _unknown_members(label: dict[str, Any]) -> tuple[str, ...]:
    if _LABEL_KEYS.issuperset(label):
        return ()
    return tuple(json.dumps({key: value}) for key, value in label.items() if key not in _LABEL_KEYS)


def _check(document: Document, path: Path, line: int) -> list[Problem]:
    refuse_tangled_families(document, path, line)
    findings: list[tuple[str, str]] = []
    ids = [mention.id for mention in document.mentions if mention.id]
    if len(set(ids)) < len(ids):
        findings.append(("repeated-id", "two labels have the same id; parents and children refer to the later one"))
    findings += [
        ("missing-parent", f"label {mention.id} names a parent that does not exist, so it is never scored")
        for mention in document.mentions
        if mention.parent == MISSING_KEY
    ]
    return [Problem(code, message, path, line, document.id) for code, message in findings]


def _check_role(keys_seen: set[str], reading: ReadOptions, path: Path) -> list[Problem]:
    has_labels, has_answers = "labels" in keys_seen, "entity_mentions" in keys_seen
    if reading.as_system and not has_answers:
        outcome = "its labels count" if has_labels else "it predicts nothing"
        return [Problem("no-predictions", f"no article has “entity_mentions”, so {outcome}", path)]
    if not reading.as_system and not has_labels:
        hint = "; it has predictions, so gold and system may be exchanged" if has_answers else ""
        return [Problem("no-labels", f"no article has “labels”, so the gold is empty{hint}", path)]
    return []
