"""The `relations` of span JSONL. doccano names their ends by id, and Prodigy repeats each end's offsets and label."""

import json
from collections.abc import Hashable, Sequence
from typing import Any

from ...model import Document, Link, LinkKind, Mention
from ...text.offset_map import map_between
from ..parts.json_lines import like

_IDS, _SPANS, _TOKENS = ("from_id", "to_id"), ("head_span", "child_span"), ("head", "child")
_KNOWN = frozenset({*_IDS, *_SPANS, *_TOKENS, "id", "type", "label"})


def relations_in(fields: dict[str, Any]) -> list[Any]:
    return fields["relations"] if isinstance(fields.get("relations"), list) else []


def highest_id(relations: list[Any], names: Sequence[str] = _IDS) -> int:
    written = (str(each.get(name)) for each in relations if isinstance(each, dict) for name in names)
    return max((int(each) for each in written if each.isdecimal() and len(each) < 19), default=0)


def _ends(relation: Any) -> list[Hashable]:
    """Each is an id, or offsets and a label."""
    if not isinstance(relation, dict):
        return [None, None]
    if _IDS[0] in relation:
        return [str(relation.get(name)) for name in _IDS]
    spans = (relation.get(name) for name in _SPANS)
    return [tuple(str(s.get(key)) for key in ("start", "end", "label")) if isinstance(s, dict) else None for s in spans]


def _by_ends(mentions: Sequence[Mention]) -> dict[Hashable, Mention]:
    return {end: m for m in reversed(mentions) for end in (m.id, (*map(str, m.span[0]), m.type)) if end}


def links_of(relations: list[Any], mentions: Sequence[Mention], first_key: int) -> tuple[Link, ...]:
    """Of the relations between two mentions. Keys count all the relations."""
    known, links = _by_ends(mentions if relations else ()), []
    for key, relation in enumerate(relations, first_key):
        if all(end in known for end in _ends(relation)):
            members = tuple(known[end].key for end in _ends(relation))
            kind = str(relation.get("type" if "type" in relation and _IDS[0] in relation else "label", ""))
            extras = tuple(json.dumps({name: value}) for name, value in relation.items() if name not in _KNOWN)
            links.append(Link(key, LinkKind.RELATION, kind, members, id=str(relation.get("id", "")), extras=extras))
    return tuple(links)


def written_relations(relations: list[Any], read: Sequence[Mention], document: Document, model: Any) -> list[Any]:
    """The relations as read, brought up to date with the document. New ones follow the model."""
    old = {link.key: link for link in links_of(relations, read, len(read))}
    new, mentions = {link.key: link for link in document.links}, {m.key: m for m in document.mentions}
    known, written = _by_ends(read), []
    for key, relation in enumerate(relations, len(read)):
        if key in old and (link := new.pop(key, None)):
            written.append(_written(relation, link, mentions, document))
        elif key not in old:
            # It has an end that is no mention, such as a bare token. The other end still follows its mention.
            for side, end in enumerate(_ends(relation)):
                if isinstance(end, tuple) and end in known:
                    now = mentions.get(known[end].key)
                    bare = {_SPANS[side]: relation[_SPANS[side]] | {"label": None}}
                    relation = relation | (_end(relation, side, now, document) if now else bare)
                elif isinstance(end, tuple) and (moved := _bare_end(relation[_SPANS[side]], document)):
                    relation = relation | _end(relation, side, moved, document)
                    relation[_SPANS[side]] |= {"label": relations[key - len(read)][_SPANS[side]].get("label")}
            written.append(relation)
    blank = {name: value for name, value in model.items() if name in _KNOWN}
    blank |= {name: dict.fromkeys(blank[name]) for name in _SPANS if isinstance(blank.get(name), dict)}
    return [*written, *(_written(blank, link, mentions, document) for link in new.values())]


def new_relation(span: Any, has_tokens: bool) -> dict[str, Any]:
    """The model for a file that has no relation yet, given one of its spans."""
    if isinstance(span, dict) and "id" in span:
        return {"id": 0, "from_id": span["id"], "to_id": span["id"], "type": ""}
    end = dict.fromkeys(("start", "end", *("token_start", "token_end") * has_tokens, "label"))
    return dict.fromkeys(_TOKENS * has_tokens) | dict.fromkeys(_SPANS, end) | {"label": ""}


def _written(model: dict[str, Any], link: Link, mentions: dict[int, Mention], document: Document) -> dict[str, Any]:
    name = "type" if "type" in model and _IDS[0] in model else "label"
    relation = model | ({name: like(model.get(name), link.type)} if link.type or name in model else {})
    if "id" in model:
        relation["id"] = like(model["id"], link.id)
    for side, key in enumerate(link.members):
        relation |= _end(model, side, mentions[key], document)
    for extra in link.extras:
        relation |= json.loads(extra)
    return relation


def _end(relation: dict[str, Any], side: int, mention: Mention, document: Document) -> dict[str, Any]:
    if _IDS[0] in relation:
        return {_IDS[side]: like(relation[_IDS[side]], mention.id)}
    old, (start, end) = relation[_SPANS[side]], mention.span[0]
    new: dict[str, Any] = {"start": start, "end": end, "label": like(old.get("label"), mention.type)}
    tokens = document.tokens.touching((start, end)) if document.tokens else []
    first, last = (int(tokens[0].id), int(tokens[-1].id)) if tokens and tokens[0].id.isdecimal() else (None, None)
    has_same_tokens = not document.source or document.tokens == document.source.tokens
    if (
        (old.get("start"), old.get("end")) == (start, end)
        and has_same_tokens
        and old.get("text", mention.text) == mention.text
    ):
        return {_SPANS[side]: old | new}
    derived = {"token_start": first, "token_end": last, "text": document.text_of(mention)}
    # Prodigy names a span by its last token; a file that names the first keeps doing so.
    by_first = relation.get(_TOKENS[side]) == old.get("token_start") != old.get("token_end")
    token = {_TOKENS[side]: first if by_first else last} if _TOKENS[side] in relation else {}
    return token | {_SPANS[side]: old | new | {name: value for name, value in derived.items() if name in old}}


def _bare_end(end: dict[str, Any], document: Document) -> Mention | None:
    """An end that is no mention, at its new place. None if neither text nor tokens have changed."""
    source, start, stop = document.source, end.get("start"), end.get("end")
    if not (source and isinstance(start, int) and isinstance(stop, int)) or (source.text, source.tokens) == (
        document.text,
        document.tokens,
    ):
        return None
    found = map_between(source.text or "", document.text or "").fragment(start, stop)
    return found and Mention(0, (found,), text=(document.text or "")[slice(*found)])
