"""One .ann file as a document."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from ...io.text_files import Layout, content, split_lines
from ...model import Document, Link, LinkKind, Mention, Problem, Span
from ...model.tokens import TokenTable
from ...text.wording import quote
from ..base import ReadOptions
from ..parts.text_fit import fitted, token_samples
from .lines import Line, RejectedLineError, parse, retabbed, with_offsets
from .references import to_entity

TRIGGER, ENTITY, NOTE = " trigger", " entity", " note"
"""Names of a mention's parts. The space keeps them apart from attribute names."""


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
    text_path: Path
    repeats: dict[int, str]
    """By line number, the id of each line that is not used because an earlier one has that id."""
    parts: dict[str, bytes] = {}
    """By suffix, the files that its lines came from, if those are not one .ann file."""


class AnnReader:
    def __init__(self, path: Path, document_id: str, problems: list[Problem]) -> None:
        self._path = path
        self._id = document_id
        self.rejected = 0
        self._problems = problems
        self._numbered: list[tuple[int, Line]] = []
        self._by_id: dict[str, Line] = {}
        self._attached: dict[str, list[tuple[Line, str]]] = defaultdict(list)
        self._repeats: dict[int, str] = {}
        self._keys: dict[str, int] = {}
        self._next_key = count()

    def read(
        self, data: bytes, stored: str | None, text_path: Path, table: TokenTable | None, reading: ReadOptions
    ) -> Document:
        lines, layout = split_lines(data, self._path)
        lines, text = list(map(retabbed, lines)) if reading.mends_tabs else lines, stored
        counting = reading.countings.get(self._id)
        if counting and (recount := counting.prepare(stored or "", table)):
            lines = [with_offsets(line, recount) for line in lines]
        if stored and stored[0] in "\ufeff \t\r\n":
            text = fitted(stored, _written_spans(lines) or token_samples(table), text_path, self._id, self._problems)
        parsed = [self._parse(number, content(line), text) for number, line in enumerate(lines, 1)]
        said = (
            _written_spans(lines)
            if self.rejected
            else [(line.span, line.tail) for line in parsed if line and line.span]
        )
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
        source = (
            None
            if reading.as_system
            else AnnSource(self._path, layout, lines, parsed, mentions, links, skipped_start, text_path, self._repeats)
        )
        return Document(
            self._id,
            text,
            mentions,
            links,
            tokens=table,
            first_new_key=next(self._next_key),
            source=source,
            written_spans=tuple(said),
        )

    def _report(self, code: str, message: str, line: int) -> None:
        self._problems.append(Problem(code, message, self._path, line, self._id))

    def _parse(self, number: int, written: str, text: str | None) -> Line | None:
        if not written.strip():
            return None
        try:
            line = parse(written, text)
            if line.id in self._by_id:
                self._repeats[number] = line.id
                raise RejectedLineError("repeated-id", f"the id {line.id} is already in use")
        except RejectedLineError as error:
            self.rejected += 1
            self._report(error.code, f"{error}; the line is kept but not used", number)
            return None
        if line.span and line.comment and text and text.startswith(line.comment.rstrip(), line.span[-1][1]):
            message = f"{line.id} says {quote(line.tail + line.comment)}, but its offsets cover only {quote(line.tail)}"
            self._report("words-after-span", f"{message}; the offsets count, as in brat", number)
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
