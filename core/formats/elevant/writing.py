import json
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from ...io.text_files import Layout
from ...model import NIL, Corpus, Document, Item, Mention
from ...model.items import MISSING_KEY
from ..base import NotStorableError
from ..parts.json_lines import rewritten
from ..parts.json_offsets import follow_text
from .reading import ArticleSource, FileSource, GoldArticle

_ABSENT = object()


def normalize_items(document: Document, items: Iterable[Item]) -> list[Item]:
    owners = {mention.id: mention.key for mention in document.mentions}
    held = {mention.key: mention.id for mention in document.mentions}
    highest = max(map(int, [*owners, *_named_ids(document)]), default=-1)
    completed: list[Item] = []
    for item in items:
        if not isinstance(item, Mention):
            raise NotStorableError("ELEVANT JSONL holds no relations or clusters")
        if len(item.span) != 1:
            raise NotStorableError("ELEVANT JSONL holds no discontinuous spans")
        if item.attribute("coref") not in (None, "true", "false"):
            raise NotStorableError("in ELEVANT JSONL, coref is true, false or absent")
        label_id = item.id
        if held.get(item.key) != label_id and (not label_id.lstrip("-").isdecimal() or label_id in owners):
            label_id = str(highest + 1)
        owners[label_id], highest = item.key, max(highest, int(label_id))
        entity = NIL if item.entity is None else item.entity
        completed.append(replace(item, id=label_id, entity=entity, type=item.type or "OTHER", is_event=False))
    return completed


def _named_ids(document: Document) -> list[int]:
    """Every id in the line as read. A new label must not become the missing parent or child of an old one."""
    if document.source is None:
        return []
    labels = msgspec.convert(json.loads(document.source.line), GoldArticle, strict=False).labels or ()
    return [number for label in labels for number in (label.id, label.parent or 0, *(label.children or ()))]


def write(corpus: Corpus) -> bytes:
    source: FileSource = corpus.source or FileSource(Layout())
    keep_ids = all(document.id.isascii() and document.id.isdecimal() for document in corpus.documents)
    lines: list[str] = []
    for index, document in enumerate(corpus.documents):
        lines += document.source.blank_lines if document.source else ()
        lines.append(changed_line(document) if document.source else new_line(document, index, keep_ids))
    return source.layout.join([*lines, *source.blank_lines])


def new_line(document: Document, index: int, keep_id: bool) -> str:
    text = document.text or ""
    article = {
        "id": int(document.id) if keep_id else index,
        "title": document.title if keep_id else document.label,
        "text": text,
        "evaluation_span": document.scope or (0, len(text)),
        "labels": _labels(document, (), []),
    }
    return json.dumps(article)


def changed_line(document: Document) -> str:
    source: ArticleSource = document.source
    if (document.mentions, document.scope, document.text) == (source.mentions, source.scope, source.text):
        return source.line

    def change(article: dict[str, Any]) -> None:
        if document.text != source.text:
            follow_text(article, source.text, document, ("labels", "evaluation_span"))
        if document.scope != source.scope:
            _put(article, "evaluation_span", document.scope or _ABSENT)
        if document.mentions != source.mentions:
            article["labels"] = _labels(document, source.mentions, article.get("labels") or [])

    return rewritten(source.line, change)


def _labels(document: Document, originals: tuple[Mention, ...], written: list[dict[str, Any]]) -> list[dict[str, Any]]:
    ids = {mention.key: int(mention.id) for mention in document.mentions}
    original_ids = {mention.key: int(mention.id) for mention in originals}
    labels = []
    for mention in document.mentions:
        fields = _fields(mention, ids)
        if original_ids.get(mention.key) == ids[mention.key]:
            label, before = written[mention.key], _fields(originals[mention.key], original_ids)
        else:
            label, before = {}, {}
        for name, value in fields.items():
            if value != before.get(name, _ABSENT):
                _put(label, name, value)
        for member in mention.extras:
            label.update(json.loads(member))
        labels.append(label)
    return labels


def _fields(mention: Mention, ids: Mapping[int, int]) -> dict[str, Any]:
    coref = mention.attribute("coref")
    return {
        "id": ids[mention.key],
        "span": mention.span[0],
        "entity_id": mention.entity,
        "name": mention.name,
        "type": mention.type,
        "parent": _ABSENT if mention.parent is None else ids.get(mention.parent, MISSING_KEY),
        "children": [ids[child] for child in mention.children if child in ids] or _ABSENT,
        "optional": mention.attribute("optional") is not None or _ABSENT,
        "desc": mention.attribute("desc") is not None or _ABSENT,
        "coref": _ABSENT if coref is None else coref == "true",
    }


def _put(fields: dict[str, Any], name: str, value: Any) -> None:
    if value is _ABSENT:
        fields.pop(name, None)
    else:
        fields[name] = value
