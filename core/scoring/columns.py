"""A column of the score table: its figure, its explanation and the cases behind it."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from .cases import Verdict

VERDICTS = "verdicts."
ARGUMENT = " argument"
"""In the key of a link, it stands for every role of an event."""


class Unit(Enum):
    """What a column's cases are about."""

    MENTION = auto()
    LINK = auto()
    CLUSTER = auto()
    STATEMENT = auto()

    @property
    def is_group(self) -> bool:
        """Of mentions. The tally does not count such cases one by one."""
        return self in (Unit.LINK, Unit.CLUSTER)


class Term(Struct, frozen=True):
    """A count behind a figure. For mentions, the tally's sum over the keys is the number of cases that hold one."""

    title: str
    """In the plural, to follow a number: "false positives"."""
    keys: tuple[str, ...]
    is_error: bool = False


class Column(Struct, frozen=True):
    """One figure of the score table, and the terms whose cases lie behind it."""

    key: str
    group: str
    title: str
    help: str
    matching: str
    terms: tuple[Term, ...] = ()
    """A case belongs to the column if it is in any term, and is an error there if that term is one."""
    is_ratio: bool = True
    is_headline: bool = False
    """The figure that its group is known by: the table shows how edits have moved it."""
    lower_is_better: bool = False
    unit: Unit = Unit.MENTION
    marks: tuple[bool, bool] = (True, True)
    """Whether a case's gold mention, and its system mention, stand out in the text."""
    needs_slow_tally: bool = False
    is_resampled: bool = True
    """False for a figure that is no function of sums over documents, and so has no interval or test."""
    reveals_gold: bool = False
    """It is named after something in the gold, such as a type."""

    @property
    def name(self) -> str:
        is_abbreviation = len(self.title) <= 2
        return f"{self.group}{' ' if is_abbreviation else ': '}{self.title}"


def ratio_columns(
    prefix: str,
    group: str,
    help_text: str,
    matching: str,
    precision: Sequence[Term] = (),
    recall: Sequence[Term] = (),
    unit: Unit = Unit.MENTION,
) -> list[Column]:
    both = tuple(dict.fromkeys((*precision, *recall)))
    return [
        Column(f"{prefix}.precision", group, "P", f"Precision. {help_text}", matching, tuple(precision), unit=unit),
        Column(f"{prefix}.recall", group, "R", f"Recall. {help_text}", matching, tuple(recall), unit=unit),
        Column(f"{prefix}.f1", group, "F1", f"F1. {help_text}", matching, both, is_headline=True, unit=unit),
    ]


def revealing(columns: Iterable[Column]) -> list[Column]:
    return [replace(column, reveals_gold=True) for column in columns]


def verdict_key(matching: str, verdict: str) -> str:
    return f"{VERDICTS}{matching}.{verdict}"


def verdict_column(matching: str, verdict: Verdict, title: str, help_text: str) -> Column:
    key = verdict_key(matching, verdict)
    terms = (Term("errors", (key,), is_error=True),)
    return Column(key, "Errors", title, help_text, matching, terms, is_ratio=False, lower_is_better=True)


def verdict_columns(matching: str, wrong_title: str) -> list[Column]:
    return [
        verdict_column(matching, Verdict.MISSED, "Missed", "Gold mentions that the system does not mark."),
        verdict_column(matching, Verdict.SPURIOUS, "Spurious", "The system's mentions that the gold does not have."),
        verdict_column(matching, Verdict.WRONG, wrong_title, "Mentions that both mark, with different labels."),
    ]


def link_term(title: str, is_gold: bool, types: Sequence[str], is_error: bool) -> Term:
    """For a column whose unit is links: one side's links of these types."""
    return Term(title, tuple(link_key(is_gold, name, is_error) for name in types), is_error)


def link_key(is_gold: bool, link_type: str, is_error: bool) -> str:
    """With an empty type, any link."""
    return f"links.{'gold' if is_gold else 'system'}.{link_type}.{'error' if is_error else 'right'}"


def cluster_key(is_error: bool) -> str:
    return f"clusters.{'error' if is_error else 'right'}"


CLUSTER_TERMS = (Term("same clusters", (cluster_key(False),)), Term("differing clusters", (cluster_key(True),), True))
