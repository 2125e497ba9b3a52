"""The TAC KBP validator's rules. Unlike the reader it goes on after a fault, so that one run lists them all."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from ...io.encodings import ALL_UTF8, Encodings
from ...io.tables import read_list
from ...io.text_files import read_lines
from ...model import InputError, Problem, Severity
from ...model.clusters import COREFERENCE
from ...model.graphs import find_cycle
from ...model.nuggets import SEQUENCING
from ...text.likeness import canonical
from ...text.wording import quote
from ..parts.token_tables import TokenFolder
from .reading import BEGIN, END, trimmed
from .units import parse_offsets, parse_token_ids

_TOLERATED_UNKNOWN_RELATIONS = 10


class Requirements(Struct, frozen=True):
    tables: TokenFolder | None = None
    """Given for token mode."""
    lengths: Mapping[str, int] | None = None
    types: frozenset[str] | None = None


def read_lengths(path: Path) -> dict[str, int]:
    lengths = {}
    for number, line in enumerate(read_lines(path), 1):
        match line.rsplit(None, 1):
            case [document_id, length] if length.isdecimal() and len(length) < 19:
                lengths[document_id.strip()] = int(length)
            case [_, *_]:
                raise InputError("bad-line", "expected a document id and its number of characters", path, number)
    return lengths


def read_types(path: Path) -> frozenset[str]:
    return frozenset(map(canonical, read_list(path)))


def validate(path: Path, requirements: Requirements, encodings: Encodings = ALL_UTF8) -> list[Problem]:
    try:
        lines = read_lines(path, encodings)
    except InputError as error:
        return [error.problem]
    validator = _Validator(path, requirements)
    for number, line in enumerate(map(trimmed, lines), 1):
        validator.take(number, line)
    return validator.finish(len(lines))


class _Validator:
    def __init__(self, path: Path, requirements: Requirements) -> None:
        self._path = path
        self._requirements = requirements
        self._problems: list[Problem] = []
        self._seen: set[str] = set()
        self._document: str | None = None
        self._mention_ids: set[str] = set()
        self._relations: list[tuple[int, str, list[str]]] = []
        self._unknown_relations = 0
        self._table = None

    def _error(self, code: str, message: str, line: int) -> None:
        self._problems.append(Problem(code, message, self._path, line, self._document, Severity.ERROR))

    def _warn(self, code: str, message: str, line: int) -> None:
        self._problems.append(Problem(code, message, self._path, line, self._document))

    def take(self, number: int, line: str) -> None:
        if line.startswith(BEGIN):
            self._close(number, is_marked=False)
            self._open(line.removeprefix(BEGIN).strip(), number)
        elif line.startswith(END):
            self._close(number, is_marked=True)
        elif not line or line.startswith("#"):
            pass
        elif self._document is None:
            self._error("outside-document", f"{quote(line)} is outside any {BEGIN} block", number)
        elif line.startswith("@"):
            self._relation([field.strip() for field in line.split("\t")], number)
        else:
            self._mention(line.split("\t"), number)

    def finish(self, last_line: int) -> list[Problem]:
        self._close(last_line, is_marked=False)
        if not self._seen - {""}:
            self._error("no-document", f"there is no {BEGIN} line with a document id", 1)
        return sorted(self._problems, key=lambda problem: problem.line or 0)

    def _open(self, document_id: str, number: int) -> None:
        self._document, self._mention_ids, self._relations = document_id, set(), []
        tables, lengths = self._requirements.tables, self._requirements.lengths
        self._table = tables and tables.table_of(document_id)
        if not document_id:
            self._error("no-document", f"{BEGIN} needs a document id", number)
        elif document_id in self._seen:
            self._error("repeated-document", f"the document {quote(document_id)} comes twice", number)
        elif lengths is not None and document_id not in lengths:
            self._error("unknown-document", f"the length file does not list {quote(document_id)}", number)
        self._seen.add(document_id)

    def _mention(self, fields: list[str], number: int) -> None:
        if len(fields) < 7:
            self._error("bad-line", f"a mention needs 7 tab-separated fields, not {len(fields)}", number)
            return
        mention_id, types = fields[2].strip(), self._requirements.types
        if mention_id in self._mention_ids:
            self._error("repeated-id", f"the mention id {mention_id} is already in use", number)
        self._mention_ids.add(mention_id)
        if types is not None and canonical(fields[5]) not in types:
            self._error("unknown-type", f"the type file does not list {quote(fields[5])}", number)
        (self._tokens if self._requirements.tables else self._offsets)(fields[3], number)

    def _tokens(self, written: str, number: int) -> None:
        if (ids := parse_token_ids(written)) is None:
            self._error("bad-span", f"the span {quote(written)} is not like t3,t5", number)
        elif self._table is None:
            self._error("unknown-token", f"there is no token table for {quote(self._document or '')}", number)
        elif unknown := [each for each in ids if not self._table.get(each)]:
            self._error("unknown-token", f"the token table has no {', '.join(unknown)}", number)

    def _offsets(self, written: str, number: int) -> None:
        span, length = parse_offsets(written), (self._requirements.lengths or {}).get(self._document or "")
        offsets = [offset for fragment in span or () for offset in fragment]
        if span is None:
            self._error("bad-span", f"the span {quote(written)} is not like 4,8 or 4,8;13,16", number)
        elif min(offsets, default=0) < 0:
            self._error("span-outside-text", f"the span {written} has a negative offset", number)
        elif length is not None and max(offsets, default=0) > length:
            self._error("span-outside-text", f"the span {written} ends past the document's {length} characters", number)
        elif all(start >= end for start, end in span):
            self._warn("empty-span", f"the span {quote(written)} is empty and matches nothing", number)

    def _relation(self, fields: list[str], number: int) -> None:
        if len(fields) != 3:
            self._error("bad-relation", f"a relation needs 3 tab-separated fields, not {len(fields)}", number)
            return
        name, ids = fields[0][1:], [each.strip() for each in fields[2].split(",")]
        if name in SEQUENCING and len(ids) != 2:
            self._error("bad-relation", f"@{name} links 2 mentions, not {len(ids)}", number)
            return
        if name not in (COREFERENCE, *SEQUENCING):
            self._unknown_relations += 1
            if self._unknown_relations == _TOLERATED_UNKNOWN_RELATIONS + 1:
                self._error(
                    "unknown-relation", f"more than {_TOLERATED_UNKNOWN_RELATIONS} relations have unknown names", number
                )
            self._warn("unknown-relation", f"the relation {quote(name)} is not scored", number)
        self._relations.append((number, name, ids))

    def _close(self, number: int, is_marked: bool) -> None:
        if self._document is None:
            return
        if not is_marked:
            self._warn("unclosed-document", f"the document {quote(self._document)} has no {END}", number)
        for line, name, ids in self._relations:
            if unknown := [each for each in ids if each not in self._mention_ids]:
                self._error(
                    "unknown-reference", f"@{name} names {', '.join(unknown)}, which no mention is called", line
                )
        self._check_links(self._check_clusters())
        self._document = None

    def _check_clusters(self) -> dict[str, str]:
        """Gives the first member of each mention's cluster."""
        leaders: dict[str, str] = {}
        for line, _, ids in (relation for relation in self._relations if relation[1] == COREFERENCE):
            if shared := [each for each in ids if each in leaders]:
                self._error("shared-member", f"{', '.join(shared)} is in two clusters", line)
            if len(set(ids)) == 1:
                self._warn("singleton", "the cluster has one member", line)
            for each in ids:
                leaders.setdefault(each, ids[0])
        return leaders

    def _check_links(self, leaders: dict[str, str]) -> None:
        for kind in SEQUENCING:
            lines: dict[tuple[str, str], int] = {}
            for line, _, ids in (relation for relation in self._relations if relation[1] == kind):
                source, target = (leaders.get(each, each) for each in ids)
                if source == target:
                    self._warn("link-inside-cluster", f"@{kind} joins two mentions of one cluster and is ignored", line)
                else:
                    lines[source, target] = line
            if cycle := find_cycle(lines):
                self._error("cycle", f"the {kind} links form a cycle: {' → '.join(cycle)}", lines[cycle[0], cycle[1]])
