"""Giving edited items the ids and values that an .ann file needs."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from ...model import Document, Item, Link, LinkKind, Mention
from ...model.spans import covered_text, split_at_line_breaks
from ...text.wording import quote
from ..base import NotStorableError
from .lines import ID, parse
from .reading import ENTITY, NOTE, TRIGGER
from .references import to_entity, to_referent

_ANY_ID = re.compile(r"[A-Z#*][0-9]+")


def normalize_items(document: Document, items: Iterable[Item]) -> list[Item]:
    items = list(items)
    namer = _Namer(document, items)
    return [namer.mention(item) if isinstance(item, Mention) else namer.link(item) for item in items]


def _note_line(link: Link) -> str:
    """A relation's note is one of the lines that hang on it."""
    return next(
        (each for each in link.extras if (line := parse(each, "")).kind == "#" and line.type == "AnnotatorNotes"), ""
    )


def note_on(link: Link) -> str:
    return parse(written, "").tail if (written := _note_line(link)) else ""


def with_note(document: Document, link: Link, note: str) -> Link:
    if link.kind is not LinkKind.RELATION:
        raise NotStorableError("in brat, only a mention or a relation has a note")
    old = _note_line(link)
    line_id = parse(old, "").id if old else _Namer(document, []).free_id("#")
    new = [f"{line_id}\tAnnotatorNotes {link.id}\t{_one_line(note)}"] if note else []
    return replace(link, extras=(*new, *(each for each in link.extras if each != old)))


def _word(value: str, what: str) -> str:
    if value.split() != [value]:
        raise NotStorableError(f"in brat, {what} is one word without spaces, unlike {quote(value)}")
    return value


def _one_line(text: str) -> str:
    return re.sub(r"[\r\n]+", " ", text)


def _with_spare_lines(mention: Mention) -> Mention:
    """A further normalisation or value of an attribute counts once the first is gone, as it will in the saved file."""
    own = mention.id if mention.is_event else dict(mention.part_ids).get(TRIGGER, mention.id)
    spare = [(written, line) for written in mention.extras if (line := parse(written, "")).targets == (own,)]
    # Of normalisations the first counts, and of values the last.
    for written, line in (*(e for e in spare if e[1].kind == "N"), *(e for e in spare[::-1] if e[1].kind == "A")):
        if line.kind == "N" and mention.entity is None:
            mention = replace(mention, entity=to_entity(line.value), name=line.tail)
        elif line.kind == "A" and mention.attribute(line.type) is None:
            mention = replace(mention, attributes=tuple(sorted((*mention.attributes, (line.type, line.value)))))
        else:
            continue
        parts = dict(mention.part_ids) | {ENTITY if line.kind == "N" else line.type: line.id}
        extras = tuple(each for each in mention.extras if each != written)
        mention = replace(mention, part_ids=tuple(parts.items()), extras=extras)
    return mention


class _Namer:
    def __init__(self, document: Document, items: list[Item]) -> None:
        self._text = document.text or ""
        changed = {item.key for item in items}
        others = [item for item in (*document.mentions, *document.links) if item.key not in changed]
        self._in_use = {written for item in others for written in _ids_of(item)}
        self._triggers = {
            dict(item.part_ids)[TRIGGER]: (item.span, item.type)
            for item in others
            if isinstance(item, Mention) and item.is_event
        }
        # Unread lines and dangling references hold on to their ids, too.
        lines = document.source.lines if document.source else ()
        self._reserved = {found for line in lines for found in _ANY_ID.findall(" ".join(line.split("\t")[:2]))}
        self._reserved.update(written for item in items for written in _ids_of(item))
        self._lowest: dict[str, int] = defaultdict(lambda: 1)

    def _claim(self, wanted: str, prefixes: str) -> str:
        if not (wanted and wanted[0] in prefixes and ID.fullmatch(wanted)) or wanted in self._in_use:
            prefix = prefixes[0]
            while (wanted := f"{prefix}{self._lowest[prefix]}") in self._in_use or wanted in self._reserved:
                self._lowest[prefix] += 1
        self._in_use.add(wanted)
        return wanted

    def free_id(self, prefix: str) -> str:
        return self._claim("", prefix)

    def mention(self, mention: Mention) -> Mention:
        span = split_at_line_breaks(self._text, mention.span)
        if not span:
            raise NotStorableError("brat cannot mark a line break alone")
        mention = _with_spare_lines(mention)
        wanted = dict(mention.part_ids)
        parts = {_word(name, "an attribute"): self._claim(wanted.get(name, ""), "AM") for name, _ in mention.attributes}
        if mention.is_event:
            trigger, shape = wanted.get(TRIGGER, mention.id), (span, mention.type)
            trigger = trigger or next((each for each, held in self._triggers.items() if held == shape), "")
            parts[TRIGGER] = trigger if self._triggers.get(trigger) == shape else self._claim(trigger, "T")
            self._triggers[parts[TRIGGER]] = shape
        entity = None if mention.entity is None else to_entity(_word(to_referent(mention.entity), "an entity id"))
        if entity is not None:
            parts[ENTITY] = self._claim(wanted.get(ENTITY, ""), "N")
        if mention.note:
            parts[NOTE] = self._claim(wanted.get(NOTE, ""), "#")
        return replace(
            mention,
            id=self._claim(mention.id, "E") if mention.is_event else self._claim(wanted.get(TRIGGER, mention.id), "T"),
            span=span,
            tokens=(),
            type=_word(mention.type, "a type"),
            entity=entity,
            name="" if entity is None else _one_line(mention.name),
            attributes=tuple((name, " ".join(value.split())) for name, value in mention.attributes),
            note=_one_line(mention.note),
            text=covered_text(self._text, span),
            part_ids=tuple(sorted(parts.items())),
        )

    def link(self, link: Link) -> Link:
        _word(link.type, "a relation or role")
        if link.kind is LinkKind.RELATION:
            return replace(link, id=self._claim(link.id, "R"), roles=link.roles or ("Arg1", "Arg2"))
        if link.kind is LinkKind.CLUSTER and (not link.id.startswith("*") or link.id in self._in_use):
            return replace(link, id=f"*new{link.key}")
        return link


def _ids_of(item: Item) -> list[str]:
    if isinstance(item, Mention):
        return [item.id, *(written for _, written in item.part_ids)]
    return [item.id, *(each.partition("\t")[0] for each in item.extras)]
