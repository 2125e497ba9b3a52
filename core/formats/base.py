"""What every format provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..io.encodings import ALL_UTF8, Encodings
from ..model import Corpus, Document, Item, Link, Mention, Problem, Statement
from ..model.labels import LabelSet
from ..model.problems import UNREAD
from ..options import TOKENS, Option, Options
from ..text.offset_units import Counting
from ..text.wording import listed
from .parts.token_tables import TableLayout
from .text_editing import NotStorableError, TextEditing

Progress = Callable[[int, int], None]
"""Told how many steps of how many are done. It may raise to cancel the work."""


def no_progress(done: int, total: int) -> None:
    """The default for callers that show no progress."""


class ReadOptions(Struct, frozen=True):
    """How to read a file. `reading_for` makes them from the user's options."""

    as_system: bool = False
    """Read a system's answers, and keep nothing that only writing needs."""
    texts: Path | None = None
    progress: Progress = no_progress
    tokens: Path | None = None
    table_layout: TableLayout = TableLayout()
    expects_tokens: bool = False
    """Settles a TBF file whose spans could be offsets or token ids."""
    in_tokens: bool | None = None
    """Sets TBF's mode, whatever the file looks like."""
    without_texts: bool = False
    """Take brat's offsets and text column on trust, as the official converter does."""
    options: Options = Options()
    gold: Corpus | None = None
    """The gold that a system answers."""
    encodings: Encodings = ALL_UTF8
    mends_tabs: bool = False
    """Put tabs where the format needs them and a line has spaces."""
    countings: Mapping[str, Counting] = {}
    """By document id, for a format that drops the spans which do not fit their text."""
    like: Any = None
    """For reading one stored document: what the reader found out about the file that it belongs in."""
    part: str = ""
    """Read only this one of the file's `Parts`."""


class Parts(Struct, frozen=True):
    """The names of those whose work a gold's file or folder holds side by side."""

    annotators: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()


def reading_for(options: Options, texts: Path | None = None) -> ReadOptions:
    tokens = options[TOKENS]
    return ReadOptions(
        texts=texts, tokens=tokens, expects_tokens=tokens is not None, options=options, encodings=options.encodings
    )


class Capabilities(Struct, frozen=True):
    """What a format can store. They switch the window's commands on and off, and decide what a conversion loses."""

    edits: bool = True
    text: bool = False
    titles: bool = False
    fragments: bool = False
    types: bool = True
    entities: bool = False
    entity_names: bool = True
    entity_types: bool = False
    """A mention's type is that of its entity: several, joined by “|”."""
    events: bool = False
    plain_mentions: bool = False
    """Mentions that are not events."""
    attributes: Mapping[str, tuple[str, ...]] | None = None
    """The only attributes that the format holds, with their usual values; None if it holds any."""
    notes: bool = False
    relations: bool = False
    relates_entities: bool = False
    """It holds relations between the ids of entities."""
    arguments: bool = False
    clusters: bool = False
    chained_clusters: bool = False
    """Coreference is stored as relations between pairs."""
    alternatives: bool = False
    nests: bool = False
    """A mention inside another is an alternative reading of it, and no other is."""
    scope: bool = False
    token_mode: bool = False
    single_words: bool = False
    """Types and entity ids cannot hold spaces."""
    token_rows: bool = False
    """It holds tokens in place of a text, and a token is in one mention or none."""
    own_spacing: bool = False
    """Its tokens need no space between them."""
    sentence_bound: bool = False
    """A mention ends with its sentence."""
    facts: bool = False
    """Types and links are facts about entities, which mentions share."""
    unknown_relations: bool = False
    """A statement can say that it is not known whether it holds."""
    statements: str = ""
    """If it holds these in place of mentions, their kind: "quads" or "mappings"."""

    @property
    def has_spaced_tokens(self) -> bool:
        """Each word of its texts is a token."""
        return self.token_rows and not self.own_spacing


class Format(TextEditing, ABC):
    """Reads and writes one file format. Writing is a pure function of the lines as read and the current items."""

    name: str
    title: str
    suffix: str
    """Of a new file; empty if a corpus is a folder."""
    other_suffixes: tuple[str, ...] = ()
    yields_suffix = False
    """A new file with its suffix gets the other format that has it, unless the source is in this one."""
    capabilities: Capabilities
    usual_task: str | None = None
    """None where that depends on what the files hold."""
    declared_options: tuple[Option[Any], ...] = ()
    checks = ""
    """The module in `checks` that has its own checks on a gold, if any."""
    taggings: tuple[str, ...] = ()
    """The values of `Corpus.tagging` that it can be written in, the usual one first."""
    holds_only_answers = False
    holds_label_set = False
    """Its own files declare the labels. For other formats, the project file keeps them."""
    holds_notes_on_links = False
    has_parts = False
    """One file or folder may hold the work of several annotators or systems."""
    words_only = False
    """It holds the words of a text, and not the spaces between them."""
    has_markup = False
    """Its texts hold tags, which `without_markup` takes out."""
    drops_misfits = False
    """A span that does not fit its text is not read, so another way of counting needs another reading."""
    run_id = "brat_conversion"
    """For TBF that is converted from this format."""

    def capabilities_in(self, gold: Corpus) -> Capabilities:
        """What the layers in view can store."""
        return self.capabilities

    def recognises(self, head: str) -> bool:
        """By a file's first characters. Only a format of another package is asked; the registry tells the others."""
        return False

    @abstractmethod
    def read(self, path: Path, reading: ReadOptions) -> Corpus: ...

    @abstractmethod
    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """The content of each file. Nothing is put on disk."""

    @abstractmethod
    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        """New or changed items of the document as they would be read back: with free ids and storable values."""

    @abstractmethod
    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        """What the files hold besides mentions and links, which no other format will get."""

    def normalize_statement(self, statement: Statement) -> Statement:
        """A new or changed statement as it would be read back."""
        raise NotStorableError(f"{self.title} holds no statements")

    def with_schema_from(self, corpus: Corpus, target: Path, encodings: Encodings) -> Corpus:
        """The corpus, which is saved at `target`, with the schema that the files there declare now."""
        return corpus

    def label_files(self, corpus: Corpus, target: Path, labels: LabelSet) -> dict[Path, bytes]:
        """The files that must change for the corpus at `target` to declare these labels."""
        return {}

    def note_on(self, link: Link) -> str:
        return ""

    def with_note(self, document: Document, link: Link, note: str) -> Link:
        raise NotStorableError(f"{self.title} holds no notes on links")

    def for_task(self, corpus: Corpus, task: str, reading: ReadOptions) -> Corpus:
        """A corpus that has just been read, as this task needs it."""
        return corpus

    def for_conversion(self, corpus: Corpus, target: "Format") -> Corpus:
        """As another format can take it. Problems that this adds are warnings of the conversion."""
        return corpus

    def before_edit(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        """Before an edit: with the changes to the facts that the changed mentions ask for."""
        return revised

    def after_edit(
        self, corpus: Corpus, edited: Collection[int], changed_facts: Sequence[Statement] = ()
    ) -> dict[int, Document]:
        """After an edit: the documents whose mentions are out of date with the facts, brought up to date."""
        return {}

    def as_read_now(self, document: Document, mention: Mention) -> Mention:
        """A mention of a stored edit, which an earlier release or another task may have read otherwise."""
        return mention

    def reconciled(self, document: Document, stored: Sequence[Mention]) -> Document:
        """The document after an edit of such mentions, with what that reading left unsaid."""
        return document

    def first_read_entity(self, mention: Mention) -> str | None:
        """The mention's entity as it was read when verdicts were first stored, whose keys are hashes of it."""
        return mention.entity

    def first_reading(self, corpus: Corpus, options: Options) -> tuple[Corpus, str] | None:
        """The file as the first release read it, and the layer that this was. None if it was read as it is now."""
        return None

    def as_saved(self, corpus: Corpus) -> Corpus:
        """With the documents that it will have when it is read again."""
        return corpus

    def stand_in(self, corpus: Corpus, document_id: str) -> tuple[int, tuple[tuple[str, str], ...]] | None:
        """Where statements go whose document the corpus lacks, and the attributes that they need there."""
        return None

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        """What it loses of a corpus in another format, beyond what its abilities tell."""
        return Counter()

    def lost_on_saving(self, corpus: Corpus) -> str:
        """What a save of any edit would not keep of the files, in words. Most formats keep all."""
        return ""

    def converted_statements(self, corpus: Corpus, target: "Format") -> tuple[Corpus, list[str]]:
        """For another format of the same kind of statements. Also what is lost."""
        return corpus, []

    def in_mode(self, corpus: Corpus, in_tokens: bool) -> tuple[Corpus, list[str]]:
        """With its spans as token ids or as offsets, where it has both. Also what is lost."""
        return corpus, []

    def stripped(self, gold: Corpus, given: str, target: Path) -> dict[Path, bytes] | None:
        """A gold as test data in this format, if that takes more than converting it without its labels."""
        return None

    def options_for(self, corpus: Corpus) -> dict[str, Any]:
        """The options that read the corpus back, once it is written in this format."""
        return {each.name: True for each in self.declared_options if each.needed_for and each.needed_for(corpus)}

    def without_markup(self, corpus: Corpus) -> Corpus:
        return corpus

    def validated(self, path: Path, in_tokens: bool, known: Sequence[Problem], options: Options) -> list[Problem]:
        """What the format's official validator says besides the known problems. It reads the file again."""
        return []

    def systems_in(self, folder: Path, gold: Path) -> list[Path]:
        """Several systems' files for a gold in this format, in a folder that looks like one system."""
        return []

    def table_of(self, corpus: Corpus) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The columns and rows of a data frame."""
        main = corpus.layers[0].name
        rows = [
            (doc.id, m.id, list(m.span), doc.text_of(m), m.type, m.entity, m.name, dict(m.attributes), m.layer or main)
            for doc in corpus.documents
            for m in doc.mentions
        ]
        return ["doc", "id", "span", "text", "type", "entity", "name", "attributes", "layer"], rows

    def describe(self, corpus: Corpus) -> str:
        return self.title

    def plain_mentions(self, items: Iterable[Item]) -> list[Mention]:
        """The items, if each is a mention in one piece."""
        mentions = []
        for item in items:
            if not isinstance(item, Mention):
                raise NotStorableError(f"{self.title} holds no relations or clusters")
            if len(item.span) != 1:
                raise NotStorableError(f"{self.title} holds no discontinuous spans")
            if self.capabilities.attributes is not None and (
                other := {name for name, _ in item.attributes} - set(self.capabilities.attributes)
            ):
                raise NotStorableError(f"{self.title} holds no attribute “{min(other)}”")
            mentions.append(item)
        return mentions

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return corpus.path

    def unwritten(self, corpus: Corpus, target: Path) -> list[Path]:
        """The annotation files that `write` leaves out, since their documents have had no label yet."""
        return []

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        """Where the item, or else the document, stood in its file as read."""
        return None

    def parts_in(self, path: Path, reading: ReadOptions) -> Parts:
        return Parts()

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        """Whether a gold file also has a system's answers."""
        return False


class ReadOnlyFormat(Format):
    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {}

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        raise NotStorableError(f"{self.title} is only read; save it in another format, and edit that")


def unread(path: Path, counts: Mapping[str, int], advice: str = "") -> list[Problem]:
    """A reader's notice of the annotations that it passes over, by plural noun. Empty if there are none."""
    message = f"kept in the file, but not shown or scored: {listed(counts)}{advice and '; '}{advice}"
    return [Problem(UNREAD, message, path)] if any(counts.values()) else []
