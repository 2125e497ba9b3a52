"""What the formats share in which each document is a run of lines in one file."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..model import Corpus, Document, InputError, Mention, Problem
from .base import Format, Reading
from .text_files import Layout, digest, read_bytes, split_lines


class LineSource(Struct, frozen=True):
    """A document as it was read. A mention's key is its place in `mentions`."""

    lines: Sequence[str]
    mentions: tuple[Mention, ...]
    details: Any = None
    """Whatever else the format needs to change the lines."""


class Parsed(Struct):
    documents: list[Document]
    problems: list[Problem] = []
    has_ids: bool = False
    tagging: str = ""


def read_document(
    document_id: str, text: str | None, mentions: Iterable[Mention], lines: Sequence[str], details: Any, **fields: Any
) -> Document:
    """With no lines, as for a system, nothing is kept for writing."""
    held = tuple(mentions)
    source = LineSource(lines, held, details) if lines else None
    return Document(document_id, text, held, first_new_key=len(held), source=source, **fields)


class LineFormat(Format):
    @abstractmethod
    def parse(self, lines: list[str], path: Path, reading: Reading) -> Parsed:
        """Each line, blank or not, goes to one document."""

    @abstractmethod
    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]: ...

    @abstractmethod
    def new_lines(self, corpus: Corpus) -> Iterable[str]: ...

    def read(self, path: Path, reading: Reading) -> Corpus:
        data = read_bytes(path)
        lines, layout = split_lines(data, path)
        parsed = self.parse(lines, path, reading)
        if not parsed.documents:
            raise InputError("empty-file", "the file holds no document", path, 1)
        return Corpus(
            path,
            self.name,
            path.stem,
            tuple(parsed.documents),
            problems=tuple(parsed.problems),
            digests={path: digest(data)},
            source=layout,
            has_ids=parsed.has_ids,
            tagging=parsed.tagging,
        )

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        if corpus.source is None:
            return {target: Layout().join(self.new_lines(corpus))}
        return {target: corpus.source.join(line for document in corpus.documents for line in self._lines(document))}

    def _lines(self, document: Document) -> Iterable[str]:
        source: LineSource = document.source
        return source.lines if document.mentions == source.mentions else self.changed_lines(document, source)


def with_mentions(document: Document, mentions: Iterable[Mention]) -> list[Mention]:
    """The document's mentions once these are changed or added."""
    return list({mention.key: mention for mention in (*document.mentions, *mentions)}.values())
