"""The cases that were last looked at. After an edit, only those that it reaches are judged again."""

from bisect import insort
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..model import Document, Fragment, Span
from ..model.ordering import natural_order
from ..scoring import Case, Task, Verdict
from ..scoring.affected_region import AffectedRegion
from ..scoring.cases import LinkCases, StatementCase, unjudged
from .disagreements import peer_cases, peer_links

_KEPT = 256
_Cases = TypeVar("_Cases")
_Case = TypeVar("_Case", Case, StatementCase)


def _place(case: Case) -> Fragment:
    return case.place


def _in_token_order(case: Case) -> tuple[Fragment, list[str | int]]:
    """Without a table, every place is the same."""
    return case.place, natural_order(next(iter(case.mention.tokens), ""))


def _outside(cases: tuple[_Case, ...], region: AffectedRegion) -> list[_Case]:
    gold, system = ({label.key for label in document.labels} for document in (region.before, region.system))
    return [c for c in cases if not ((c.gold and c.gold.key in gold) or (c.system and c.system.key in system))]


class CaseCache:
    """`owner` stands for one system's answer to one document."""

    def __init__(self, task: Task) -> None:
        self._task, self._are_peers = task, bool(task.options.peers)
        self._kept: dict[Hashable, tuple[Document, Any]] = {}

    def _cached(
        self, key: Hashable, gold: Document, make: Callable[[tuple[Document, _Cases] | None], _Cases]
    ) -> _Cases:
        old = self._kept.pop(key, None)
        self._kept[key] = entry = old if old and old[0] is gold else (gold, make(old))
        if len(self._kept) > _KEPT:
            self._kept.pop(next(iter(self._kept)))
        return entry[1]

    def of_mentions(
        self, owner: Hashable, gold: Document, system: Document | None, matching: str, is_judged: bool
    ) -> tuple[Case, ...]:
        """In text order."""

        def make(old: tuple[Document, tuple[Case, ...]] | None) -> tuple[Case, ...]:
            if old and is_judged and not self._are_peers and (region := self._task.region(old[0], gold, system)):
                cases = _outside(old[1], region)
                for case in self._task.region_cases(region, matching):
                    insort(cases, case, key=_place)
                return tuple(cases)
            cases = self._task.cases(gold, system, matching) if is_judged else unjudged(gold)
            if system and self._are_peers:
                cases = peer_cases(self._task, gold, system, cases)
            return tuple(sorted(cases, key=_in_token_order if gold.in_tokens else _place))

        return self._cached((Case, owner, matching), gold, make)

    def near(
        self, owner: Hashable, gold: Document, system: Document | None, matching: str, span: Span
    ) -> tuple[Case, ...]:
        """At least those that touch the span. Their categories may be incomplete."""
        if span and not self._are_peers and (region := self._task.region_at(gold, system, span)):
            return tuple(sorted(self._task.region_cases(region, matching), key=_place))
        return self.of_mentions(owner, gold, system, matching, True)

    def of_links(self, owner: Hashable, gold: Document, system: Document | None, matching: str) -> LinkCases:
        def make(_: object) -> LinkCases:
            cases = self._task.link_cases(gold, system, matching)
            has_links = system and self._are_peers and (gold.links or system.links)
            return peer_links(self._task, gold, system, cases) if system and has_links else cases

        return self._cached((LinkCases, owner, matching), gold, make)

    def of_statements(
        self, owner: Hashable, gold: Document, system: Document | None, matching: str, is_judged: bool
    ) -> tuple[StatementCase, ...]:
        """In the gold's order, and then in the system's."""

        def make(old: tuple[Document, tuple[StatementCase, ...]] | None) -> tuple[StatementCase, ...]:
            if not is_judged:
                return tuple(StatementCase(statement, None, Verdict.UNJUDGED) for statement in gold.statements)
            if old and (region := self._task.region(old[0], gold, system)):
                cases = _outside(old[1], region) + self._task.statement_cases(region.after, region.system, matching)
            else:
                cases = self._task.statement_cases(gold, system, matching)
            places = {statement.key: place for place, statement in enumerate(gold.statements)}
            return tuple(sorted(cases, key=lambda c: places[c.gold.key] if c.gold else len(places) + c.statement.key))

        return self._cached((StatementCase, owner, matching), gold, make)
