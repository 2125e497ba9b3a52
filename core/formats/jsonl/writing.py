"""Changing a line of span JSONL in its own dialect."""

import json
from typing import Any

from ...model import Document, Mention
from ...model.layers import by_layer
from ...text.tokenizing import tokenize
from ..parts.json_lines import like
from ..parts.json_offsets import follow_text
from ..parts.line_files import LineSource
from ..parts.token_rows import rows_of
from .lists import CHOSEN, STARTS, lists_in, place_name, put
from .relations import relations_in, written_relations
from .style import (
    ENDS,
    KNOWN,
    OF_PLACE,
    TYPES,
    Style,
    fields_of,
    is_rejected,
    key_among,
)


def change(value: Any, document: Document, source: LineSource) -> None:
    style: Style = source.details
    fields = value[1] if isinstance(value, list) else value
    lists, read, now = style.lists_by_layer(fields), by_layer(source.mentions), by_layer(document.mentions)
    is_moved = (document.text, document.tokens) != (source.text, source.tokens)
    if is_moved:
        _follow(value, document, source)
    for layer, (place, spans) in lists.items():
        if is_moved or read.get(layer) != now.get(layer):
            written = _spans(spans, read.get(layer, []), now.get(layer, []), document, is_moved)
            if written or place in lists_in(fields):
                put(fields, place, written, document.text or "")
    if style.names_place:
        fields[CHOSEN] = place_name(style.places[0])
    main = read.get(next(iter(lists)), [])
    relations = written_relations(relations_in(fields), main, document, style.relation_for(document))
    if relations != relations_in(fields):
        fields["relations"] = relations


def _follow(value: Any, document: Document, source: LineSource) -> None:
    fields, text = value[1] if isinstance(value, list) else value, document.text or ""
    follow_text(fields, source.text or "", document, ("relations", *["tokens"] * bool(document.tokens)))
    if isinstance(value, list):
        value[0] = fields.pop("text")
    if rows := rows_of(document):
        blank, first = (
            dict.fromkeys(key for key in fields["tokens"][0] if key in OF_PLACE),
            fields["tokens"][0].get("id"),
        )
        fields["tokens"] = []
        for number, row in enumerate(rows, first if isinstance(first, int) else 0):
            own = (text[row.start : row.end], row.start, row.end, number, text[row.end : row.end + 1] == " ")
            token = json.loads(row.row) if row.row else blank
            fields["tokens"].append(
                token | {key: held for key, held in zip(OF_PLACE, own, strict=True) if key in token}
            )


def _spans(
    spans: list[Any], read: list[Mention], mentions: list[Mention], document: Document, is_moved: bool
) -> list[Any]:
    source: LineSource = document.source
    blank = next((span for span in spans if not is_rejected(span)), source.details.example)
    if isinstance(blank, dict):
        blank = {key: "" if key == "kb_id" else held for key, held in blank.items() if key in KNOWN}
    originals = {m.key: (m, span) for m, span in zip(read, (s for s in spans if not is_rejected(s)), strict=True)}
    written = []
    for mention in mentions:
        original, span = originals.get(mention.key, (None, blank[:3] if isinstance(blank, list) else blank))
        written.append(span if mention == original and not is_moved else written_span(span, mention, document))
    for position, span in (each for each in enumerate(spans) if is_rejected(each[1])):
        holder = {"spans": [span]}
        if is_moved:
            follow_text(holder, source.text or "", document, ())
        written[position:position] = holder["spans"]
    return written


def new_line(model: Any, name: str, text: str, style: Style, has_ids: bool) -> Any:
    """A line with the model's keys for the id, the text, the tokens and the lists, and with no other."""
    old = fields_of(model)
    fields: dict[str, Any] = {"id": like(old.get("id"), name)} if has_ids else {}
    fields["data" if "text" not in old else "text"] = text
    if isinstance(tokens := old.get("tokens"), list) and tokens and isinstance(tokens[0], dict):
        made = ((text[a:b], a, b, n, text[b : b + 1] == " ") for n, (a, b) in enumerate(tokenize(text, (), "")))
        fields["tokens"] = [{k: v for k, v in zip(OF_PLACE, each, strict=True) if k in tokens[0]} for each in made]
    for place, _ in style.lists_by_layer(old).values():
        put(fields, place, [], text)
    return [fields.pop("text"), fields] if isinstance(model, list) else fields


def written_span(model: Any, mention: Mention, document: Document) -> Any:
    start, end = mention.span[0]
    if isinstance(model, list):
        return [start, end, like(model[2], mention.type), *model[3:]]
    span = model | {key_among(model, STARTS): start, key_among(model, ENDS): end}
    span[key_among(model, TYPES)] = like(model[key_among(model, TYPES)], mention.type)
    tokens = document.tokens.touching((start, end)) if document.tokens else []
    derived = {"text": document.text_of(mention), "id": like(model.get("id"), mention.id)}
    span |= {key: value for key, value in derived.items() if key in span}
    for key, place in (("token_start", 0), ("token_end", -1)):
        if key in span and tokens:
            span[key] = int(tokens[place].id)
        elif (model[key_among(model, STARTS)], model[key_among(model, ENDS)]) != (start, end):
            span.pop(key, None)
    if mention.entity is not None or "kb_id" in span:
        span["kb_id"] = mention.entity or ""
    for extra in mention.extras:
        span |= json.loads(extra) if extra.startswith("{") else {}
    return span
