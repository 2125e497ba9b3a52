"""A problem with its place in the gold and, where the repair is certain, its fix."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..editing import mentions
from ..model import Corpus, Document, Problem, Severity

_ERRORS = frozenset(
    {
        *("bad-line", "unknown-line", "span-outside-text", "span-across-lines", "overlapping-fragments", "repeated-id"),
        *("text-mismatch", "unknown-reference", "unknown-token", "spaces-for-tabs", "unscorable", "missing-parent"),
        *("dangling-context", "bad-offsets", "incomplete-row", "tokens-differ"),
    }
)
"""A file with one of these is scored, but not as its author meant."""


def graded(problem: Problem) -> Problem:
    is_error = problem.code in _ERRORS or problem.code.startswith("offsets-")
    return replace(problem, severity=Severity.ERROR) if is_error else problem


class Fix(Struct, frozen=True, eq=False):
    title: str
    revise: Callable[[Corpus], Mapping[int, Document]]
    """Takes the gold as it is then, so that one fix can follow another."""

    @classmethod
    def of_mention(cls, title: str, index: int, key: int, **fields: Any) -> "Fix":
        return cls(title, lambda gold: {index: mentions.update(gold.documents[index], key, **fields)})


class Finding(Struct, frozen=True):
    """A problem in the gold, with the fixes that are on offer."""

    problem: Problem
    index: int | None = None
    """Of its document in the gold."""
    mention: int | None = None
    """The key of its gold mention."""
    fix: Fix | None = None


def fixed(gold: Corpus, findings: Iterable[Finding]) -> dict[int, Document]:
    """The documents that the findings' fixes revise."""
    revised: dict[int, Document] = {}
    for fix in filter(None, (finding.fix for finding in findings)):
        revised |= (step := fix.revise(gold))
        gold = gold.with_documents(step)
    return revised


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """A group for each code, the gravest first."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.problem.code, []).append(finding)
    return sorted(groups.values(), key=lambda group: list(Severity).index(group[0].problem.severity))
