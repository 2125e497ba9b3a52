"""From the lines of CoNLL-U to documents. The text has each syntactic word, and each empty node after “∅”."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import content
from ...model.corpus import Document
from ...model.items import Mention
from ...model.layers import Layer
from ...model.problems import InputError
from ...model.tokens import WordTable
from ...text.wording import plural, quote
from ..conll.tags import OUTSIDE, as_tag, decode, tagging_of
from ..parts.cluster_ids import cluster_links
from ..parts.source_files import SourceFile
from ..parts.spliced import Found, Source

ENTITY, TYPE, MISC = "Entity", "etype", 9
USUAL_FIELDS = ("eid", TYPE, "head", "other")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_ID = re.compile(r"[0-9]+([-.][0-9]+)?")
_TAGGED = re.compile(r"[\t|](\w+)=[BISU][-_][^\t|\r\n]+(?:\|[^\t\r\n]*)?(?=[\r\n]|\Z)")
_USUAL_KEY = re.compile(r"[\t|](name|NER?|ner)=O(?:\|[^\t\r\n]*)?\r?$", re.MULTILINE)
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*?)(?:\[([0-9]{1,4})/([0-9]{1,4})\])?")

_Sentence = list[tuple[int, list[str]]]
"""The line and the cells of each word and empty node."""


class Tags(Struct, frozen=True):
    """How a file writes one layer of tags."""

    tagging: str
    writes_outside: bool


class Details(Struct, frozen=True):
    sentences: list[list[int]]
    """The line of each word."""
    layers: dict[str, Tags | None]
    fields: tuple[str, ...]
    """Of an opening bracket. The first is the cluster's id."""
    is_declared: bool
    ids: dict[int, str]


def misc_of(cell: str) -> dict[str, str]:
    return {} if cell == "_" else {key: value for key, _, value in (each.partition("=") for each in cell.split("|"))}


def parse(files: Sequence[SourceFile]) -> Found:
    found, blocks = Found(), [(file, list(_blocks(file))) for file in files]
    sentences = [sentence for _, own in blocks for block in own for sentence in block.sentences]
    keys = dict.fromkeys(
        key for file in files for pattern in (_TAGGED, _USUAL_KEY) for key in pattern.findall(file.text)
    )
    layers: dict[str, Tags | None] = {key: tags for key in keys if (tags := _tags(key, sentences))}
    if not layers or any(f"{ENTITY}=(" in file.text or "global.Entity" in file.text for file in files):
        layers[ENTITY] = None
    found.layers = list(map(Layer, sorted(layers, key=lambda name: name != ENTITY)))
    found.has_ids = all(block.name for _, own in blocks for block in own)
    for file, own in blocks:
        # As in other column files, a sentence is a document where nothing else is. Clusters need them together.
        is_loose = ENTITY not in layers and len(own) == 1 and own[0].name is None
        for block in (
            (replace(own[0], line=each[0][0], sentences=[each]) for each in own[0].sentences) if is_loose else own
        ):
            found.documents.append(_document(block.name or str(len(found.documents) + 1), block, file, layers))
        for name, key in (("bridging relations", "Bridge="), ("split antecedents", "SplitAnte=")):
            found.unread[name] += file.text.count(key)
    found.unmodelled["lemmas, parts of speech and dependencies (sentences)"] = sum(
        own[0][1][3] != "_" for own in sentences
    )
    return found


class _Block(Struct):
    name: str | None
    line: int
    fields: tuple[str, ...]
    sentences: list[_Sentence] = []


def _blocks(file: SourceFile) -> Iterator[_Block]:
    block, is_open = _Block(None, 0, ()), False
    for number, line in enumerate(file.split[0]):
        if line.isspace():
            is_open = False
        elif line[0] != "#":
            cells = content(line).split("\t")
            if len(cells) != MISC + 1 or not _ID.fullmatch(cells[0]):
                message = (
                    f"a word needs its number and 9 more cells between tabs; this line has {plural(len(cells), 'cell')}"
                )
                raise InputError("bad-line", message, file.path, number + 1)
            if "-" not in cells[0]:
                block.sentences += [] if is_open else [[]]
                block.sentences[-1].append((number, cells))
                is_open = True
        elif found := _NEW_DOCUMENT.match(line):
            yield from [block] if block.sentences else []
            block, is_open = _Block((found[1] or "").strip(), number, block.fields), False
        elif found := _FIELDS.match(line):
            block.fields = tuple(TYPE if each == "entity" else each for each in found[1].split("-"))
    yield from [block] if block.sentences else []


def tags_of(key: str, cells: Iterable[str]) -> list[str]:
    return [as_tag(misc_of(cell).get(key, OUTSIDE)) if key in cell else OUTSIDE for cell in cells]


def _tags(key: str, sentences: list[_Sentence]) -> Tags | None:
    values = Counter(misc_of(cells[MISC]).get(key) for own in sentences for _, cells in own if key in cells[MISC])
    del values[None]
    if 10 * sum(uses for each, uses in values.items() if as_tag(each) == each) < 9 * values.total():
        return None
    return Tags(tagging_of([tags_of(key, (cells[MISC] for _, cells in own)) for own in sentences]), OUTSIDE in values)


def _table(sentences: list[_Sentence]) -> WordTable:
    words, gaps, ids, parents = list[str](), list[str](), list[str](), list[str]()
    for number, sentence in enumerate(sentences, 1):
        for _, cells in sentence:
            is_empty = "." in cells[0]
            words.append("∅" + cells[1] * (cells[1] != "_") if is_empty else cells[1].strip() or "_")
            gaps.append("" if "SpaceAfter=No" in cells[MISC] else " ")
            ids.append(f"{number}:{cells[0]}")
            parents.append(cells[8] if is_empty else cells[6])
        gaps[-1] = "\n"
    return WordTable(words, gaps, ids, parents)


def _document(name: str, block: _Block, file: SourceFile, layers: dict[str, Tags | None]) -> Document:
    table, ids, fields = _table(block.sentences), dict[int, str](), block.fields or USUAL_FIELDS
    mentions = list(_bracketed(block, fields, table, ids, file)) if ENTITY in layers else []
    starts = list(accumulate(map(len, block.sentences), initial=0))
    for key in (key for key, own in layers.items() if own):
        for start, sentence in zip(starts, block.sentences, strict=False):
            for first, past, kind in decode(tags_of(key, (cells[MISC] for _, cells in sentence))):
                span = (table.fragment(range(start + first, start + past)),)
                mentions.append(Mention(len(mentions), span, kind, layer=key))
    details = Details([[line for line, _ in own] for own in block.sentences], layers, fields, bool(block.fields), ids)
    links, source = tuple(cluster_links(ids, len(mentions))), Source(file, block.line + 1, details)
    return Document(name, table.text, tuple(mentions), links, tokens=table, source=source)


class _Opened(Struct):
    cluster: str
    values: dict[str, str]
    size: int
    line: int
    runs: list[range] = []


def _bracketed(
    block: _Block, fields: tuple[str, ...], table: WordTable, ids: dict[int, str], file: SourceFile
) -> Iterator[Mention]:
    found, waiting = list[_Opened](), defaultdict[str, list[tuple[_Opened, int]]](list)
    incomplete = defaultdict[tuple[str, int], list[_Opened]](list)
    for word, (line, cells) in enumerate(row for own in block.sentences for row in own):
        written = misc_of(cells[MISC]).get(ENTITY, "") if ENTITY in cells[MISC] else ""
        for opening, closes, name in _BRACKET.findall(written):
            if opening:
                name, *values = opening.split("-", len(fields) - 1)
                cluster, part, size = _parts_of(name)
                if part > 1 and not incomplete[cluster, part]:
                    raise InputError("bad-tag", f"{quote(name)} continues no mention", file.path, line + 1)
                if part <= 1:
                    found.append(_Opened(cluster, dict(zip(fields[1:], values, strict=False)), size, line))
                mention = found[-1] if part <= 1 else incomplete[cluster, part].pop()
                incomplete[cluster, part + 1] += [mention] * (part < size)
                waiting[name].append((mention, word))
            if closes or not opening:
                if not waiting[name]:
                    raise InputError("bad-tag", f"{quote(name)} closes a mention that is not open", file.path, line + 1)
                mention, first = waiting[name].pop()
                mention.runs.append(range(first, word + 1))
    for key, each in enumerate(found):
        if len(each.runs) != each.size:
            message = f"this mention of {quote(each.cluster)} is never closed, or lacks a part"
            raise InputError("bad-tag", message, file.path, each.line + 1)
        ids[key], kind = each.cluster, each.values.pop(TYPE, "")
        attributes = tuple(sorted(pair for pair in each.values.items() if pair[1]))
        yield Mention(key, tuple(map(table.fragment, each.runs)), kind, attributes=attributes, layer=ENTITY)


def _parts_of(name: str) -> tuple[str, int, int]:
    """The cluster's id, the number of this part of the mention, and how many it has."""
    found = _PART.fullmatch(name) if name.endswith("]") else None
    return (found[1], int(found[2] or 1), int(found[3] or 1)) if found else (name, 1, 1)
