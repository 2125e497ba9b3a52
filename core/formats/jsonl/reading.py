"""From lines of span JSONL to documents."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...model import Document, InputError, Layer, Mention, Problem
from ...model.layers import ALL_LAYERS
from ...model.tokens import RowTable, TokenRow
from ...options import LAYER
from ...text.wording import quote
from ..base import ReadOptions, unread
from ..parts.json_lines import check_spans, records
from ..parts.line_files import LineSource, Parsed, read_document
from ..parts.text_fit import with_words
from .lists import BY_WORDS, CHOSEN, STARTS, Place, chosen, layer_name, lists_in, place_name, ranked
from .relations import highest_id, links_of, relations_in
from .style import (
    ENDS,
    HAS_LINKS,
    KNOWN,
    NOTHING,
    OF_PLACE,
    TYPES,
    Style,
    fields_of,
    is_rejected,
    key_among,
    style_of,
)

_NO_ANNOTATIONS = frozenset({"tokens", "sents", "meta", "metadata", "options", "config", "Comments", "relations"})


def parse(lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
    parsed, unscored, rows, number = Parsed([], has_ids=True), Counter[str](), [], 0
    try:
        for number, value, own_lines in records(lines, path, reading.progress):
            rows.append((number, fields := fields_of(value), lists_in(fields), own_lines))
        style = reading.like or _style([row[1:3] for row in rows], reading)
        for number, fields, lists, own_lines in rows:
            text = msgspec.convert(fields.get("text", fields.get("data")), str | None)
            if text is None and not (reading.as_system and lists):
                raise TypeError("it has no “text”")
            parsed.has_ids &= "id" in fields
            document_id = str(fields.get("id", len(parsed.documents) + 1))
            document, said = _document(document_id, text, fields, own_lines * (not reading.as_system), style)
            unscored.update(unscored_in(fields, style, document))
            parsed.problems += check_spans(document, path, number)
            parsed.documents.append(with_words(document, said, path, number, parsed.problems))
    except (msgspec.ValidationError, UnicodeEncodeError, TypeError) as error:
        raise InputError("bad-article", f"not a text with spans: {error}", path, number) from None
    if not style.places and reading.as_system:
        parsed.problems.append(Problem("no-predictions", "no line has spans, so it predicts nothing", path))
    if style.places:
        parsed.layers = tuple(Layer(layer_name(each), (place_name(each),)) for each in (style.places[0], *style.others))
    parsed.problems += unread(path, unscored)
    return parsed


def _style(lines: list[tuple[dict[str, Any], dict[Place, list[Any]]]], reading: ReadOptions) -> Style:
    """The main list is chosen for the whole file. A system follows its gold's layers in view."""
    filled = list(dict.fromkeys(place for _, lists in lines for place, spans in lists.items() if spans))
    places = ranked(filled, dict.fromkeys(place for _, lists in lines for place in lists))
    wanted = [next((fields[CHOSEN] for fields, _ in lines if CHOSEN in fields), None)]
    if (gold := style_of(reading.gold)) and reading.gold and gold.places and not wanted[0]:
        shown = [each.aliases[0] for each in reading.gold.shown]
        wanted = shown if gold.has_rivals or gold.others or gold.places[0] in filled else wanted
    places.sort(key=lambda place: place_name(place) not in wanted)
    beside = {place for _, lists in lines for place in lists if place != chosen(lists, places)[0]}
    others = [each for each in places[1:] if each in beside and (each in filled or (each[1:] and each != BY_WORDS))]
    style = Style([each for each in places if each not in others], others, any(place != places[0] for place in filled))
    if reading.as_system:
        style.others = [each for each in others if place_name(each) in wanted or reading.options[LAYER] == ALL_LAYERS]
    return style


def _document(
    document_id: str, text: str | None, fields: dict[str, Any], lines: list[str], style: Style
) -> tuple[Document, list[tuple[Mention, str]]]:
    """A line's document, and the words that the line gives for its mentions. The style learns from the line."""
    if is_rejected(fields):
        return read_document(document_id, text, (), lines, style, scope=NOTHING), []
    relations, mentions, said, links, key = relations_in(fields), list[Mention](), [], None, 0
    for layer, (_, listed) in style.lists_by_layer(fields).items():
        spans = [span for span in listed if not is_rejected(span)]
        own = [_mention(n, span, text or "", layer if lines else "") for n, span in enumerate(spans, key)]
        said += (
            (m, s["text"])
            for m, s in zip(own, spans, strict=True)
            if isinstance(s, dict) and isinstance(s.get("text"), str)
        )
        mentions, key = mentions + own, key + len(own)
        style.highest_id = max(style.highest_id, highest_id(spans, ["id"]))
        if links is None:  # Relations are between the spans of the main list.
            links, key = links_of(relations, own, key), key + len(relations)
            style.example = spans[0] if spans else style.example
            style.relation = relations[links[0].key - len(own)] if links else style.relation
    style.highest_id = max(style.highest_id, highest_id(relations))
    style.highest_relation_id = max(style.highest_relation_id, highest_id(relations, ["id"]))
    tokens = _tokens(fields, text or "") if lines else None
    document = read_document(document_id, text, mentions, lines, style, links or (), tokens=tokens)
    return replace(document, first_new_key=key), said


def unscored_in(fields: dict[str, Any], style: Style, read: Document | LineSource) -> Counter[str]:
    if is_rejected(fields):
        return Counter({"lines whose “answer” is reject or ignore": 1})
    lists, taken = lists_in(fields), dict(style.lists_by_layer(fields).values())
    found = Counter(
        {f"spans under {quote(place_name(at))}": len(spans) for at, spans in lists.items() if at not in taken}
    )
    found["spans whose “answer” is reject or ignore"] = sum(map(len, taken.values())) - len(read.mentions)
    found["relations that do not join two spans"] = len(relations_in(fields)) - len(read.links)
    for key in fields.keys() - _NO_ANNOTATIONS - {at[0] for at in lists}:
        if isinstance(fields[key], list | dict) and not key.startswith("_"):
            found[f"entries under the unknown key {quote(key)}"] = len(fields[key])
    return +found


def _mention(key: int, span: Any, text: str, layer: str) -> Mention:
    if isinstance(span, list):
        span = dict(zip(("start", "end", "label"), span, strict=False))
    if not isinstance(span, dict) or any(key_among(span, names) not in span for names in (STARTS, ENDS, TYPES)):
        raise TypeError(f"span {key + 1} needs a start, an end and a label")
    start, end = msgspec.convert(
        [span[key_among(span, STARTS)], span[key_among(span, ENDS)]], tuple[int, int], strict=False
    )
    kind = msgspec.convert(span[key_among(span, TYPES)], str | int)
    extras = [json.dumps({name: value}) for name, value in span.items() if name not in KNOWN]
    entity = msgspec.convert(span.get("kb_id") or None, str | None)
    return Mention(
        key,
        ((start, end),),
        str(kind),
        entity,
        text=text[start:end],
        part_ids=HAS_LINKS,
        id=str(span.get("id", "")),
        extras=tuple(extras),
        layer=layer,
    )


def _tokens(fields: dict[str, Any], text: str) -> RowTable | None:
    try:
        places = [(int(token["start"]), int(token["end"])) for token in fields["tokens"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return RowTable(text, _TokenRows(places, fields["tokens"])) if places == sorted(places) else None


class _TokenRows(Struct):
    """A row is the token's JSON, without what follows from its place."""

    places: list[tuple[int, int]]
    tokens: list[dict[str, Any]]

    def __iter__(self) -> Iterator[TokenRow]:
        for place, token in zip(self.places, self.tokens, strict=True):
            yield TokenRow(*place, json.dumps({key: None if key in OF_PLACE else held for key, held in token.items()}))
