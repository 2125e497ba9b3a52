import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from ...model import Corpus, Document, InputError, Link, LinkKind, Mention, Problem, Span
from ...model.tokens import TokenTable
from ..base import Reading
from ..text_files import Layout, content, digest, list_files, read_bytes, read_text, split_lines
from ..text_fit import check_table, fitted, token_samples
from ..texts import TextFolder
from ..token_tables import TokenFolder
from . import config
from .lines import Line, RejectedLineError, parse
from .references import to_entity

TRIGGER, ENTITY, NOTE = " trigger", " entity", " note"
"""Names of a mention's parts. The space keeps them apart from attribute names."""
_SECOND_EXTENSION = re.compile(r"(?<=.)\.(tkn|txt)$", re.IGNORECASE)


class AnnSource(Struct, frozen=True):
    path: Path
    layout: Layout
    lines: list[str]
    parsed: list[Line | None]
    """Line by line; None for one that is blank or rejected."""
    mentions: tuple[Mention, ...]
    links: tuple[Link, ...]
    skipped_start: str
    """What the text file has before the text that the offsets count."""


def read(path: Path, reading: Reading) -> Corpus:
    files = [file for file in list_files(path) if file.suffix.lower() == ".ann"] if path.is_dir() else [path]
    stems = {file.stem for file in files}
    by_id: dict[str, Path] = {}
    for file in files:
        shortened = _SECOND_EXTENSION.sub("", file.stem)
        name = file.stem if shortened in stems or shortened in by_id else shortened
        by_id[file.name if name in by_id else name] = file
    return read_files(path, by_id, reading)


def read_files(path: Path, files: Mapping[str, Path], reading: Reading) -> Corpus:
    """The files are given by document id."""
    folder = path if path.is_dir() else path.parent
    above = folder.resolve().parent
    texts = TextFolder.first_of([folder, above / "txt"], reading.texts)
    tables = (
        None
        if reading.as_system
        else TokenFolder.named_or_beside(reading.tokens, [folder, above], reading.table_layout)
    )
    documents: list[Document] = []
    problems: list[Problem] = []
    digests: dict[Path, str] = {}
    for number, (document_id, file) in enumerate(files.items(), 1):
        reading.progress(number, len(files))
        data = read_bytes(file)
        text_path = None if reading.without_texts else texts.exactly(file.stem) or texts.find(document_id)
        if text_path is None and not reading.without_texts:
            raise InputError("missing-text", f"its text, {file.stem}.txt, is not beside it", file)
        digests[file] = digest(data)
        table = tables and (tables.table_of(file.stem) or tables.table_of(document_id))
        documents.append(_AnnReader(file, document_id, problems).read(data, text_path, table, reading.as_system))
        problems += check_table(documents[-1].text, table, tables and tables.path_of(document_id), document_id)
    schema, config_files = config.load(folder)
    name = path.resolve().name if path.is_dir() else path.stem
    return Corpus(
        path, "brat", name, tuple(documents), schema, tuple(problems), digests, config_files, tables and tables.folder
    )


class _AnnReader:
    def __init__(self, path: Path, document_id: str, problems: list[Problem]) -> None:
        self._path = path
        self._id = document_id
        self._problems = problems
        self._numbered: list[tuple[int, Line]] = []
        self._by_id: dict[str, Line] = {}
        self._attached: dict[str, list[tuple[Line, str]]] = defaultdict(list)
        self._keys: dict[str, int] = {}
        self._next_key = count()

    def read(self, data: bytes, text_path: Path | None, table: TokenTable | None, as_system: bool) -> Document:
        lines, layout = split_lines(data, self._path)
        stored = text = text_path and read_text(text_path)
        if stored and text_path and stored[0] in "\ufeff \t\r\n":
            text = fitted(stored, _written_spans(lines) or token_samples(table), text_path, self._id, self._problems)
        parsed = [self._parse(number, content(line), text) for number, line in enumerate(lines, 1)]
        heads = self._mention_lines()
        self._keys = {line.id: next(self._next_key) for line, _ in heads}
        for number, line in self._numbered:
            for target in line.targets:
                if target not in self._by_id:
                    self._report("unknown-reference", f"{line.id} refers to {target}, which is not defined", number)
            if line.kind in "AN#" or (line.kind == "R" and not self._joins_mentions(line)):
                for target in line.targets:
                    self._attached[target].append((line, content(lines[number - 1])))
        mentions = tuple(self._mention(line, span_line) for line, span_line in heads)
        links = tuple(link for number, line in self._numbered for link in self._links(line, number))
        skipped_start = (stored or "").removesuffix(text or "")
        source = None if as_system else AnnSource(self._path, layout, lines, parsed, mentions, links, skipped_start)
        return Document(
            self._id, text, mentions, links, tokens=table, first_new_key=next(self._next_key), source=source
        )

    def _report(self, code: str, message: str, line: int) -> None:
        self._problems.append(Problem(code, message, self._path, line, self._id))

    def _parse(self, number: int, written: str, text: str | None) -> Line | None:
        if not written.strip():
            return None
        try:
            line = parse(written, text)
            if line.id in self._by_id:
                raise RejectedLineError("repeated-id", f"the id {line.id} is already in use")
        except RejectedLineError as error:
            self._report(error.code, f"{error}; the line is kept but not used", number)
            return None
        if line.kind != "*":
            self._by_id[line.id] = line
        self._numbered.append((number, line))
        return line

    def _mention_lines(self) -> list[tuple[Line, Line]]:
        """Each event with its trigger, and each span that is no trigger with itself."""
        triggers = {line.targets[0] for _, line in self._numbered if line.kind == "E"}
        heads = []
        for number, line in self._numbered:
            if line.kind == "T" and line.id not in triggers:
                heads.append((line, line))
            elif line.kind == "E":
                trigger = self._by_id.get(line.targets[0])
                if trigger is None or trigger.kind != "T":
                    self._report("bad-trigger", f"{line.id} has no usable trigger; it is kept but not used", number)
                    continue
                if trigger.type != line.type:
                    self._report("bad-trigger", f"{line.id} is {line.type} but its trigger is {trigger.type}", number)
                heads.append((line, trigger))
        return heads

    def _joins_mentions(self, line: Line) -> bool:
        return all(target in self._keys for target in line.targets)

    def _mention(self, line: Line, span_line: Line) -> Mention:
        parts: dict[str, Line] = {}
        for part, _ in self._attached[line.id]:
            if part.kind == "A":
                parts[part.type] = part
            elif part.kind == "N":
                parts.setdefault(ENTITY, part)
            elif part.kind == "#" and part.type == "AnnotatorNotes" and part.tail:
                parts.setdefault(NOTE, part)
        attached = self._attached[line.id]
        if line is not span_line:
            parts[TRIGGER] = span_line
            attached = attached + self._attached[span_line.id]
        return Mention(
            self._keys[line.id],
            span_line.span,
            line.type,
            entity=to_entity(parts[ENTITY].value) if ENTITY in parts else None,
            name=parts[ENTITY].tail if ENTITY in parts else "",
            attributes=tuple(sorted((name, part.value) for name, part in parts.items() if part.kind == "A")),
            note=parts[NOTE].tail if NOTE in parts else "",
            is_event=line.kind == "E",
            text=span_line.tail,
            id=line.id,
            part_ids=tuple(sorted((name, part.id) for name, part in parts.items())),
            extras=tuple(written for part, written in attached if part not in parts.values()),
        )

    def _links(self, line: Line, number: int) -> list[Link]:
        keys = self._keys
        if line.kind == "E" and line.id in keys:
            return [
                Link(next(self._next_key), LinkKind.ARGUMENT, role, (keys[line.id], keys[target]))
                for role, target in zip(line.roles[1:], line.targets[1:], strict=True)
                if target in keys
            ]
        members = tuple(keys[target] for target in line.targets if target in keys)
        if line.kind == "R" and self._joins_mentions(line):
            extras = tuple(written for _, written in self._attached[line.id])
            return [Link(next(self._next_key), LinkKind.RELATION, line.type, members, line.roles, line.id, extras)]
        if line.kind == "*" and members:
            return [Link(next(self._next_key), LinkKind.CLUSTER, line.type, members, id=equivalence_id(number))]
        return []


def _written_spans(lines: list[str]) -> list[tuple[Span, str]]:
    spans = []
    for written in lines:
        with suppress(RejectedLineError):
            if (line := parse(content(written), None)).span and line.tail:
                spans.append((line.span, line.tail))
    return spans


def equivalence_id(line_number: int) -> str:
    """An equivalence has no written id, so it goes by its line."""
    return f"*{line_number}"
