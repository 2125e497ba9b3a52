"""JSON records of tokens and their tags, as datasets on Hugging Face have them."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..model.corpus import Document, words_of
from ..model.items import Item, Mention
from ..model.layers import Layer
from ..model.problems import InputError, Problem
from ..model.spans import overlap
from ..model.tokens import WordTable
from ..options import Option
from ..text.sentences import token_sentences
from ..text.wording import plural, quote
from .base import Capabilities, ReadOptions
from .conll.options import SCHEME
from .conll.tags import BARE, OUTSIDE, UNTYPED, decode, is_tag, retagged, tagging_of, well_formed
from .parts.json_records import Record, records_in, shaped, with_records
from .parts.source_files import SourceFile
from .parts.spliced import Found, Source, SplicedFormat
from .parts.storable import with_items
from .parts.tag_names import TAG_NAMES, names_beside
from .text_editing import NotStorableError

_TOKEN_KEYS = ("tokens", "words", "token", "sentence", "text", "str_words")
_TAGS_KEY = re.compile(r"tag|label|ner|entit|pred", re.IGNORECASE)
_OTHER_KEY = re.compile(r"(^|_)[ux]?pos|chunk|dep|morph", re.IGNORECASE)
_PREDICTION_KEY = re.compile(r"pred", re.IGNORECASE)


class _Tags(Struct, frozen=True):
    """How one list of tags is written throughout a file."""

    key: str
    tagging: str
    untyped: str
    """The type of a bare B or I; empty if the tags have types."""
    names: tuple[str, ...]
    """Of numbered tags."""
    is_strict: bool

    def read(self, written: Sequence[Any]) -> list[str]:
        tags = [self.names[each] for each in written] if self.names else list(written)
        return [tag if tag == OUTSIDE else f"I-{tag}" for tag in tags] if self.tagging == BARE else tags

    def written(self, tag: str) -> str | int:
        tag = tag.removeprefix("I-") if self.tagging == BARE else tag
        if self.names and tag not in self.names:
            raise NotStorableError(f"the file's tags are numbers, and {quote(tag)} is not among their names")
        return self.names.index(tag) if self.names else tag


class _Details(Struct, frozen=True):
    record: Record
    lists: dict[str, _Tags]


class Tagged(SplicedFormat):
    name = "tagged"
    title = "JSON of tokens and tags"
    suffix = ".json"
    usual_task = "spans"
    words_only = True
    declared_options: tuple[Option[Any], ...] = (TAG_NAMES, SCHEME)
    capabilities = Capabilities(text=True, plain_mentions=True, attributes={}, single_words=True, token_rows=True)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        found, rows = Found(), [(file, *each) for file in files for each in records_in(file)]
        rows = [(file, at, shaped(value, dict[str, Any], self.title, file, at)) for file, at, value in rows]
        if not rows:
            return found
        token_key = next((key for key in _TOKEN_KEYS if isinstance(rows[0][2].get(key), list)), _TOKEN_KEYS[0])
        keys = _keys_of_tags([fields for _, _, fields in rows], token_key)
        answers = [key for key in keys if _PREDICTION_KEY.search(key)]
        keys = (answers if reading.as_system else [key for key in keys if key not in answers]) or keys
        if not keys:
            raise InputError("bad-json", "no record has a list of tags as long as its tokens", files[0].path, 1)
        lists = {key: _described(key, rows, len(keys) > 1, reading, found) for key in keys}
        ids = [str(fields.get("id", "")) for _, _, fields in rows]
        found.layers, found.has_ids = list(map(Layer, keys)), all(ids) and len(set(ids)) == len(ids)
        ill_formed: list[tuple[Path, int]] = []
        for number, (file, record, fields) in enumerate(rows):
            words = shaped(fields.get(token_key), list[str], f"a list of {token_key}", file, record)
            table, mentions = WordTable.spaced([words]), list[Mention]()
            for key, own in lists.items():
                if len(tags := own.read(fields.get(key) or [])) != len(words):
                    message = f"it has {plural(len(words), 'token')} and {plural(len(tags), 'tag')} in {quote(key)}"
                    raise InputError("bad-json", message, file.path, record.line)
                chunks = decode(tags)
                strict = well_formed(chunks, tags, own.tagging)
                ill_formed += [(file.path, record.line)] * (chunks != strict)
                for first, past, kind in strict if own.is_strict else chunks:
                    kind = own.untyped or kind if kind == UNTYPED else kind
                    mentions.append(Mention(len(mentions), (table.fragment(range(first, past)),), kind, layer=key))
            name, source = (
                ids[number] if found.has_ids else str(number + 1),
                Source(file, record.line, _Details(record, lists)),
            )
            found.documents.append(Document(name, table.text, tuple(mentions), tokens=table, source=source))
        if ill_formed:
            message = (
                f"{plural(len(ill_formed), 'list')} of tags not well-formed, first here; --scheme says what counts"
            )
            found.problems.append(Problem("ill-formed-tags", message, *ill_formed[0]))
        found.unmodelled["other keys of records"] = len(rows[0][2].keys() - {"id", token_key, *keys})
        return found

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        gold, system = (self.read(path, replace(reading, as_system=each)).layers for each in (False, True))
        return gold != system

    def storable_item(self, document: Document, item: Item) -> Item:
        assert isinstance(item, Mention)
        own: _Tags = document.source.details.lists[document.source.layer_of(item)]
        item = replace(item, type=item.type.strip() or own.untyped or UNTYPED)
        if len(item.type.split()) > 1:
            raise NotStorableError(f"in {self.title}, a type is one word")
        for other in (each for each in document.mentions if each.layer == item.layer and each.key != item.key):
            if overlap(other.span, item.span):
                both = " and ".join(quote(each.text, 30) for each in (item, other))
                raise NotStorableError(f"{self.title} gives a token one label, and {both} would overlap")
        if own.names or own.tagging == BARE:
            _written(with_items(document, [item]), own, [OUTSIDE] * len(words_of(document)))
        return item

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        def change(fields: dict[str, Any], document: Document) -> None:
            for key, own in document.source.details.lists.items():
                fields[key] = _written(document, own, own.read(fields.get(key) or []))

        return with_records(file, edited, change)

    def unlabelled(self, documents: Sequence[Document]) -> str:
        def line(document: Document) -> str:
            words = [(document.text or "")[slice(*each)] for own in token_sentences(document) for each in own]
            fields = {"id": document.id, "tokens": words, "ner_tags": [OUTSIDE] * len(words)}
            return json.dumps(fields, ensure_ascii=False) + "\n" if words else ""

        return "".join(map(line, documents))


def _keys_of_tags(records: list[dict[str, Any]], token_key: str) -> list[str]:
    def holds_tags(key: str, value: Any, size: int) -> bool:
        if not isinstance(value, list) or len(value) != size or key == token_key or _OTHER_KEY.search(key):
            return False
        return bool(_TAGS_KEY.search(key)) or all(isinstance(each, str) and is_tag(each) for each in value)

    first = next((each for each in records if isinstance(each.get(token_key), list) and each[token_key]), None)
    keys = [key for key, value in first.items() if holds_tags(key, value, len(first[token_key]))] if first else []
    return sorted(keys, key=lambda key: "fine" in key)


def _described(
    key: str,
    rows: list[tuple[SourceFile, Record, dict[str, Any]]],
    has_others: bool,
    reading: ReadOptions,
    found: Found,
) -> _Tags:
    what = f"a list of tags in {quote(key)}"
    lists: list[list[Any]] = [shaped(row.get(key) or [], list[str | int], what, file, at) for file, at, row in rows]
    values, names, path = set[Any]().union(*lists), tuple[str, ...](), rows[0][0].path
    if any(isinstance(each, int) for each in values):
        names = _names_for(key, path, reading, found)
        if strays := values - set(range(len(names))):
            line = next(record.line for (_, record, _), own in zip(rows, lists, strict=True) if strays & set(own))
            message = f"{quote(key)} has the tag {min(map(str, strays))}, and there are names for 0 to {len(names) - 1}"
            raise InputError("bad-tag", message, path, line)
    used = set(names or values) - {OUTSIDE}
    is_bare = 2 * sum(map(is_tag, used)) < len(used)
    if not is_bare and (odd := next((each for each in sorted(used) if not is_tag(each)), None)) is not None:
        line = next((record.line for (_, record, _), own in zip(rows, lists, strict=True) if odd in own), 1)
        raise InputError("bad-tag", f"{quote(odd)} in {quote(key)} is no tag such as B-PER, I-PER or O", path, line)
    tags = _Tags(key, BARE if is_bare else "", "", names, reading.options[SCHEME] == "strict")
    tagging = tags.tagging or tagging_of(
        [[each] for each in names] if names else list(map(tags.read, lists)), "IOB2" * bool(names)
    )
    own_type = (re.sub(r"_?(tags?|labels?)_?|\s", "", key) or key) if has_others else UNTYPED
    return replace(
        tags, tagging=tagging, untyped=own_type * (bool(used) and not is_bare and all(len(e) == 1 for e in used))
    )


def _names_for(key: str, path: Path, reading: ReadOptions, found: Found) -> tuple[str, ...]:
    """A system without names of its own has its gold's."""
    names, found.side_files = names_beside(path, key, reading)
    details = getattr(reading.gold.documents[0].source, "details", None) if reading.gold else None
    if not names and isinstance(details, _Details):
        names = (details.lists.get(key) or next(iter(details.lists.values()))).names
    if not names:
        message = f"the tags in {quote(key)} are numbers; give their names in order, as in --tag-names O,B-PER,I-PER"
        raise InputError("bad-tag", message, path, 1)
    return names


def _written(document: Document, own: _Tags, tags: list[str]) -> list[str | int]:
    table = words_of(document)
    held = (each for each in document.mentions if document.source.layer_of(each) == own.key)
    places = ((table.places(each.span[0]), UNTYPED if each.type == own.untyped else each.type) for each in held)
    wanted = {(run.start, run.stop, kind) for run, kind in places}
    tags = retagged(tags, wanted, own.tagging, own.is_strict, not own.untyped)
    if own.tagging == BARE and set(decode(tags)) != wanted:
        raise NotStorableError("this file's tags have no B-, so two mentions of one type cannot follow each other")
    return list(map(own.written, tags))


FORMAT = Tagged()
