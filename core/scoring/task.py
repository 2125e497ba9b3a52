"""What every task provides. A task describes its own columns and labels, so the window knows no task."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from ..model import Corpus, Document, Entity, Problem
from .cases import Case, LinkCases, Tally, Verdict

_VERDICTS = "verdicts."


class Options(Struct, frozen=True, omit_defaults=True):
    entities: Path | None = None
    surfaces: Path | None = None
    whitelist: Path | None = None
    doc: str | None = None
    tokens: Path | None = None
    invisible: Path | None = None
    coref_threshold: float | None = None
    coref_mapping: int | None = None


class FileOption(Struct, frozen=True):
    field: str
    title: str
    help: str
    is_folder: bool = False


class ValueOption(Struct, frozen=True):
    """One of the choices, or with none a number from 0 to 1."""

    field: str
    title: str
    help: str
    default: float
    choices: tuple[str, ...] = ()


class Column(Struct, frozen=True):
    key: str
    group: str
    title: str
    help: str
    matching: str
    is_ratio: bool = True
    is_headline: bool = False
    """The figure that its group is known by: the table shows how edits have moved it."""


class Scores(Struct):
    values: dict[str, float | None] = {}
    reasons: dict[str, str] = {}
    """Why a value is null."""
    approximate: dict[str, str] = {}
    """Why a value may differ from the official scorer's."""
    notes: dict[str, str] = {}
    """Oddities of the official scorer that have a bearing on a value."""
    verdicts: dict[str, int] = {}
    """Cases by matching and verdict. They are Goldsmith's own view, not an official figure."""

    @classmethod
    def with_verdicts(cls, total: Tally) -> "Scores":
        return cls(verdicts={key: number for key, number in total.items() if key.startswith(_VERDICTS) and number})

    def figure(self, key: str) -> float | None:
        return self.verdicts.get(key, 0) if key.startswith(_VERDICTS) else self.values.get(key)

    def reason(self, key: str) -> str:
        """A group of keys may be null as a whole."""
        return self.reasons.get(key) or self.reasons.get(key.rpartition(".")[0], "")


class Pairing(Struct, frozen=True):
    answers: tuple[Document | None, ...]
    """The system's document for each gold document."""
    problems: tuple[Problem, ...] = ()
    stand_in: Document | None = None
    """What a document that the system lacks is scored as."""


class Task(ABC):
    name: str
    title: str
    matchings: Mapping[str, str]
    """Names and titles. The first is drawn unless the user picks another."""
    formats: tuple[str, ...]
    option_names: tuple[str, ...] = ()
    """The fields of Options that the task reads."""
    file_options: tuple[FileOption, ...] = ()
    value_options: tuple[ValueOption, ...] = ()
    scores_clusters = False
    label_field: str
    """What a mention is judged by: "type" or "entity"."""
    attributes: Mapping[str, tuple[str, ...]] = {}
    """The attributes that are scored, with their usual values."""
    entities: Mapping[str, Entity] = {}

    def __init__(self, options: Options) -> None:
        self.options = options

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

    def slow_tally(self, gold: Document, system: Document | None) -> Tally:
        """Counts that only a full report needs, and that would delay the first score."""
        return Tally()

    def link_cases(self, gold: Document, system: Document | None) -> LinkCases:
        return LinkCases()

    def faults(self, tally: Tally) -> list[str]:
        """What keeps figures from being computed."""
        return []

    def links_differ(self, tally: Tally) -> bool:
        return False

    def is_scored(self, gold: Document) -> bool:
        return True

    def categories(self, case: Case) -> list[str]:
        """The task's own names for what went wrong."""
        return []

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


def ratio_columns(prefix: str, group: str, help_text: str, matching: str) -> list[Column]:
    return [
        Column(f"{prefix}.precision", group, "P", f"Precision. {help_text}", matching),
        Column(f"{prefix}.recall", group, "R", f"Recall. {help_text}", matching),
        Column(f"{prefix}.f1", group, "F1", f"F1. {help_text}", matching, is_headline=True),
    ]


def verdict_key(matching: str, verdict: str) -> str:
    return f"{_VERDICTS}{matching}.{verdict}"


def verdict_columns(matching: str, wrong_title: str) -> list[Column]:
    described = (
        (Verdict.MISSED, "Missed", "Gold mentions that the system does not mark."),
        (Verdict.SPURIOUS, "Spurious", "The system's mentions that the gold does not have."),
        (Verdict.WRONG, wrong_title, "Mentions that both mark, with different labels."),
    )
    return [
        Column(verdict_key(matching, verdict), "Errors", title, help_text, matching, is_ratio=False)
        for verdict, title, help_text in described
    ]
