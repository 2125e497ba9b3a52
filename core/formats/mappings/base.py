"""A file is one pair of ontologies, and a folder is a suite of pairs."""

import math
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from ...io.sheets import plain_number
from ...io.text_files import digest, read_bytes
from ...model import Corpus, Document, InputError, Item, Mention, Problem, Statement
from ...text.wording import plural, quote
from .. import format_named, recognise
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from . import UNPRINTABLE, confidence_of
from .submissions import alignments_for_one_pair
from .suites import alignment_files, answered_pair, pair_name

_ONLY_PAIR = "alignment"
"""The id of a lone file's document. It is not the file's name, so that stored edits also fit a copy."""
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Parsed(Struct):
    """One file. A mapping's key is its place in `statements`."""

    path: Path
    statements: list[Statement] = []
    lines: list[int] = []
    problems: list[Problem] = []
    unmodelled: Counter[str] = field(default_factory=Counter)
    details: Any = None
    """What the format needs to write the file again."""

    def add(self, statement: Statement, line: int) -> None:
        self.statements.append(statement)
        self.lines.append(line)

    def warn(self, code: str, message: str, line: int) -> None:
        self.problems.append(Problem(code, message, self.path, line))

    def confidence(self, written: str, line: int) -> float | None:
        if written and number(written) is None:
            self.warn("bad-confidence", f"the confidence {quote(written)} is no number, and counts as 1", line)
            self.unmodelled["confidences that are no numbers"] += 1
        return number(written)


def number(written: str) -> float | None:
    written = plain_number(written)
    return float(written) if _NUMBER.fullmatch(written) and math.isfinite(float(written)) else None


def new_after(document: Document) -> dict[int | None, list[Statement]]:
    """The mappings that the file lacks, by the key of the read one that they follow."""
    following: dict[int | None, list[Statement]] = {}
    last = None
    for statement in document.statements:
        if statement.key < document.first_new_key:
            last = statement.key
        else:
            following.setdefault(last, []).append(statement)
    return following


class MappingFormat(Format):
    capabilities = Capabilities(types=False, attributes={}, unknown_relations=True, statements="mappings")
    usual_task = "alignment"
    checks = "mappings"

    @abstractmethod
    def parse(self, data: bytes, path: Path, reading: ReadOptions) -> Parsed: ...

    @abstractmethod
    def changed_file(self, document: Document, source: Parsed) -> bytes: ...

    @abstractmethod
    def new_file(self, statements: Sequence[Statement]) -> bytes: ...

    def storable(self, statement: Statement) -> Statement:
        """As a new file would hold it."""
        entity1, relation, entity2 = (part.strip() for part in statement.triple)
        if not (entity1 and relation and entity2):
            raise NotStorableError("a mapping needs two entities and a relation")
        if UNPRINTABLE.search(entity1 + relation + entity2):
            raise NotStorableError("an IRI or a relation cannot hold a tab, a line break or a control character")
        return replace(statement, subject=entity1, predicate=relation, object=entity2, attributes=())

    def normalize_statement(self, statement: Statement) -> Statement:
        return self.storable(statement)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        raise NotStorableError(f"{self.title} holds only mappings")

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        problems: list[Problem] = []
        files = self._suite(path, reading, problems) if path.is_dir() else {_lone_id(path, reading): path}
        documents, digests = [], {}
        for pair, file in files.items():
            reading.progress(len(documents), len(files))
            data, own = read_bytes(file, reading.encodings), recognise(file) if reading.as_system else self
            assert isinstance(own, MappingFormat)
            parsed, digests[file] = own.parse(data, file, reading), digest(data)
            problems += (replace(problem, doc=pair) for problem in (*parsed.problems, *_out_of_range(parsed)))
            documents.append(
                Document(
                    pair,
                    title="" if path.is_dir() else pair_name(file),
                    first_new_key=len(parsed.statements),
                    source=None if reading.as_system else parsed,
                    statements=tuple(parsed.statements),
                )
            )
        name = _name(path, reading)
        return Corpus(
            path, self.name, name, tuple(documents), problems=tuple(problems), digests=digests, source=path.is_dir()
        )

    def _suite(self, folder: Path, reading: ReadOptions, problems: list[Problem]) -> dict[str, Path]:
        files: dict[str, Path] = {}
        gold = reading.gold
        for file, format_name in alignment_files(folder, problems).items():
            pair = answered_pair(file, gold) if gold else pair_name(file)
            if pair is None:
                if gold and gold.source:
                    problems.append(Problem("unknown-pair", "the gold has no pair of this name; left out", file))
            elif not reading.as_system and format_name != self.name:
                problems.append(Problem("other-format", f"the rest of the suite is {self.title}; left out", file))
            elif pair in files:
                problems.append(Problem("repeated-pair", f"{files[pair].name} is for the same pair; left out", file))
            else:
                files[pair] = file
        if not files and gold:
            message = f"none of its files is named after a pair of the gold, such as {gold.documents[0].label}"
            raise InputError("no-documents-pair", message, folder)
        return files

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """`corpus.source` says whether it is a suite."""
        files = {}
        for document in corpus.documents:
            source: Parsed | None = document.source
            name = source.path.name if source else document.id + self.suffix
            content = self.changed_file(document, source) if source else self.new_file(document.statements)
            files[target / name if corpus.source else target] = content
        return files

    def converted_statements(self, corpus: Corpus, target: Format) -> tuple[Corpus, list[str]]:
        assert isinstance(target, MappingFormat)
        lost = self.unmodelled(corpus)
        documents = tuple(
            Document(each.id, statements=tuple(filter(None, (_kept(old, target, lost) for old in each.statements))))
            for each in corpus.documents
        )
        result = Corpus(corpus.path, target.name, corpus.name, documents, source=corpus.source)
        return result, [f"{what}: {number:,}" for what, number in lost.items() if number]

    def systems_in(self, folder: Path, gold: Path) -> list[Path]:
        return alignments_for_one_pair(folder, gold)

    def table_of(self, corpus: Corpus) -> tuple[list[str], list[tuple[Any, ...]]]:
        rows = [
            (doc.label, m.subject, m.object, m.predicate, confidence_of(m), dict(m.attributes))
            for doc in corpus.documents
            for m in doc.statements
        ]
        return ["doc", "entity1", "entity2", "relation", "confidence", "attributes"], rows

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return document.source.path if document.source else corpus.path

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        lines = document.source.lines if document.source else ()
        return lines[item.key] if item and item.key < len(lines) else None

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return sum((document.source.unmodelled for document in corpus.documents if document.source), Counter())


def _lone_id(path: Path, reading: ReadOptions) -> str:
    gold = reading.gold
    if gold is None or not isinstance(format_named(gold.format), MappingFormat):
        return _ONLY_PAIR
    if len(gold.documents) == 1:
        return gold.documents[0].id
    if (pair := answered_pair(path, gold)) is None:
        message = f"the gold is a suite, and this file is not named after a pair of it, such as {gold.documents[0].id}"
        raise InputError("no-documents-pair", message, path)
    return pair


def _name(path: Path, reading: ReadOptions) -> str:
    """A system's file that is named after its pair is known by its folder."""
    if path.is_dir():
        return path.resolve().name
    pairs = {document.label.casefold() for document in reading.gold.documents} if reading.gold else ()
    return path.resolve().parent.name if pair_name(path).casefold() in pairs else pair_name(path)


def _out_of_range(parsed: Parsed) -> list[Problem]:
    odd = [statement for statement in parsed.statements if not 0 <= confidence_of(statement) <= 1]
    if not odd:
        return []
    message = f"{plural(len(odd), 'confidence')} outside 0 to 1, kept as written; the first is {odd[0].confidence}"
    return [Problem("confidence-range", message, parsed.path, parsed.lines[odd[0].key])]


def _kept(statement: Statement, target: MappingFormat, lost: Counter[str]) -> Statement | None:
    try:
        new = target.storable(replace(statement, extras=()))
    except NotStorableError as error:
        lost[f"mappings, because {error}"] += 1
        return None
    lost.update(
        f"values of the column {name}" for name, value in statement.attributes if (name, value) not in new.attributes
    )
    lost["relations that are read back otherwise"] += new.predicate != statement.predicate
    return new
