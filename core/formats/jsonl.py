"""JSON lines with a text and typed spans, as spaCy, Prodigy and doccano write them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..model import Corpus, Document, InputError, Item, Mention, Problem
from ..model.tokens import Token, TokenTable
from .base import Abilities, NotStorableError, Reading
from .json_lines import check_spans, records, rewritten
from .line_files import LineFormat, LineSource, Parsed, read_document
from .text_fit import with_words

_LISTS = ("ents", "spans", "entities", "label", "labels")
_STARTS, _ENDS = ("start", "start_offset", "start_char"), ("end", "end_offset", "end_char")
_TYPES = ("label", "type")
_KNOWN = frozenset({*_STARTS, *_ENDS, *_TYPES, "id", "kb_id", "text", "token_start", "token_end"})
_RELATION = "relation"


class Style(Struct):
    """How the file writes a span, which new ones follow."""

    place: tuple[str, ...] = ()
    """The keys that lead to the list of spans."""
    example: Any = msgspec.field(default_factory=lambda: {"start": 0, "end": 0, "label": ""})
    highest_id: int = 0


class SpanLines(LineFormat):
    name = "jsonl"
    title = "Span JSONL"
    suffix = ".jsonl"
    usual_task = "spans"
    abilities = Abilities(text=True, plain_mentions=True, entities=True, entity_names=False, attributes={})

    def parse(self, lines: list[str], path: Path, reading: Reading) -> Parsed:
        parsed, style = Parsed([], has_ids=True), Style()
        for number, value, own_lines in records(lines, path, reading.progress):
            try:
                fields = _fields(value)
                text = msgspec.convert(fields.get("text", fields.get("data")), str | None)
                place, spans = _spans(fields)
                mentions = [_mention(key, span, text or "", fields) for key, span in enumerate(spans)]
            except (msgspec.ValidationError, UnicodeEncodeError, TypeError) as error:
                raise InputError("bad-article", f"not a text with spans: {error}", path, number) from None
            if text is None and not (reading.as_system and place):
                raise InputError("bad-article", "not a text with spans: it has no “text”", path, number)
            if spans:
                style.place, style.example = place, spans[0]
                style.highest_id = max(style.highest_id, *(int(m.id) if m.id.isdecimal() else 0 for m in mentions))
            style.place = style.place or place
            parsed.has_ids &= "id" in fields
            document_id = str(fields.get("id", len(parsed.documents) + 1))
            if reading.as_system:
                document = read_document(document_id, text, mentions, (), None)
            else:
                document = read_document(document_id, text, mentions, own_lines, style, tokens=_tokens(fields))
            parsed.problems += check_spans(document, path, number)
            parsed.documents.append(with_words(document, _said(document, spans), path, number, parsed.problems))
        if not style.place and reading.as_system:
            parsed.problems.append(Problem("no-predictions", "no line has spans, so it predicts nothing", path))
        return parsed

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return (rewritten(line, lambda value: _change(value, document, source)) for line in source.lines)

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for document in corpus.documents:
            spans = [_written(Style().example, mention, document) for mention in document.mentions]
            is_number = document.id.isdecimal() and len(document.id) < 16 and str(int(document.id)) == document.id
            named = {"id": int(document.id) if is_number else document.id} if corpus.has_ids else {}
            yield json.dumps(named | {"text": document.text, "spans": spans}, ensure_ascii=False)

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        style: Style = document.source.details if document.source else Style()
        if isinstance(style.example, list) and any(mention.entity is not None for mention in mentions):
            raise NotStorableError("this file's spans are [start, end, label], with no place for an entity")
        numbered = isinstance(style.example, dict) and "id" in style.example
        completed: list[Item] = []
        for mention in mentions:
            if numbered and not mention.id and document.mention(mention.key) is None:
                style.highest_id += 1
                mention = replace(mention, id=str(style.highest_id))
            completed.append(replace(mention, name="", id=mention.id if numbered else ""))
        return completed

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lines = (line for document in corpus.documents if document.source for line in document.source.lines)
        lost: Counter[str] = Counter()
        for fields in (_fields(json.loads(line)) for line in lines if not line.isspace()):
            modelled = ("id", "text" if "text" in fields else "data", *_spans(fields)[0][:1])
            lost.update(f"documents' “{key}”" for key, value in fields.items() if value and key not in modelled)
        return lost


def _fields(value: Any) -> dict[str, Any]:
    """spaCy's training data is `[text, {"entities": …}]`."""
    if isinstance(value, list):
        text, annotations = msgspec.convert(value, tuple[str, dict[str, Any]])
        return {**annotations, "text": text}
    return msgspec.convert(value, dict[str, Any])


def _spans(fields: dict[str, Any]) -> tuple[tuple[str, ...], list[Any]]:
    """The first list that has spans, or else the first empty one. doccano's `label` may also list classes."""
    groups = fields["spans"] if isinstance(fields.get("spans"), dict) else {}
    lists = {(key,): fields.get(key) for key in _LISTS} | {("spans", name): spans for name, spans in groups.items()}
    found = [
        (place, spans)
        for place, spans in lists.items()
        if isinstance(spans, list) and not (spans and place[0].startswith("label") and isinstance(spans[0], str))
    ]
    return next((each for each in found if each[1]), found[0] if found else ((), []))


def _key(span: dict[str, Any], names: tuple[str, ...]) -> str:
    return next((name for name in names if name in span), names[0])


def _mention(key: int, span: Any, text: str, fields: dict[str, Any]) -> Mention:
    if isinstance(span, list):
        span = dict(zip(("start", "end", "label"), span, strict=False))
    if not isinstance(span, dict) or any(_key(span, names) not in span for names in (_STARTS, _ENDS, _TYPES)):
        raise TypeError(f"span {key + 1} needs a start, an end and a label")
    start, end = msgspec.convert([span[_key(span, _STARTS)], span[_key(span, _ENDS)]], tuple[int, int], strict=False)
    kind = msgspec.convert(span[_key(span, _TYPES)], str | int)
    extras = [json.dumps({name: value}) for name, value in span.items() if name not in _KNOWN]
    extras += [json.dumps([_RELATION, each]) for each in _relations(fields) if str(span.get("id")) in _ends(each)]
    entity = msgspec.convert(span.get("kb_id") or None, str | None)
    return Mention(
        key, ((start, end),), str(kind), entity, text=text[start:end], id=str(span.get("id", "")), extras=tuple(extras)
    )


def _relations(fields: dict[str, Any]) -> list[Any]:
    return fields["relations"] if isinstance(fields.get("relations"), list) else []


def _ends(relation: Any) -> set[str]:
    """The ids of the spans that one of doccano's relations joins."""
    return {str(relation[key]) for key in ("from_id", "to_id") if isinstance(relation, dict) and key in relation}


def _tokens(fields: dict[str, Any]) -> TokenTable | None:
    try:
        tokens = enumerate(fields["tokens"])
        return TokenTable(Token(str(place), "", int(token["start"]), int(token["end"])) for place, token in tokens)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _said(document: Document, spans: list[Any]) -> list[tuple[Mention, str]]:
    pairs = zip(document.mentions, spans, strict=True)
    return [(m, span["text"]) for m, span in pairs if isinstance(span, dict) and isinstance(span.get("text"), str)]


def _change(value: Any, document: Document, source: LineSource) -> None:
    style: Style = source.details
    holder = fields = value[1] if isinstance(value, list) else value
    place, spans = _spans(fields)
    *groups, name = place if spans else style.place or ("spans",)
    for group in groups:
        holder = holder.setdefault(group, {})
    blank = style.example
    if isinstance(blank, dict):
        blank = {key: "" if key == "kb_id" else held for key, held in blank.items() if key in _KNOWN}
    originals = dict(enumerate(zip(source.mentions, spans, strict=True)))
    holder[name] = []
    for mention in document.mentions:
        original, span = originals.get(mention.key, (None, blank[:3] if isinstance(blank, list) else blank))
        holder[name].append(span if mention == original else _written(span, mention, document))
    # A relation goes and comes back with the spans that it joins.
    present = {mention.id for mention in document.mentions}
    gone = {mention.id for mention in source.mentions} - present
    relations = [relation for relation in _relations(fields) if not _ends(relation) & gone]
    for extra in (json.loads(extra) for mention in document.mentions for extra in mention.extras):
        if isinstance(extra, list) and extra[1] not in relations and _ends(extra[1]) <= present:
            relations.append(extra[1])
    if relations != _relations(fields):
        fields["relations"] = relations


def _written(model: Any, mention: Mention, document: Document) -> Any:
    start, end = mention.span[0]

    def like(old: Any, new: str) -> str | int:
        return int(new) if isinstance(old, int) and new.isdecimal() else new

    if isinstance(model, list):
        return [start, end, like(model[2], mention.type), *model[3:]]
    span = model | {_key(model, _STARTS): start, _key(model, _ENDS): end}
    span[_key(model, _TYPES)] = like(model[_key(model, _TYPES)], mention.type)
    tokens = document.tokens.touching((start, end)) if document.tokens else []
    derived = {"text": document.text_of(mention), "id": like(model.get("id"), mention.id)}
    span |= {key: value for key, value in derived.items() if key in span}
    for key, place in (("token_start", 0), ("token_end", -1)):
        if key in span and tokens:
            span[key] = int(tokens[place].id)
        elif (model[_key(model, _STARTS)], model[_key(model, _ENDS)]) != (start, end):
            span.pop(key, None)
    if mention.entity is not None or "kb_id" in span:
        span["kb_id"] = mention.entity or ""
    for extra in map(json.loads, mention.extras):
        span |= extra if isinstance(extra, dict) else {}
    return span


FORMAT = SpanLines()
