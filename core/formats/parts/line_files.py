"""What the formats share in which each document is a run of lines in one file."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...io.text_files import Layout, digest, ending, read_bytes, split_lines, stem_of
from ...model import Corpus, Document, InputError, Layer, Link, Mention, Problem, Statement
from ...model.layers import ONLY_LAYER, by_layer
from ...model.tokens import TokenTable
from ...options import LAYER
from ...text.wording import quote
from ..base import Format, ReadOptions, no_progress
from ..text_editing import NotStorableError, Record
from .layers import with_layers


class LineSource(Struct, frozen=True):
    """A document as it was read. A mention's key is its place in `mentions`."""

    lines: Sequence[str]
    mentions: tuple[Mention, ...]
    details: Any = None
    """Whatever else the format needs to change the lines."""
    links: tuple[Link, ...] = ()
    text: str | None = None
    tokens: TokenTable | None = None

    def is_as_read(self, document: Document) -> bool:
        whole = document.flattened()
        have_same_labels = self.mentions == whole.mentions or by_layer(self.mentions) == by_layer(whole.mentions)
        return (self.text, self.links) == (whole.text, whole.links) and have_same_labels and self.tokens == whole.tokens


class Parsed(Struct):
    documents: list[Document]
    problems: list[Problem] = []
    has_ids: bool = False
    tagging: str = ""
    about: dict[str, str] = {}
    layers: tuple[Layer, ...] = (ONLY_LAYER,)
    head: str = ""
    """The lines at the top that belong to no document."""
    chosen: str | None = None
    """The layer to show, if another option than `layer` has named it."""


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
    source = LineSource(lines, held, details, links, text, fields.get("tokens")) if lines else None
    return Document(document_id, text, held, links, first_new_key=len(held), source=source, **fields)


class LineFormat(Format):
    """A format of one file, in which each document keeps its own lines and only edited ones are written anew."""

    edits_texts = edits_documents = True
    ends_in_blank_line = False
    """Only a blank line divides two documents."""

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
        head = corpus.source.head.count("\n") if corpus.source else 0
        return document.source and head + 1 + sum(len(other.source.lines) for other in before) + self.row_of(
            document, item
        )

    def row_of(self, document: Document, item: Mention | Statement | None) -> int:
        """Among the document's lines."""
        return next((place for place, line in enumerate(document.source.lines) if line.strip()), 0)

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        data = read_bytes(path, reading.encodings)
        lines, layout = split_lines(data, path)
        parsed = self.parse(list(map(self.retabbed, lines)) if reading.mends_tabs else lines, path, reading)
        if not parsed.documents:
            raise InputError("empty-file", "the file holds no document", path, 1)
        corpus = Corpus(
            path,
            self.name,
            stem_of(path),
            tuple(parsed.documents),
            problems=(*parsed.problems, *(_repeated(parsed.documents, path) if parsed.has_ids else ())),
            digests={path: digest(data)},
            source=replace(layout, head=parsed.head),
            has_ids=parsed.has_ids,
            tagging=parsed.tagging,
            about=parsed.about,
            layers=parsed.layers,
            reading=None if reading.as_system else replace(reading, progress=no_progress, gold=None),
        )
        return corpus if reading.as_system else with_layers(corpus, reading.options[LAYER] or parsed.chosen)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        if corpus.source is None:
            return {target: Layout().join(self.new_lines(corpus))}
        return {
            target: corpus.source.join(self.joined([self.lines_of(corpus, each) for each in corpus.documents], corpus))
        }

    def joined(self, documents: list[Sequence[str]], corpus: Corpus) -> Iterable[str]:
        """The documents' lines, with what must stand between two that were no neighbours in the file."""
        for number, lines in enumerate(documents, 1):
            yield from lines
            if self.ends_in_blank_line and number < len(documents) and not is_blank_at_end(lines):
                yield from [""] * bool(documents[number][0].strip())

    def lines_of(self, corpus: Corpus, document: Document) -> Sequence[str]:
        source: LineSource = document.source
        return source.lines if source.is_as_read(document) else list(self.changed_lines(document.flattened(), source))

    def check_text(self, old: Document, new: Document) -> None:
        if not self.capabilities.text:
            raise NotStorableError(f"{self.title} holds no text")

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        return (
            replace(corpus.source, bom="", head="", final_newline=True).join(self.lines_of(corpus, document)).decode(),
        )

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        lines, _ = split_lines("".join(record).encode(errors="replace"), corpus.path)
        try:
            found = self.parse(lines, corpus.path, replace(corpus.reading, like=corpus.documents[0].source.details))
        except InputError as error:
            raise NotStorableError(error.problem.message) from None
        if len(found.documents) != 1 or (corpus.has_ids and found.documents[0].id != name):
            raise NotStorableError(f"in {self.title}, this would not be read back as one document of that name")
        return found.documents[0]

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        alone = replace(corpus, documents=(Document(name, text),))
        return ("".join(line + corpus.source.newline for line in self.new_lines(alone)),)

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        lines = self.renamed_lines(self.lines_of(corpus, document), document.id, name)
        return self.from_record(
            corpus, name, ("".join(line if ending(line) else line + corpus.source.newline for line in lines),)
        )

    def renamed_lines(self, lines: Sequence[str], old: str, new: str) -> Iterable[str]:
        raise NotStorableError(f"in {self.title}, documents cannot be renamed")


def is_blank_at_end(lines: Sequence[str]) -> bool:
    return not lines or not lines[-1].strip()


def _repeated(documents: Iterable[Document], path: Path) -> Iterator[Problem]:
    for (name, _), number in Counter((each.id, each.text) for each in documents if each.text).items():
        if number > 1:
            message = f"the document {quote(name)} comes {number} times, and each copy is scored"
            yield Problem("repeated-document", message, path, doc=name)


def with_mentions(document: Document, mentions: Iterable[Mention]) -> list[Mention]:
    """The document's mentions once these are changed or added."""
    return list({mention.key: mention for mention in (*document.mentions, *mentions)}.values())
