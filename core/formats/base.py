"""What every format provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from ..model import Corpus, Document, Entity, Item, Mention, Statement
from .countings import Counting
from .encodings import ALL_UTF8, Encodings
from .token_tables import TableLayout

_STATEMENTS_SCORED = {"oke3": "quads", "alignment": "mappings"}

Progress = Callable[[int, int], None]
"""Told how many steps of how many are done. It may raise to cancel the work."""


def no_progress(done: int, total: int) -> None:
    """The default for callers that show no progress."""


class Reading(Struct, frozen=True):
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
    strict_tags: bool = False
    column: int | None = None
    system_column: int | None = None
    gold: Corpus | None = None
    """The gold that a system answers."""
    titles: Path | None = None
    custom_kb: bool = False
    split: str | None = None
    entities: Callable[[], Mapping[str, Entity]] = dict
    """Gives names and types, for the formats that hold only ids."""
    encodings: Encodings = ALL_UTF8
    mends_tabs: bool = False
    """Put tabs where the format needs them and a line has spaces."""
    countings: Mapping[str, Counting] = {}
    """By document id, for a format that drops the spans which do not fit their text."""


class Abilities(Struct, frozen=True):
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
    facts: bool = False
    """Types and links are facts about entities, which mentions share."""
    statements: str = ""
    """If it holds these in place of mentions, their kind: "quads" or "mappings"."""

    def fit(self, task: str) -> bool:
        """Whether there is anything for the task to score."""
        if self.statements or task in _STATEMENTS_SCORED:
            return self.statements == _STATEMENTS_SCORED.get(task)
        needs = {"linking": self.entities, "events": self.events} | dict.fromkeys(("oke1", "oke2", "a2kb"), self.facts)
        return needs.get(task, True)


class NotStorableError(Exception):
    """The format has no way to write this value."""


class Format(ABC):
    name: str
    title: str
    suffix: str
    """Of a new file; empty if a corpus is a folder."""
    other_suffixes: tuple[str, ...] = ()
    abilities: Abilities
    usual_task: str | None = None
    """None where that depends on what the files hold."""
    option_names: tuple[str, ...] = ()
    """The fields of Options that change how it is read."""
    taggings: tuple[str, ...] = ()
    """The values of `Corpus.tagging` that it can be written in, the usual one first."""
    holds_only_answers = False
    drops_misfits = False
    """A span that does not fit its text is not read, so another way of counting needs another reading."""
    run_id = "brat_conversion"
    """For TBF that is converted from this format."""

    @abstractmethod
    def read(self, path: Path, reading: Reading) -> Corpus: ...

    @abstractmethod
    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        """The content of each file. Nothing is put on disk."""

    @abstractmethod
    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        """New or changed items of the document as they would be read back: with free ids and storable values."""

    @abstractmethod
    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        """What the files hold besides mentions and links, which no other format will get."""

    def complete_statement(self, statement: Statement) -> Statement:
        """A new or changed statement as it would be read back."""
        raise NotStorableError(f"{self.title} holds no statements")

    def for_task(self, corpus: Corpus, task: str, reading: Reading) -> Corpus:
        """A corpus that has just been read, as this task needs it."""
        return corpus

    def for_conversion(self, corpus: Corpus, target: "Format") -> Corpus:
        """As another format can take it. Problems that this adds are warnings of the conversion."""
        return corpus

    def settled(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        """Before an edit: with the changes to the facts that the changed mentions ask for."""
        return revised

    def derived(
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
        """Its entity as it was read when verdicts were first stored, whose keys are hashes of it."""
        return mention.entity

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
            if self.abilities.attributes is not None and (
                other := {name for name, _ in item.attributes} - set(self.abilities.attributes)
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

    def holds_answers_too(self, path: Path, reading: Reading) -> bool:
        """Whether a gold file also has a system's answers."""
        return False


class ReadOnlyFormat(Format):
    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {}

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        raise NotStorableError(f"{self.title} is only read; save it in another format, and edit that")
