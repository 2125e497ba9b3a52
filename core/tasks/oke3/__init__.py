"""OKE task 3: the quads of web pages, by the challenge's written rules."""

from collections.abc import Hashable, Sequence

from ...formats.base import Capabilities
from ...model import Corpus, Document, Statement
from ...scoring.cases import Case, StatementCase, Tally
from ...scoring.columns import Column
from ...scoring.metrics import Count, Ratios
from ...scoring.task import Pairing, Scores, Task
from . import figures, pairing
from .adapter import QuadAdapter
from .comparison import PAGES, QUADS, cases_of, dataset_key, normal

_MATCHINGS = {QUADS: "Quads"}


class Quads(Task):
    name = "oke3"
    title = "Quads of web pages (OKE task 3)"
    label_field = "type"
    matchings = _MATCHINGS
    adapter = QuadAdapter()

    @classmethod
    def fits(cls, held: Capabilities) -> bool:
        return held.statements == "quads"

    def pair(self, gold: Corpus, system: Corpus) -> Pairing:
        return pairing.pair(gold, system)

    def cases(self, gold: Document, system: Document | None, matching: str) -> list[Case]:
        return []

    def statement_cases(self, gold: Document, system: Document | None, matching: str) -> list[StatementCase]:
        return cases_of(gold, system)

    def tally(self, gold: Document, system: Document | None) -> Tally:
        counts = (key for case in cases_of(gold, system) for key in case.counts)
        return Tally((dataset_key(gold.source.dataset, PAGES), *counts))

    def groups_of(self, statement: Statement) -> Sequence[Hashable]:
        """A group for each of the two kinds of near miss."""
        subject = normal(statement.subject)
        return (subject, normal(statement.predicate)), (subject, None, normal(statement.object))

    def ratios(self, group: str, count: Count, keys: Tally) -> Ratios:
        return figures.ratios_of(group, count, keys)

    def scores(self, total: Tally) -> Scores:
        return figures.scores_of(total)

    def column_sets(self, matching: str, total: Tally) -> dict[str, list[Column]]:
        return figures.column_sets(total)

    def ranking_key(self, matching: str) -> str:
        return f"{QUADS}.macro.f1"


TASKS = (Quads,)
