"""JSON lines with a text and typed spans, as spaCy, Prodigy and doccano write them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...model import Corpus, Document, InputError, Item, Link, LinkKind, Mention, Problem
from ...model.tokens import Token, TokenTable
from ...text.wording import quote
from ..base import Capabilities, Format, NotStorableError, ReadOptions, unread
from ..parts.json_lines import check_spans, records, rewritten
from ..parts.line_files import LineFormat, LineSource, Parsed, read_document
from ..parts.text_fit import with_words
from .lists import BY_WORDS, CHOSEN, STARTS, Place, chosen, lists_in, place_name, put, ranked
from .relations import highest_id, like, links_of, new_relation, relations_in, written_relations

_ENDS, _TYPES = ("end", "end_offset", "end_char"), ("label", "type")
_KNOWN = frozenset({*STARTS, *_ENDS, *_TYPES, "id", "kb_id", "text", "token_start", "token_end"})
_NO_ANNOTATIONS = frozenset({"tokens", "sents", "meta", "metadata", "options", "config", "Comments", "relations"})
_HAS_LINKS = (("relations", "links"),)
"""A mention's `part_ids`. Edits stored without it are from a release that did not read relations as links."""
_NOTHING = (0, 0)
"""The evaluated part of a line that Prodigy's user rejected or ignored."""


class Style(Struct):
    """How the file writes spans and relations, which new ones follow."""

    places: list[Place] = []
    """A line's spans are in the first of these that it has."""
    has_rivals: bool = False
    """Spans are in more than one place."""
    names_place: bool = False
    example: Any = msgspec.field(default_factory=lambda: {"start": 0, "end": 0, "label": ""})
    relation: Any = None
    highest_id: int = 0
    highest_relation_id: int = 0

    def relation_for(self, document: Document) -> dict[str, Any]:
        return self.relation or new_relation(self.example, bool(document.source and document.tokens))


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
    )

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        parsed, unscored, rows, number = Parsed([], has_ids=True), Counter[str](), [], 0
        try:
            for number, value, own_lines in records(lines, path, reading.progress):
                rows.append((number, fields := _fields(value), lists_in(fields), own_lines))
            style = _style([row[1:3] for row in rows], reading)
            for number, fields, lists, own_lines in rows:
                place, spans = chosen(lists, style.places)
                text = msgspec.convert(fields.get("text", fields.get("data")), str | None)
                if text is None and not (reading.as_system and lists):
                    raise TypeError("it has no “text”")
                parsed.has_ids &= "id" in fields
                document_id = str(fields.get("id", len(parsed.documents) + 1))
                document, said = _document(document_id, text, fields, spans, own_lines * (not reading.as_system), style)
                unscored.update(_unscored(fields, lists, place, document))
                parsed.problems += check_spans(document, path, number)
                parsed.documents.append(with_words(document, said, path, number, parsed.problems))
        except (msgspec.ValidationError, UnicodeEncodeError, TypeError) as error:
            raise InputError("bad-article", f"not a text with spans: {error}", path, number) from None
        if not style.places and reading.as_system:
            parsed.problems.append(Problem("no-predictions", "no line has spans, so it predicts nothing", path))
        parsed.problems += unread(path, unscored)
        return parsed

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """Once the list that is read is empty throughout, another would be read in its place, unless it is named."""
        if (style := _style_of(corpus)) and style.has_rivals:
            filled = (document for document in corpus.documents if document.mentions)
            style.names_place = all(_read_place(document.source) != style.places[0] for document in filled)
        return super().write(corpus, target)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return (rewritten(line, lambda value: _change(value, document, source)) for line in source.lines)

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        style = Style()
        for document in corpus.documents:
            is_number = document.id.isdecimal() and len(document.id) < 16 and str(int(document.id)) == document.id
            fields: dict[str, Any] = {"id": int(document.id) if is_number else document.id} if corpus.has_ids else {}
            fields |= {
                "text": document.text,
                "spans": [_written(style.example, m, document) for m in document.mentions],
            }
            if document.links:
                fields["relations"] = written_relations([], (), document, style.relation_for(document))
            yield json.dumps(fields, ensure_ascii=False)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        style: Style = document.source.details if document.source else Style()
        if document.source and document.scope == _NOTHING:
            raise NotStorableError("this line's “answer” in the file is not “accept”, so its spans are not gold")
        return [
            _completed_link(item, document, style)
            if isinstance(item, Link)
            else _completed(self.plain_mentions([item])[0], document, style)
            for item in _without_taken_ids(list(items), document, style)
        ]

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
        kept = tuple(document for document in corpus.documents if document.scope != _NOTHING)
        if not (lost := len(corpus.documents) - len(kept)):
            return corpus
        problem = Problem("rejected-lines", f"rejected or ignored lines are left out: {lost:,}", corpus.path)
        return replace(corpus, documents=kept, problems=(*corpus.problems, problem))

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lost: Counter[str] = Counter()
        for document in (document for document in corpus.documents if document.source):
            fields, place = _read_fields(document.source), _read_place(document.source)
            modelled = ("id", "text" if "text" in fields else "data", place[0], "relations")
            lost.update(f"documents' “{key}”" for key, value in fields.items() if value and key not in modelled)
            inner = {name: fields[name] for name in (place[0], "relations") if name in fields}
            lost.update(_unscored(inner, lists_in(inner), place, document.source))
        return lost


def _fields(value: Any) -> dict[str, Any]:
    """spaCy's training data is `[text, {"entities": …}]`."""
    if isinstance(value, list):
        text, annotations = msgspec.convert(value, tuple[str, dict[str, Any]])
        return {**annotations, "text": text}
    return msgspec.convert(value, dict[str, Any])


def _read_fields(source: LineSource) -> dict[str, Any]:
    return _fields(json.loads(next(line for line in source.lines if not line.isspace())))


def _read_place(source: LineSource) -> Place:
    return chosen(lists_in(_read_fields(source)), source.details.places)[0]


def _style_of(corpus: Corpus | None) -> Style | None:
    details = getattr(corpus.documents[0].source, "details", None) if corpus and corpus.documents else None
    return details if isinstance(details, Style) else None


def _style(lines: list[tuple[dict[str, Any], dict[Place, list[Any]]]], reading: ReadOptions) -> Style:
    """One list is chosen for the whole file, and a system follows its gold."""
    filled = list(dict.fromkeys(place for _, lists in lines for place, spans in lists.items() if spans))
    places = ranked(filled, dict.fromkeys(place for _, lists in lines for place in lists))
    wanted = next((fields[CHOSEN] for fields, _ in lines if CHOSEN in fields), None)
    if (gold := _style_of(reading.gold)) and gold.places and (gold.has_rivals or gold.places[0] in filled):
        wanted = wanted or place_name(gold.places[0])
    places.sort(key=lambda place: place_name(place) != wanted)
    return Style(places, any(place != places[0] for place in filled))


def _is_rejected(value: Any) -> bool:
    """Of a line or a span from Prodigy."""
    return isinstance(value, dict) and value.get("answer") in ("reject", "ignore")


def _document(
    document_id: str, text: str | None, fields: dict[str, Any], spans: list[Any], lines: list[str], style: Style
) -> tuple[Document, list[tuple[Mention, str]]]:
    """A line's document, and the words that the line gives for its mentions. The style learns from the line."""
    if _is_rejected(fields):
        return read_document(document_id, text, (), lines, style, scope=_NOTHING), []
    spans, relations = [span for span in spans if not _is_rejected(span)], relations_in(fields)
    mentions = [_mention(key, span, text or "") for key, span in enumerate(spans)]
    links = links_of(relations, mentions, len(mentions))
    style.example = spans[0] if spans else style.example
    style.relation = relations[links[0].key - len(mentions)] if links else style.relation
    style.highest_id = max(style.highest_id, highest_id(spans, ["id"]), highest_id(relations))
    style.highest_relation_id = max(style.highest_relation_id, highest_id(relations, ["id"]))
    document = read_document(
        document_id, text, mentions, lines, style, links, tokens=_tokens(fields) if lines else None
    )
    pairs = zip(mentions, spans, strict=True)
    said = [(m, span["text"]) for m, span in pairs if isinstance(span, dict) and isinstance(span.get("text"), str)]
    return replace(document, first_new_key=len(mentions) + len(relations)), said


def _unscored(
    fields: dict[str, Any], lists: dict[Place, list[Any]], place: Place, read: Document | LineSource
) -> Counter[str]:
    if _is_rejected(fields):
        return Counter({"lines whose “answer” is reject or ignore": 1})
    found = Counter({f"spans under {quote(place_name(at))}": len(spans) for at, spans in lists.items() if at != place})
    found["spans whose “answer” is reject or ignore"] = len(lists.get(place, ())) - len(read.mentions)
    found["relations that do not join two spans"] = len(relations_in(fields)) - len(read.links)
    for key in fields.keys() - _NO_ANNOTATIONS - {at[0] for at in lists}:
        if isinstance(fields[key], list | dict) and not key.startswith("_"):
            found[f"entries under the unknown key {quote(key)}"] = len(fields[key])
    return +found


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
    return replace(mention, name="", part_ids=_HAS_LINKS, id=mention.id if numbered else "")


def _completed_link(link: Link, document: Document, style: Style) -> Link:
    if link.kind is not LinkKind.RELATION or len(link.members) != 2:
        raise NotStorableError("Span JSONL holds no clusters or event arguments")
    if len(set(link.roles)) == 2:
        link = replace(link, members=tuple(key for _, key in sorted(zip(link.roles, link.members, strict=True))))
    numbered = "id" in style.relation_for(document)
    if numbered and not link.id:
        style.highest_relation_id += 1
        link = replace(link, id=str(style.highest_relation_id))
    return replace(link, roles=(), id=link.id if numbered else "")


def _key(span: dict[str, Any], names: tuple[str, ...]) -> str:
    return next((name for name in names if name in span), names[0])


def _mention(key: int, span: Any, text: str) -> Mention:
    if isinstance(span, list):
        span = dict(zip(("start", "end", "label"), span, strict=False))
    if not isinstance(span, dict) or any(_key(span, names) not in span for names in (STARTS, _ENDS, _TYPES)):
        raise TypeError(f"span {key + 1} needs a start, an end and a label")
    start, end = msgspec.convert([span[_key(span, STARTS)], span[_key(span, _ENDS)]], tuple[int, int], strict=False)
    kind = msgspec.convert(span[_key(span, _TYPES)], str | int)
    extras = [json.dumps({name: value}) for name, value in span.items() if name not in _KNOWN]
    entity = msgspec.convert(span.get("kb_id") or None, str | None)
    return Mention(
        key,
        ((start, end),),
        str(kind),
        entity,
        text=text[start:end],
        part_ids=_HAS_LINKS,
        id=str(span.get("id", "")),
        extras=tuple(extras),
    )


def _tokens(fields: dict[str, Any]) -> TokenTable | None:
    try:
        tokens = enumerate(fields["tokens"])
        return TokenTable(Token(str(place), "", int(token["start"]), int(token["end"])) for place, token in tokens)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _change(value: Any, document: Document, source: LineSource) -> None:
    style: Style = source.details
    fields = value[1] if isinstance(value, list) else value
    place, spans = chosen(lists_in(fields), style.places)
    blank = style.example
    if isinstance(blank, dict):
        blank = {key: "" if key == "kb_id" else held for key, held in blank.items() if key in _KNOWN}
    originals = dict(enumerate(zip(source.mentions, (span for span in spans if not _is_rejected(span)), strict=True)))
    written = []
    for mention in document.mentions:
        original, span = originals.get(mention.key, (None, blank[:3] if isinstance(blank, list) else blank))
        written.append(span if mention == original else _written(span, mention, document))
    for position, span in enumerate(spans):
        if _is_rejected(span):
            written.insert(position, span)
    put(fields, place, written, document.text or "")
    if style.names_place:
        fields[CHOSEN] = place_name(style.places[0])
    relations = written_relations(relations_in(fields), source.mentions, document, style.relation_for(document))
    if relations != relations_in(fields):
        fields["relations"] = relations


def _written(model: Any, mention: Mention, document: Document) -> Any:
    start, end = mention.span[0]
    if isinstance(model, list):
        return [start, end, like(model[2], mention.type), *model[3:]]
    span = model | {_key(model, STARTS): start, _key(model, _ENDS): end}
    span[_key(model, _TYPES)] = like(model[_key(model, _TYPES)], mention.type)
    tokens = document.tokens.touching((start, end)) if document.tokens else []
    derived = {"text": document.text_of(mention), "id": like(model.get("id"), mention.id)}
    span |= {key: value for key, value in derived.items() if key in span}
    for key, place in (("token_start", 0), ("token_end", -1)):
        if key in span and tokens:
            span[key] = int(tokens[place].id)
        elif (model[_key(model, STARTS)], model[_key(model, _ENDS)]) != (start, end):
            span.pop(key, None)
    if mention.entity is not None or "kb_id" in span:
        span["kb_id"] = mention.entity or ""
    for extra in mention.extras:
        span |= json.loads(extra) if extra.startswith("{") else {}
    return span


FORMAT = SpanLines()
