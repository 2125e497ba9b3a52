"""What the formats share in which each document is a run of lines in one file."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec import Struct

from ...io.text_files import Layout, digest, read_bytes, split_lines, stem_of
from ...model import Corpus, Document, InputError, Link, Mention, Problem, Statement
from ...text.wording import quote
from ..base import Format, ReadOptions


class LineSource(Struct, frozen=True):
    """A document as it was read. A mention's key is its place in `mentions`."""

    lines: Sequence[str]
    mentions: tuple[Mention, ...]
    details: Any = None
    """Whatever else the format needs to change the lines."""
    links: tuple[Link, ...] = ()


class Parsed(Struct):
    documents: list[Document]
    problems: list[Problem] = []
    has_ids: bool = False
    tagging: str = ""
    about: dict[str, str] = {}


def read_document(
    document_id: str,
    text: str | None,
    mentions: Iterable[Mention],
    lines: Sequence[str],
    details: Any,
    links: tuple[Link, ...] = (),
    **fields: Any,
) -> Document:
    """With no lines, as for a system, nothing is kept for writing."""
    held = tuple(mentions)
    source = LineSource(lines, held, details, links) if lines else None
    return Document(document_id, text, held, links, first_new_key=len(held), source=source, **fields)


class LineFormat(Format):
    """A format of one file, in which each document keeps its own lines and only edited ones are written anew."""

    @abstractmethod
    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        """Each line, blank or not, goes to one document."""

    @abstractmethod
    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]: ...

    @abstractmethod
    def new_lines(self, corpus: Corpus) -> Iterable[str]: ...

    def retabbed(self, line: str) -> str:
        return line

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        before = takewhile(lambda other: other.source is not document.source, corpus.documents)
        return document.source and 1 + sum(len(other.source.lines) for other in before) + self.row_of(document, item)

    def row_of(self, document: Document, item: Mention | Statement | None) -> int:
        """Among the document's lines."""
        return next((place for place, line in enumerate(document.source.lines) if line.strip()), 0)

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        data = read_bytes(path, reading.encodings)
        lines, layout = split_lines(data, path)
        parsed = self.parse(list(map(self.retabbed, lines)) if reading.mends_tabs else lines, path, reading)
        if not parsed.documents:
            raise InputError("empty-file", "the file holds no document", path, 1)
        return Corpus(
            path,
            self.name,
            stem_of(path),
            tuple(parsed.documents),
            problems=(*parsed.problems, *(_repeated(parsed.documents, path) if parsed.has_ids else ())),
            digests={path: digest(data)},
            source=layout,
            has_ids=parsed.has_ids,
            tagging=parsed.tagging,
            about=parsed.about,
        )

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        if corpus.source is None:
            return {target: Layout().join(self.new_lines(corpus))}
        return {target: corpus.source.join(line for document in corpus.documents for line in self._lines(document))}

    def _lines(self, document: Document) -> Iterable[str]:
        source: LineSource = document.source
        is_unchanged = (document.mentions, document.links) == (source.mentions, source.links)
        return source.lines if is_unchanged else self.changed_lines(document, source)


def _repeated(documents: Iterable[Document], path: Path) -> Iterator[Problem]:
    for (name, _), number in Counter((each.id, each.text) for each in documents if each.text).items():
        if number > 1:
            message = f"the document {quote(name)} comes {number} times, and each copy is scored"
            yield Problem("repeated-document", message, path, doc=name)


def with_mentions(document: Document, mentions: Iterable[Mention]) -> list[Mention]:
    """The document's mentions once these are changed or added."""
    return list({mention.key: mention for mention in (*document.mentions, *mentions)}.values())
