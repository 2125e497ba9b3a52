import re
import sys
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ...io.limits import refuse_long_spans
from ...io.text_files import (
    BOM,
    Layout,
    digest,
    ending,
    read_bytes,
    read_text_file,
    spaces_for_tabs,
    split_lines,
    stem_of,
)
from ...model import Corpus, Document, InputError, Item, Link, LinkKind, Mention, Problem
from ...model.clusters import COREFERENCE
from ...model.corpus import RUN_ID
from ...model.nuggets import NOT_ANNOTATED, REALIS, SEQUENCING
from ...model.spans import fits
from ...text.wording import plural, quote
from ..base import ReadOptions, no_progress
from ..parts.text_fit import check_table, fitted, token_samples
from ..parts.texts import TextFolder
from ..parts.token_tables import TokenFolder
from .units import is_token_mode, parse_offsets, parse_token_ids

BEGIN, END = "#BeginOfDocument", "#EndOfDocument"
_LONGEST_SPACED_LINE = 1000
# The words may hold spaces; the type and realis start with letters, and confidences do not.
_SPACED_MENTION = re.compile(
    r"(\S+)\s+(\S+)\s+(\S+)\s+(\w[\w,;]*)\s+(\S.*?)\s+([^\W\d]\S*)\s+([^\W\d]\S*)((?:\s+[-+.0-9][-+.0-9eE]*)*)"
)


class BlockSource(Struct, frozen=True):
    lines: list[str]
    """From the begin marker to just before the next one. An item's key is the index of its line here."""
    items: dict[int, Item]
    run_id: str
    first_line: int = 0


class FileSource(Struct, frozen=True):
    layout: Layout
    preamble: list[str]


def read(path: Path, reading: ReadOptions) -> Corpus:
    data = read_bytes(path, reading.encodings)
    lines, layout = split_lines(data, path)
    lines = list(map(retabbed, lines)) if reading.mends_tabs else lines
    starts = [index for index, line in enumerate(lines) if BEGIN in line and trimmed(line).startswith(BEGIN)]
    preamble = lines[: starts[0]] if starts else lines
    for number, line in enumerate(preamble, 1):
        _refuse_outside_document(trimmed(line), path, number)
    if not starts:
        raise InputError("empty-file", f"there is no {BEGIN} line", path, 1)
    texts = None if reading.as_system else TextFolder.first_of([path.parent / "txt", path.parent], reading.texts)
    tables = texts and TokenFolder.named_or_beside(
        reading.tokens, [path.parent], reading.table_layout, reading.encodings
    )
    problems: list[Problem] = []
    documents: dict[str, Document] = {}
    text_files: dict[str, tuple[Path, str]] = {}
    mention_lines = [line for line in map(trimmed, lines) if line[:1] not in "#@"]
    run_id = mention_lines[0].split("\t")[0] if mention_lines else "goldsmith"
    in_tokens = reading.in_tokens
    if in_tokens is None:
        ids = (trimmed(lines[start]).removeprefix(BEGIN).strip() for start in starts)
        table = next(filter(None, map(tables.table_of, ids)), None) if tables and reading.expects_tokens else None
        in_tokens = is_token_mode(mention_lines, reading.expects_tokens and (table is None or table.has_numeric_ids))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        reading.progress(end, len(lines))
        block = _BlockReader(path, start + 1, lines[start:end], in_tokens, problems)
        document = block.as_gold(block.read(), texts, tables, run_id, reading) if texts else block.read()
        if document.id in documents:
            raise InputError("repeated-document", f"the document {quote(document.id)} comes twice", path, start + 1)
        documents[document.id] = document
        if block.text_file:
            text_files[document.id] = block.text_file
    if reading.texts and texts and (absent := [doc.id for doc in documents.values() if doc.id not in text_files]):
        message = f"no text found for {plural(len(absent), 'document')}, such as {absent[0]}.txt"
        problems.append(Problem("missing-text", message, reading.texts))
    return Corpus(
        path,
        "tbf",
        stem_of(path),
        tuple(documents.values()),
        problems=tuple(problems),
        digests={path: digest(data)},
        source=None if reading.as_system else FileSource(layout, preamble),
        tokens=tables and tables.folder,
        text_files=text_files,
        about={RUN_ID: run_id} if mention_lines else {},
        reading=None if reading.as_system else (texts, tables, replace(reading, progress=no_progress, gold=None)),
    )


def read_block(lines: list[str], corpus: Corpus) -> Document:
    """One stored document of a gold."""
    if not (lines and trimmed(lines[0]).startswith(BEGIN)):
        raise InputError("bad-line", f"there is no {BEGIN} line", corpus.path)
    (texts, tables, reading), block = corpus.reading, _BlockReader(corpus.path, 1, lines, corpus.in_tokens, [])
    return block.as_gold(block.read(), texts, tables, corpus.documents[0].source.run_id, reading)


def trimmed(line: str) -> str:
    # Joining files with cat leaves their BOMs in the middle.
    return line.lstrip(BOM).strip()


def retabbed(line: str) -> str:
    """The line itself, unless it lacks tabs and has the parts of a mention or relation between spaces."""
    words = trimmed(line)
    if words.startswith("@"):
        fields = words.split(None, 2)
        return "\t".join(fields) + ending(line) if len(fields) == 3 and "\t" not in words else line
    # With some tabs, a line has more likely lost a field.
    found = "\t" not in words and words[:1] != "#" and _SPACED_MENTION.fullmatch(words[: _LONGEST_SPACED_LINE + 1])
    is_whole = len(words) <= _LONGEST_SPACED_LINE
    return "\t".join((*found.groups()[:7], *found[8].split())) + ending(line) if found and is_whole else line


def _refuse_outside_document(line: str, path: Path, number: int) -> None:
    if line and not line.startswith("#"):
        raise InputError("outside-document", f"{quote(line)} is outside any {BEGIN} block", path, number)


@lru_cache(maxsize=64)
def realis_attributes(value: str) -> tuple[tuple[str, str], ...]:
    return () if value == NOT_ANNOTATED else ((REALIS, value),)


class _BlockReader:
    def __init__(self, path: Path, first_line: int, lines: list[str], in_tokens: bool, problems: list[Problem]) -> None:
        self._path = path
        self._first_line = first_line
        self._lines = lines
        self._in_tokens = in_tokens
        self.text_file: tuple[Path, str] | None = None
        self._problems = problems
        self._id = trimmed(lines[0]).removeprefix(BEGIN).strip()

    def read(self) -> Document:
        if not self._id:
            raise self._error("bad-line", f"{BEGIN} needs a document id", 0)
        mentions: list[Mention] = []
        relations: list[tuple[int, str]] = []
        closed = False
        for index, line in enumerate(map(trimmed, self._lines)):
            if closed:
                _refuse_outside_document(line, self._path, self._first_line + index)
            elif line.startswith("#"):
                closed = line.startswith(END)
            elif line.startswith("@"):
                relations.append((index, line))
            elif line:
                mentions.append(self._mention(index, line))
        if not closed:
            message = f"the document {quote(self._id)} has no {END}; the file may be cut off"
            self._report("unclosed-document", message, len(self._lines) - 1)
        keys = self._keys_by_id(mentions)
        links = tuple(self._link(index, line, keys) for index, line in relations)
        said = () if self._in_tokens else tuple([(mention.span, mention.text) for mention in mentions])
        return Document(self._id, None, tuple(mentions), links, in_tokens=self._in_tokens, written_spans=said)

    def as_gold(
        self, document: Document, texts: TextFolder, tables: TokenFolder | None, run_id: str, reading: ReadOptions
    ) -> Document:
        text_path, table = texts.find(self._id), tables and tables.table_of(self._id)
        mentions, text = document.mentions, None
        if table and self._in_tokens:
            mentions = tuple(replace(mention, span=table.span_of(mention.tokens)) for mention in mentions)
            if strays := [mention for mention in mentions if not all(map(table.get, mention.tokens))]:
                self._report(
                    "unknown-token", f"{plural(len(strays), 'mention')} with ids not in the token table", strays[0].key
                )
        if text_path:
            samples = token_samples(table) if self._in_tokens else [(m.span, m.text) for m in mentions]
            stored, self.text_file = read_text_file(text_path, reading.encodings)
            text = fitted(stored, samples, text_path, self._id, self._problems)
            self._problems += check_table(text, table, tables and tables.path_of(self._id), self._id)
            if outside := [mention for mention in mentions if not fits(text, mention.span)]:
                message = (
                    f"{plural(len(outside), 'span')} reversed or outside the {len(text):,} characters of {text_path}"
                )
                self._report("span-outside-text", message, outside[0].key)
        if self._in_tokens and table is None:
            text = None  # Without a table, the mentions have no place in it.
        source = BlockSource(
            self._lines, {item.key: item for item in (*mentions, *document.links)}, run_id, self._first_line
        )
        return replace(
            document, text=text, mentions=mentions, tokens=table, first_new_key=len(self._lines), source=source
        )

    def _error(self, code: str, message: str, index: int) -> InputError:
        return InputError(code, message, self._path, self._first_line + index)

    def _report(self, code: str, message: str, index: int) -> None:
        self._problems.append(Problem(code, message, self._path, self._first_line + index, self._id))

    def _mention(self, index: int, line: str) -> Mention:
        fields = line.split("\t")
        if len(fields) < 7:
            if retabbed(line) != line:
                raise spaces_for_tabs("TBF", self._path, self._first_line + index)
            cut = "; the file seems to be cut off" if index == len(self._lines) - 1 else ""
            raise self._error("bad-line", f"a mention needs 7 tab-separated fields, not {len(fields)}{cut}", index)
        span, tokens = ((), parse_token_ids(fields[3])) if self._in_tokens else (parse_offsets(fields[3]), ())
        if span is None or tokens is None:
            like = "t3,t5" if self._in_tokens else "4,8 or 4,8;13,16"
            mode = "token" if self._in_tokens else "character"
            raise self._error("bad-span", f"the span {quote(fields[3])} is not like {like}, in {mode} mode", index)
        mention = Mention(
            index,
            span,
            sys.intern(fields[5].strip()),
            attributes=realis_attributes(fields[6].strip()),
            is_event=True,
            tokens=tokens,
            text=fields[4],
            id=fields[2].strip(),
            extras=tuple(fields[7:]),
        )
        refuse_long_spans((mention,), self._path, self._first_line + index)
        return mention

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
            if retabbed(line) != line:
                raise spaces_for_tabs("TBF", self._path, self._first_line + index)
            raise self._error("bad-relation", f"a relation needs 3 tab-separated fields, not {len(fields)}", index)
        name, ids = fields[0][1:], [member.strip() for member in fields[2].split(",")]
        if name in SEQUENCING and len(ids) != 2:
            raise self._error("bad-relation", f"@{name} links 2 mentions, not {len(ids)}", index)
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
