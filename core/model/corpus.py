from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .items import Item, Link, Mention, Statement
from .layers import ONLY_LAYER, Layer
from .problems import Problem
from .schema import Schema
from .spans import Fragment, Span, covered_text, fits
from .tokens import TokenTable, WordTable

FACTS = -1
"""In an edit, the index that stands for the corpus's facts."""
COLUMNS_READ = "Column"
"""In `Corpus.about`, the heading of the columns that were read, where a file has several of tags."""


class Entity(Struct, frozen=True):
    """What is known of an entity of a knowledge base, for display."""

    name: str = ""
    types: tuple[str, ...] = ()
    kind: str = ""
    """QUANTITY, DATETIME or empty."""
    description: str = ""
    classes: tuple[str, ...] = ()
    """The names of what it is an instance of. Unlike `types`, they are never written into a label."""


class Document(Struct, frozen=True):
    """One text with its annotations, or a set of statements. An edit gives a new one."""

    id: str
    text: str | None = None
    mentions: tuple[Mention, ...] = ()
    """Those of the layers in view, in file order, which breaks ties in the official scorers."""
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
    shown: tuple[str, ...] = ()
    """The layers in view, which are scored and edited. Empty if the file has only one."""
    others: tuple[Item, ...] = ()
    """The mentions of the other layers, and the links that have an end there."""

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
        items = (*self.mentions, *self.links, *self.statements, *self.others)
        return max([self.first_new_key - 1, *(item.key for item in items)]) + 1

    def flattened(self) -> "Document":
        """With the items of all layers among its mentions and links."""
        if not self.others:
            return self
        mentions = (*self.mentions, *(each for each in self.others if isinstance(each, Mention)))
        links = (*self.links, *(each for each in self.others if isinstance(each, Link)))
        return replace(self, mentions=mentions, links=links, others=())

    def showing(self, layers: tuple[str, ...]) -> "Document":
        """With these layers in view. A link that has lost an end goes."""
        if not layers:
            return self
        whole, ranks = self.flattened(), {"": 0} | {name: rank for rank, name in enumerate(layers)}
        shown = sorted((m for m in whole.mentions if m.layer in ranks), key=lambda each: ranks[each.layer])
        others = sorted((m for m in whole.mentions if m.layer not in ranks), key=attrgetter("layer"))
        in_view, present = ({m.key for m in each} if whole.links else set[int]() for each in (shown, whole.mentions))
        links = sorted((each for each in whole.links if present.issuperset(each.members)), key=attrgetter("key"))
        return replace(
            self,
            mentions=tuple(shown),
            links=tuple(each for each in links if in_view.issuperset(each.members)),
            shown=layers,
            others=(*others, *(each for each in links if not in_view.issuperset(each.members))),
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
    has_own_texts: bool = True
    """False for a system whose files hold only offsets, and whose documents have been given the gold's texts."""
    layers: tuple[Layer, ...] = (ONLY_LAYER,)
    """The main one first."""
    reading: Any = None
    """The options that it was read with, for a format that needs them to read a stored document."""

    def at(self, index: int) -> Document:
        return self.facts if index == FACTS else self.documents[index]

    def title_of(self, document: Document) -> str:
        """What a list calls the document. A number or an address says little, so it comes with the opening words."""
        if document.title and "://" not in document.title:
            return " ".join(document.title.split())
        has_preview = document.text and (document.id.isdecimal() or not self.has_ids)
        return " ".join(f"{document.id} · {(document.text or '')[:60]}".split()) if has_preview else document.id

    def with_documents(self, revised: Mapping[int, Document]) -> "Corpus":
        documents = list(self.documents)
        for index in revised.keys() - {FACTS}:
            documents[index] = revised[index]
        return replace(self, documents=tuple(documents), facts=revised.get(FACTS, self.facts))

    @property
    def shown(self) -> tuple[Layer, ...]:
        names = self.documents[0].shown if self.documents else ()
        return tuple(each for each in self.layers if each.name in names) or self.layers[:1]

    def showing(self, layers: Iterable[Layer]) -> "Corpus":
        names = tuple(each.name for each in layers)
        if len(self.layers) == 1 or all(each.shown == names for each in self.documents[:1]):
            return self
        return replace(self, documents=tuple(each.showing(names) for each in self.documents))

    @property
    def in_tokens(self) -> bool:
        return any(document.in_tokens for document in self.documents)


RUN_ID = "Run id"


def words_of(document: Document) -> WordTable:
    """For a document that is known to have them."""
    assert isinstance(document.tokens, WordTable)
    return document.tokens
