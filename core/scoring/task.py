"""What every task provides. A task describes its own columns and labels, so the window knows no task."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..formats.base import Capabilities
from ..io.text_files import digest, read_bytes
from ..model import Corpus, Document, Entity, InputError, Link, Mention, Problem, Span, Statement
from ..options import Option, Options
from .affected_region import AffectedRegion, AffectedRegions
from .cases import Case, LinkCases, StatementCase, Tally, exchange_part
from .columns import VERDICTS, Column
from .metrics import RATIOS, Count, Number, Ratios
from .statement_adapter import StatementAdapter


class Scores(Struct):
    """A run's figures, by their keys in the JSON output."""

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
        """The figure of a column of ratios, for resampling."""
        return self.own.get(key, 0 if key.startswith(VERDICTS) else self.values.get(key))

    def reason(self, key: str) -> str:
        """A group of keys may be null as a whole."""
        return self.reasons.get(key) or self.reasons.get(key.rpartition(".")[0], "")


class Pairing(Struct, frozen=True):
    """Which of a system's documents answers which gold document."""

    predictions: tuple[Document | None, ...]
    """The system's document for each gold document."""
    problems: tuple[Problem, ...] = ()
    missing_as: Document | None = None
    """What a document that the system lacks is scored as."""


class FinerUnits(Struct, frozen=True):
    name: str
    tallies: list[list[Tally]]
    """By system, then by unit."""


class Task(ABC):
    """A way of scoring. It pairs documents, and judges each pair into cases for people and a tally for figures.

    The tallies of all documents add up to a total, from which the scores follow. A task never changes once it is made.
    """

    name: str
    title: str
    matchings: Mapping[str, str]
    """Names and titles. The first is drawn unless the user picks another."""
    declared_options: tuple[Option[Any], ...] = ()
    usually_given = "nothing"
    """What participants get of the gold besides its texts; see `formats.stripping`."""
    scores_clusters = False
    compares_iris = False
    """It judges a mention by its meaning."""
    label_field: str
    """What a mention is judged by: "type" or "entity"."""
    attributes: Mapping[str, tuple[str, ...]] = {}
    """The attributes that are scored, with their usual values."""
    entities: Mapping[str, Entity] = {}
    adapter: StatementAdapter | None = None
    """Set by a task that judges statements in place of mentions."""

    def __init__(self, options: Options) -> None:
        self.options = options

    def with_options(self, options: Options) -> "Task":
        """The task with other options. It is made anew only if one of its own differs."""
        if self.heeds_change_to(options):
            return type(self)(options)
        twin = copy(self)
        twin.options = options
        return twin

    def heeds_change_to(self, options: Options) -> bool:
        return any(options[each] != self.options[each] for each in self.declared_options)

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        """Whether a format can hold anything for the task to score."""
        return not held.statements

    @classmethod
    def for_gold(cls, gold: Corpus) -> "type[Task]":
        """A variant of the task, where the gold's format or its layers in view have figures of their own."""
        return cls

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

    def scores_with(self, key: str, total: Tally) -> Scores | None:
        """A small part of the scores that says all that they say of this key. None where it takes them all."""
        return None

    @abstractmethod
    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        """P, R and F1 under the key `group`, for one total or an array. `keys` holds every key that may count."""

    def figure(self, key: str, count: Count, keys: Tally) -> Number:
        """That of a column of ratios, for resampling."""
        group, _, part = key.rpartition(".")
        return self.ratios(group, count, keys)[RATIOS.index(part)]

    @abstractmethod
    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        """Named choices of columns for a table with a row per system. Any system's total tells what the gold holds."""

    @abstractmethod
    def ranking_key(self, matching: str) -> str: ...

    @cached_property
    def _regions(self) -> AffectedRegions:
        return AffectedRegions(self.groups_of if self.adapter else None)

    def groups_of(self, statement: Statement) -> Sequence[Hashable]:
        """Statements bear on each other's verdicts only if they share a group."""
        return ((),)

    def region(self, before: Document, after: Document, system: Document | None) -> AffectedRegion | None:
        """What has to be judged again after an edit; None for the whole document."""
        return system and self._regions.of_edit(before, after, system)

    def region_at(self, gold: Document, system: Document | None, span: Span) -> AffectedRegion | None:
        return system and self._regions.at(gold, system, span)

    def region_cases(self, region: AffectedRegion, matching: str) -> list[Case]:
        return self.cases(region.after, region.system, matching)

    def retally(self, tally: Tally, region: AffectedRegion) -> Tally | None:
        """The document's tally after the edit. A task mends here the counts that are no sums over its parts."""
        if (change := region.judged.get(answers := region.answers)) is None:
            change = region.judged[answers] = Tally()
            exchange_part(change, *(self.tally(gold, region.system) for gold in (region.before, region.after)))
        (tally := tally.copy()).update(change)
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

    def faults(self, tally: Tally, system: str = "the system") -> list[str]:
        """What keeps figures from being computed, with this name for the system."""
        return []

    def links_differ(self, tally: Tally) -> bool:
        return False

    def attributes_differ(self, tally: Tally) -> bool:
        """Whether any case may be marked `differs`."""
        return False

    @property
    def reads_texts(self) -> bool:
        """Whether the texts decide which spans are equal, so that they belong in the signature."""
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
        return signed(self.declared_options, self.options)


def signed(declared: Iterable[Option[Any]], options: Options) -> dict[str, object]:
    """For the signature: the options that are set, and a hash of each file that they name."""

    def shown(value: object) -> str:
        if isinstance(value, Path):
            with suppress(InputError):
                return digest(read_bytes(value, options.encodings))[:12]
            return value.name
        return "yes" if value is True else str(value)

    given = (each for each in declared if each.in_signature and options[each] != each.default)
    return {each.name.replace("_", "-"): shown(options[each]) for each in given}
