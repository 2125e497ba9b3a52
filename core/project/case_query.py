"""Picking out the cases behind a cell of the table or a mark of a plot."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from ..model import Document, Mention
from ..model.entity_links import drawn_links
from ..model.items import LinkKind
from ..scoring import Case, Column, Tally, Verdict
from ..scoring.cases import AnyCase, LinkCases
from ..scoring.columns import ARGUMENT, Unit, cluster_key, link_key


def _by_verdict(case: AnyCase) -> bool:
    return case.verdict.is_error


class CaseQuery(Struct, frozen=True, eq=False):
    """Picks out the cases behind a cell of the score table or a mark of a plot."""

    title: str
    matching: str
    holds: Callable[[Any], bool]
    """Given a Case, or a StatementCase where the gold holds statements."""
    is_error: Callable[[AnyCase], bool] = _by_verdict
    """Of a case that it holds. The others are avoided errors."""
    documents: frozenset[int] | None = None
    """None for all."""
    column: Column | None = None

    @classmethod
    def of_column(cls, column: Column, documents: frozenset[int] | None = None) -> "CaseQuery":
        keys = frozenset(key for term in column.terms for key in term.keys)
        errors = frozenset(key for term in column.terms if term.is_error for key in term.keys)
        return cls(
            column.name,
            column.matching,
            lambda case: not keys.isdisjoint(case.counts),
            lambda case: not errors.isdisjoint(case.counts),
            documents,
            column,
        )

    @property
    def unit(self) -> Unit:
        return self.column.unit if self.column else Unit.MENTION

    def may_hold(self, index: int, tally: Tally | None) -> bool:
        """Saves judging a document whose tally shows that it has none of the cases."""
        if self.documents is not None and index not in self.documents:
            return False
        if self.column is None or self.unit.is_group or tally is None:
            return True
        return any(tally[key] for term in self.column.terms for key in term.keys)


def group_cases(judged: LinkCases, gold: Document, system: Document | None, unit: Unit) -> tuple[Case, ...]:
    """Links or clusters as cases. Each stands at its first mention, and names the others as members."""
    if unit is Unit.CLUSTER:
        return tuple(
            Case(
                case.gold[0][0] if case.gold else None,
                case.system[0][0] if case.system else None,
                case.verdict,
                case.explanation,
                counts=(cluster_key(case.verdict.is_error),),
                members=(_flat(case.gold), _flat(case.system)),
            )
            for case in judged.clusters
        )
    return (*_link_cases(gold, judged.gold, True), *_link_cases(system or Document(""), judged.system, False))


def _flat(clusters: Iterable[Iterable[Mention]]) -> tuple[Mention, ...]:
    return tuple(mention for cluster in clusters for mention in cluster)


def _link_cases(document: Document, judged: dict[int, tuple[Verdict, str]], is_gold: bool) -> Iterator[Case]:
    mentions = {mention.key: mention for mention in document.mentions} if judged else {}
    for link in (link for link in drawn_links(document) if link.key in judged):
        verdict, explanation = judged[link.key]
        ends = tuple(mentions[key] for key in link.members if key in mentions)
        names = (ARGUMENT,) if link.kind is LinkKind.ARGUMENT else (link.type, "")
        if ends and (verdict.is_error or verdict is Verdict.CORRECT):
            yield Case(
                ends[0] if is_gold else None,
                None if is_gold else ends[0],
                verdict,
                explanation,
                counts=tuple(link_key(is_gold, name, verdict.is_error) for name in names),
                members=(ends, ()) if is_gold else ((), ends),
                link=link,
            )
