"""Cases: what every figure, highlight and tooltip is made of."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from ..model import Document, Fragment, Link, Mention, Span, Statement
from ..model.spans import extent, merged

Tally = Counter[str]
"""Whole numbers only, so that running totals never drift."""


class Verdict(StrEnum):
    """How a case is judged."""

    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    SPURIOUS = "spurious"
    MISSED = "missed"
    UNKNOWN = "unknown"
    """Not scored because the entity is unknown."""
    IGNORED = "ignored"
    """Not scored: optional, or outside the evaluated part."""
    UNUSED = "unused"
    """An alternative reading that this system is not measured against."""
    UNJUDGED = "unjudged"
    """Gold with nothing to compare: no system, no answer for the document, or not part of the task."""

    @property
    def is_error(self) -> bool:
        return self in _ERRORS


_ERRORS = frozenset({Verdict.PARTIAL, Verdict.WRONG, Verdict.SPURIOUS, Verdict.MISSED})


class Case(Struct, frozen=True, gc=False):
    """Each gold mention is in exactly one case of a matching. A system's mention may be in several."""

    gold: Mention | None
    system: Mention | None
    verdict: Verdict
    explanation: str = ""
    credit: float = 0.0
    counts: tuple[str, ...] = ()
    """The named categories of the tally that this case falls in."""
    members: tuple[tuple[Mention, ...], tuple[Mention, ...]] | None = None
    """If the case is about a link or cluster: its gold mentions, and its system mentions."""
    link: Link | None = None
    differs: bool = False
    """It earns its credit here, but another figure scores an attribute on which the two sides differ."""

    @property
    def look(self) -> Verdict:
        """The verdict that it is drawn as, and stepped to as. A wrong boundary looks like a partial match."""
        if self.verdict is Verdict.WRONG and (gold := self.gold) and (system := self.system) and self.members is None:
            has_same_label = (gold.type, gold.entity) == (system.type, system.entity)
            return Verdict.PARTIAL if has_same_label and merged(gold.span) != merged(system.span) else self.verdict
        return Verdict.PARTIAL if self.differs else self.verdict

    @property
    def mention(self) -> Mention:
        """The gold mention if there is one, else the system's."""
        mention = self.gold or self.system
        assert mention is not None
        return mention

    @property
    def span(self) -> Span:
        return self.mention.span

    @property
    def place(self) -> Fragment:
        return extent(self.span)


class StatementCase(Struct, frozen=True, gc=False):
    """As a Case, for what has no place in a text. Each statement of either side is in exactly one."""

    gold: Statement | None
    system: Statement | None
    verdict: Verdict
    explanation: str = ""
    counts: tuple[str, ...] = ()

    @property
    def look(self) -> Verdict:
        return self.verdict

    @property
    def statement(self) -> Statement:
        """The gold statement if there is one, else the system's."""
        statement = self.gold or self.system
        assert statement is not None
        return statement


AnyCase = Case | StatementCase


class ClusterCase(Struct, frozen=True):
    """Clusters of the two sides that share mentions, directly or through one another."""

    gold: tuple[tuple[Mention, ...], ...]
    system: tuple[tuple[Mention, ...], ...]
    verdict: Verdict
    explanation: str
    unshared: frozenset[Mention] = frozenset()
    """Mentions that the other side does not have."""


class LinkCases(Struct, frozen=True):
    gold: dict[int, tuple[Verdict, str]] = {}
    system: dict[int, tuple[Verdict, str]] = {}
    """Verdicts and explanations, by the keys of links."""
    clusters: list[ClusterCase] = []

    @property
    def have_errors(self) -> bool:
        verdicts = (verdict for verdict, _ in (*self.gold.values(), *self.system.values()))
        return any(verdict.is_error for verdict in (*verdicts, *(case.verdict for case in self.clusters)))


def unjudged(gold: Document, explanation: str = "") -> list[Case]:
    return [Case(mention, None, Verdict.UNJUDGED, explanation) for mention in gold.mentions]


def exchange_part(total: Tally, old: Tally, new: Tally) -> bool:
    """Changes a sum in which `new` takes the place of `old`. Says whether the two differ."""
    changed = dict(old.items() ^ new.items())
    for key in changed:
        total[key] += new[key] - old[key]
    return bool(changed)
