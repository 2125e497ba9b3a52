"""One figure of one run, as every table shows it."""

from msgspec import Struct

from ..project.case_query import CaseQuery
from ..scoring import Column
from .standings import Standing


def written(value: float, column: Column) -> str:
    return f"{value * 100:.2f}" if column.is_ratio else f"{value:,}"


class Cell(Struct, frozen=True):
    standing: Standing
    column: Column
    is_change: bool = False
    """It shows how the edits have moved the figure."""

    @property
    def value(self) -> float | None:
        """Ratios run from 0 to 1."""
        totals = self.standing.totals
        value = totals.figure(self.column.key)
        if value is None or not self.is_change:
            return value
        return value - (self.standing.totals_before.figure(self.column.key) or 0)

    @property
    def mark(self) -> str:
        """ "~" if the figure may differ from the official one, "*" if an oddity of the official scorer bears on it."""
        scores, key = self.standing.totals.scores_with(self.column.key), self.column.key
        return "" if self.is_change else "~" if key in scores.approximate else "*" if key in scores.notes else ""

    @property
    def text(self) -> str:
        value = self.value
        if value is None or (self.is_change and not value):
            return "–"
        return f"{value * 100:+.2f}".replace("-", "−") if self.is_change else self.mark + written(value, self.column)

    @property
    def remark(self) -> str:
        """Why the figure is missing or has a mark."""
        scores, key = self.standing.totals.scores_with(self.column.key), self.column.key
        caveat = scores.reason(key) or scores.approximate.get(key, "")
        return f"{caveat[:1].upper()}{caveat[1:]}." if caveat else scores.notes.get(key, "")

    @property
    def is_best(self) -> bool:
        is_ranked = not self.is_change and self.standing.rank is not None
        return is_ranked and (best := self.standing.best(self.column)) is not None and best == self.value

    @property
    def counts(self) -> list[tuple[int, str]]:
        """The numbers of cases behind the figure, each with its title."""
        if self.value is None or self.column.unit.is_group:
            return []
        total = self.standing.totals.total
        return [(sum(total[key] for key in term.keys), term.title) for term in self.column.terms]

    @property
    def query(self) -> CaseQuery:
        return CaseQuery.of_column(self.column, self.standing.totals.documents)


class SummaryCell(Cell, frozen=True, kw_only=True):
    """A system's mean over the test sets, or its rank by that mean. It has no cases of its own."""

    figure: float | None
    why_unranked: str = ""

    @property
    def value(self) -> float | None:
        return self.figure

    @property
    def mark(self) -> str:
        return ""

    @property
    def remark(self) -> str:
        return self.why_unranked

    @property
    def is_best(self) -> bool:
        return False

    @property
    def counts(self) -> list[tuple[int, str]]:
        return []
