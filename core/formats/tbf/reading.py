import re
import sys
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from ...model import Corpus, Document, InputError, Item, Link, LinkKind, Mention, Problem, Span
from ...model.clusters import COREFERENCE
from ...model.problems import counted, quoted
from ...model.spans import fits
from ..base import Reading
from ..text_files import BOM, Layout, digest, read_bytes, read_text, split_lines
from ..texts import TextFolder
from .projection import NOT_ANNOTATED, REALIS

BEGIN, END = "#BeginOfDocument", "#EndOfDocument"
_FRAGMENT = re.compile(r" *(-?[0-9]{1,18}) *, *(-?[0-9]{1,18}) *")
_TOKEN_IDS = re.compile(r"t?[0-9]+( *, *t?[0-9]+)*")


class BlockSource(Struct, frozen=True):
    lines: list[str]
    """From the begin marker to just before the next one. An item's key is the index of its line here."""
    items: dict[int, Item]
    run_id: str


class FileSource(Struct, frozen=True):
    layout: Layout
    preamble: list[str]


def read(path: Path, reading: Reading) -> Corpus:
    data = read_bytes(path)
    lines, layout = split_lines(data, path)
    starts = [index for index, line in enumerate(lines) if BEGIN in line and _trimmed(line).startswith(BEGIN)]
    preamble = lines[: starts[0]] if starts else lines
    for number, line in enumerate(preamble, 1):
        _refuse_outside_document(_trimmed(line), path, number)
    if not starts:
        raise InputError("empty-file", f"there is no {BEGIN} line", path, 1)
    texts = None if reading.as_system else TextFolder.first_of([path.parent / "txt", path.parent], reading.texts)
    problems: list[Problem] = []
    documents: dict[str, Document] = {}
    run_id = next((line.split("\t")[0].strip() for line in lines if _trimmed(line)[:1] not in "#@"), "goldsmith")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        reading.progress(end, len(lines))
        document = _BlockReader(path, start + 1, lines[start:end], problems).read(texts, run_id)
        if document.id in documents:
            raise InputError("repeated-document", f"the document {quoted(document.id)} comes twice", path, start + 1)
        documents[document.id] = document
    if reading.texts and texts and (absent := [doc.id for doc in documents.values() if doc.text is None]):
        message = f"no text found for {counted(len(absent), 'document')}, such as {absent[0]}.txt"
        problems.append(Problem("missing-text", message, reading.texts))
    return Corpus(
        path,
        "tbf",
        path.stem,
        tuple(documents.values()),
        problems=tuple(problems),
        digests={path: digest(data)},
        source=None if reading.as_system else FileSource(layout, preamble),
    )


def _trimmed(line: str) -> str:
    # Joining files with cat leaves their BOMs in the middle.
    return line.lstrip(BOM).strip()


def _refuse_outside_document(line: str, path: Path, number: int) -> None:
    if line and not line.startswith("#"):
        raise InputError("outside-document", f"{quoted(line)} is outside any {BEGIN} block", path, number)


@lru_cache(maxsize=64)
def realis_attributes(value: str) -> tuple[tuple[str, str], ...]:
    return () if value == NOT_ANNOTATED else ((REALIS, value),)


class _BlockReader:
    def __init__(self, path: Path, first_line: int, lines: list[str], problems: list[Problem]) -> None:
        self._path = path
        self._first_line = first_line
        self._lines = lines
        self._problems = problems
        self._id = _trimmed(lines[0]).removeprefix(BEGIN).strip()

    def read(self, texts: TextFolder | None, run_id: str) -> Document:
        if not self._id:
            raise self._error("bad-line", f"{BEGIN} needs a document id", 0)
        mentions: list[Mention] = []
        relations: list[tuple[int, str]] = []
        closed = False
        for index, line in enumerate(map(_trimmed, self._lines)):
            if closed:
                _refuse_outside_document(line, self._path, self._first_line + index)
            elif line.startswith("#"):
                closed = line.startswith(END)
            elif line.startswith("@"):
                relations.append((index, line))
            elif line:
                mentions.append(self._mention(index, line))
        if not closed:
            message = f"the document {quoted(self._id)} has no {END}; the file may be cut off"
            self._report("unclosed-document", message, len(self._lines) - 1)
        keys = self._keys_by_id(mentions)
        links = tuple(self._link(index, line, keys) for index, line in relations)
        if texts is None:
            return Document(self._id, None, tuple(mentions), links)
        text_path = texts.find(self._id)
        text = read_text(text_path) if text_path else None
        if text is not None and (outside := [mention for mention in mentions if not fits(text, mention.span)]):
            message = f"{counted(len(outside), 'span')} reversed or outside the {len(text):,} characters of {text_path}"
            self._report("span-outside-text", message, outside[0].key)
        source = BlockSource(self._lines, {item.key: item for item in (*mentions, *links)}, run_id)
        return Document(self._id, text, tuple(mentions), links, first_new_key=len(self._lines), source=source)

    def _error(self, code: str, message: str, index: int) -> InputError:
        return InputError(code, message, self._path, self._first_line + index)

    def _report(self, code: str, message: str, index: int) -> None:
        self._problems.append(Problem(code, message, self._path, self._first_line + index, self._id))

    def _mention(self, index: int, line: str) -> Mention:
        fields = line.split("\t")
        if len(fields) < 7:
            if len(fields) == 1 and len(line.split()) >= 7:
                raise self._error("spaces-for-tabs", "the line has spaces where TBF needs tabs", index)
            cut = "; the file seems to be cut off" if index == len(self._lines) - 1 else ""
            raise self._error("bad-line", f"a mention needs 7 tab-separated fields, not {len(fields)}{cut}", index)
        return Mention(
            index,
            self._span(fields[3], index),
            sys.intern(fields[5].strip()),
            attributes=realis_attributes(fields[6].strip()),
            is_event=True,
            text=fields[4],
            id=fields[2].strip(),
            extras=tuple(fields[7:]),
        )

    def _span(self, written: str, index: int) -> Span:
        span = []
        for fragment in written.split(";"):
            if match := _FRAGMENT.fullmatch(fragment):
                span.append((int(match[1]), int(match[2])))
            elif _TOKEN_IDS.fullmatch(written.strip()):
                message = f"the span {quoted(written)} is in token ids; Goldsmith reads TBF in character mode only"
                raise self._error("token-mode", message, index)
            elif fragment.strip():
                raise self._error("bad-span", f"the span {quoted(written)} is not like 4,8 or 4,8;13,16", index)
        return tuple(span)

    def _keys_by_id(self, mentions: list[Mention]) -> dict[str, list[int]]:
        keys: dict[str, list[int]] = defaultdict(list)
        for mention in mentions:
            if mention.id in keys:
                self._report("repeated-id", f"the mention id {mention.id} is already in use", mention.key)
            keys[mention.id].append(mention.key)
        return keys

    def _link(self, index: int, line: str, keys: dict[str, list[int]]) -> Link:
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) != 3:
            raise self._error("bad-line", f"a relation needs 3 tab-separated fields, not {len(fields)}", index)
        name, ids = fields[0][1:], [member.strip() for member in fields[2].split(",")]
        if name in ("After", "Subevent") and len(ids) != 2:
            raise self._error("bad-line", f"@{name} links 2 mentions, not {len(ids)}", index)
        unknown = tuple(member for member in ids if member not in keys)
        if unknown:
            self._report("unknown-reference", f"@{name} names {', '.join(unknown)}, which no mention is called", index)
        if name == COREFERENCE:
            members = tuple(key for member in ids for key in keys.get(member, ()))
            return Link(index, LinkKind.CLUSTER, name, members, id=fields[1], extras=unknown)
        members = tuple(keys[member][0] for member in ids if member in keys)
        if unknown or len(members) != 2:
            # Such a line joins nothing that can be drawn, so it is carried along whole.
            return Link(index, LinkKind.RELATION, name, (), id=fields[1], extras=tuple(ids))
        return Link(index, LinkKind.RELATION, name, members, id=fields[1])
