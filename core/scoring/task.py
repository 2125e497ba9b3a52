"""What every task provides. A task describes its own columns and labels, so the window knows no task."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from ..model import Corpus, Document, Entity, Link, Mention, Problem, Span, Statement
from .cases import Case, LinkCases, StatementCase, Tally, exchange_part
from .columns import VERDICTS, Column
from .excerpts import Excerpt, Excerpts
from .options import ChoiceOption, FileOption, Options, ValueOption
from .phrasing import Phrasing


class Scores(Struct):
    values: dict[str, float | None] = {}
    reasons: dict[str, str] = {}
    """Why a value is null."""
    approximate: dict[str, str] = {}
    """Why a value may differ from the official scorer's."""
    notes: dict[str, str] = {}
    """Oddities of the official scorer that have a bearing on a value."""
    own: dict[str, float] = {}
    """Figures for the table that no official scorer gives, such as the cases by matching and verdict."""

    @classmethod
    def with_verdicts(cls, total: Tally) -> "Scores":
        return cls(own={key: number for key, number in total.items() if key.startswith(VERDICTS) and number})

    def figure(self, key: str) -> float | None:
        return self.own.get(key, 0 if key.startswith(VERDICTS) else self.values.get(key))

    def reason(self, key: str) -> str:
        """A group of keys may be null as a whole."""
        return self.reasons.get(key) or self.reasons.get(key.rpartition(".")[0], "")


class Pairing(Struct, frozen=True):
    answers: tuple[Document | None, ...]
    """The system's document for each gold document."""
    problems: tuple[Problem, ...] = ()
    stand_in: Document | None = None
    """What a document that the system lacks is scored as."""


class FinerUnits(Struct, frozen=True):
    name: str
    tallies: list[list[Tally]]
    """By system, then by unit."""


class Task(ABC):
    name: str
    title: str
    matchings: Mapping[str, str]
    """Names and titles. The first is drawn unless the user picks another."""
    formats: tuple[str, ...]
    option_names: tuple[str, ...] = ()
    """The fields of Options that the task reads."""
    file_options: tuple[FileOption, ...] = ()
    value_options: tuple[ValueOption | ChoiceOption, ...] = ()
    scores_clusters = False
    compares_iris = False
    """It judges a mention by its meaning."""
    label_field: str
    """What a mention is judged by: "type" or "entity"."""
    attributes: Mapping[str, tuple[str, ...]] = {}
    """The attributes that are scored, with their usual values."""
    entities: Mapping[str, Entity] = {}
    phrasing: Phrasing | None = None
    """Set by a task that judges statements in place of mentions."""

    def __init__(self, options: Options) -> None:
        self.options = options

    @classmethod
    def with_files_beside(cls, options: Options, gold: Path, systems: Sequence[Path]) -> Options:
        """Adds the side files that the user has not named and that lie with these."""
        return options

    @abstractmethod
    def pair(self, gold: Corpus, system: Corpus) -> Pairing: ...

    @abstractmethod
    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]: ...

    @abstractmethod
    def tally(self, gold: Document, system: Document | None) -> Tally: ...

    @abstractmethod
    def scores(self, total: Tally) -> Scores: ...

    @abstractmethod
    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        """Named choices of columns for a table with a row per system. Any system's total tells what the gold holds."""

    @abstractmethod
    def ranking_key(self, matching: str) -> str: ...

    @cached_property
    def _excerpts(self) -> Excerpts:
        return Excerpts(self.groups_of if self.phrasing else None)

    def groups_of(self, statement: Statement) -> Sequence[Hashable]:
        """Statements bear on each other's verdicts only if they share a group."""
        return ((),)

    def excerpt(self, before: Document, after: Document, system: Document | None) -> Excerpt | None:
        """What has to be judged again after an edit; None for the whole document."""
        return system and self._excerpts.of_edit(before, after, system)

    def excerpt_at(self, gold: Document, system: Document | None, span: Span) -> Excerpt | None:
        return system and self._excerpts.at(gold, system, span)

    def excerpt_cases(self, excerpt: Excerpt, matching: str) -> list[Case]:
        return self.cases(excerpt.after, excerpt.system, matching)

    def retally(self, tally: Tally, excerpt: Excerpt) -> Tally | None:
        """The document's tally after the edit. A task mends here the counts that are no sums over its parts."""
        tally = tally.copy()
        old, new = (self.tally(gold, excerpt.system) for gold in (excerpt.before, excerpt.after))
        exchange_part(tally, old, new)
        return tally

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        """Counts that only a full report needs, and that would delay the first score."""
        return Tally()

    def finer_units(self, gold: Document, systems: Sequence[Document | None]) -> FinerUnits | None:
        """What can be resampled in place of documents, where there is only this one."""
        return None

    def link_cases(self, gold: Document, system: Document | None, matching: str) -> LinkCases:
        return LinkCases()

    def statement_cases(self, gold: Document, system: Document | None, matching: str) -> list[StatementCase]:
        return []

    def faults(self, tally: Tally) -> list[str]:
        """What keeps figures from being computed."""
        return []

    def links_differ(self, tally: Tally) -> bool:
        return False

    def attributes_differ(self, tally: Tally) -> bool:
        """Whether any case may be marked `differs`."""
        return False

    def is_scored(self, gold: Document) -> bool:
        return True

    def categories(self, case: Case) -> list[str]:
        """The task's own names for what went wrong."""
        return []

    def details(self, case: Case) -> list[tuple[str, str]]:
        """More headings and values for a case's tooltip."""
        return []

    def labels(self, mention: Mention) -> tuple[str, ...]:
        """Longest first, where `label_field` alone does not say what the mention is judged by."""
        return ()

    def asks_for(self, mention: Mention) -> bool:
        """Whether systems are meant to find such mentions."""
        return True

    def scores_link(self, link: Link) -> bool:
        return False

    def scores_attribute(self, name: str) -> bool:
        return name in self.attributes

    def why_unscored(self, mention: Mention) -> str:
        """Of a mention that counts for no system."""
        return ""

    def type_gloss(self, written: str) -> str:
        return ""

    def type_name(self, written: str) -> str:
        return written

    def comparable_type(self, written: str) -> str:
        """Equal for two spellings that the scorer does not tell apart."""
        return written

    def known_types(self) -> list[str]:
        return []

    def signature_parts(self) -> dict[str, object]:
        """Whatever besides the gold decides the scores. A string is shown, anything else is hashed."""
        return {}
