from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .items import Link, Mention, Statement
from .problems import Problem
from .schema import Schema
from .spans import Fragment, Span, covered_text, fits
from .tokens import TokenTable

FACTS = -1
"""In an edit, the index that stands for the corpus's facts."""
LAYER = "Column"
"""In `Corpus.about`, the heading of the layer that was read, where a file holds several."""


class Entity(Struct, frozen=True):
    """What is known of an entity of a knowledge base, for display."""

    name: str = ""
    types: tuple[str, ...] = ()
    kind: str = ""
    """QUANTITY, DATETIME or empty."""


class Document(Struct, frozen=True):
    """One text with its annotations, or a set of statements. An edit gives a new one."""

    id: str
    text: str | None = None
    mentions: tuple[Mention, ...] = ()
    """In file order, which breaks ties in the official scorers."""
    links: tuple[Link, ...] = ()
    title: str = ""
    scope: Fragment | None = None
    """The evaluated part; None for the whole text."""
    hyperlinks: tuple[Fragment, ...] = ()
    tokens: TokenTable | None = None
    in_tokens: bool = False
    """Its spans are written as token ids."""
    first_new_key: int = 0
    """Above every key that was read, so that a new item never takes a deleted one's place in the file."""
    source: Any = None
    """What the format needs in order to write the document back as it was read."""
    statements: tuple[Statement, ...] = ()
    written_spans: tuple[tuple[Span, str], ...] = ()
    """The spans as read, with the words that the file gives for each."""

    @property
    def label(self) -> str:
        return self.title or self.id

    def mention(self, key: int) -> Mention | None:
        return next((mention for mention in self.mentions if mention.key == key), None)

    def link(self, key: int) -> Link | None:
        return next((link for link in self.links if link.key == key), None)

    def statement(self, key: int) -> Statement | None:
        return next((statement for statement in self.statements if statement.key == key), None)

    @property
    def labels(self) -> tuple[Mention, ...] | tuple[Statement, ...]:
        """What a task judges: no document holds both."""
        return self.mentions or self.statements

    def text_of(self, mention: Mention) -> str:
        if self.text is None or not mention.span or not fits(self.text, mention.span):
            return mention.text
        return covered_text(self.text, mention.span)

    def free_key(self) -> int:
        return (
            max([self.first_new_key - 1, *(item.key for item in (*self.mentions, *self.links, *self.statements))]) + 1
        )


class Corpus(Struct, frozen=True):
    """All that was read from one file or folder: a gold, or a system's answers."""

    path: Path
    format: str
    name: str
    documents: tuple[Document, ...]
    schema: Schema = Schema()
    problems: tuple[Problem, ...] = ()
    digests: Mapping[Path, str] = {}
    """A hash of each annotation file as it was read."""
    source: Any = None
    tokens: Path | None = None
    """The folder that its token tables came from."""
    text_files: Mapping[str, tuple[Path, str]] = {}
    """By document id, the file that its text came from, and that file's hash."""
    left_out: str = ""
    """Says how much of the files could not be used, if anything."""
    about: Mapping[str, str] = {}
    """What its metadata says, under headings for people."""
    has_ids: bool = True
    """False if the files name no documents, so that their ids are only their places."""
    tagging: str = ""
    """How a column of tags marks chunks, such as IOB2."""
    facts: Document = Document("")
    """Its statements are about entities, which the mentions of all documents share."""
    is_own_system: bool = False
    """It was opened with no system, so the answers in its own file are scored."""

    def at(self, index: int) -> Document:
        return self.facts if index == FACTS else self.documents[index]

    def with_documents(self, revised: Mapping[int, Document]) -> "Corpus":
        documents = list(self.documents)
        for index in revised.keys() - {FACTS}:
            documents[index] = revised[index]
        return replace(self, documents=tuple(documents), facts=revised.get(FACTS, self.facts))

    @property
    def in_tokens(self) -> bool:
        return any(document.in_tokens for document in self.documents)


RUN_ID = "Run id"
