"""Which rows the panel lists, in what order, and what they say."""

from collections.abc import Callable
from typing import Any

from ....core.model import Statement
from ....core.project import Run
from ....core.project.statement_rows import Row, Votes, rows_of
from ....core.scoring import Verdict
from ....core.scoring.cases import StatementCase
from ...state.selection import Focus, Selection, Show
from ...widgets import theme

GOLD, SUBJECT, PREDICATE, OBJECT, SYSTEM, RIVAL, VOTES = range(7)


def focus_of(row: Row) -> Focus:
    return Focus(answer=(row.run, row.statement.key)) if row.run else Focus(row.statement.key)


def confidence_text(statement: Statement | None) -> str:
    return "" if statement is None or statement.confidence is None else f"{statement.confidence:.2f}"


class Listing:
    """The rows of a document's statements, which stepping also goes through."""

    def __init__(self, selection: Selection) -> None:
        self._selection, self._project, self._adapter = selection, selection.project, selection.project.adapter
        self._votes = Votes(self._project, selection.document_index)
        self.order: tuple[int, bool] = GOLD, False
        """The column, and whether it runs backwards."""
        self.rows: list[Row] = []
        """All of the current document, in order."""
        self.kept: set[int] = set()
        self._last_place: tuple[int, int] | None = None

    @property
    def votes(self) -> Votes:
        if self._votes.index != self._selection.document_index:
            self._votes = Votes(self._project, self._selection.document_index)
        return self._votes

    def refresh(self) -> None:
        self.rows = self._rows(self._selection.document_index)
        self.kept = self._kept(self.rows, self._selection.document_index)

    def focused(self) -> int | None:
        selection = self._selection
        if (case := selection.statement_case) is None:
            return None
        if case.gold:
            found = (place for place, row in enumerate(self.rows) if row.statement is case.gold)
        else:
            found = (place for place, row in enumerate(self.rows) if row.run and case in row.cases)
        if (place := next(found, None)) is not None:
            self._last_place = selection.document_index, place
        return place

    def position(self, step: int) -> float:
        """Between two rows once the one that the user was on is gone."""
        if (place := self.focused()) is not None:
            return place
        if self._last_place and self._last_place[0] == self._selection.document_index:
            return self._last_place[1] - 0.5
        return -1 if step > 0 else len(self.rows)

    def stops(self, index: int) -> list[int]:
        stops = set(map(id, self._selection.filter(self._selection.run).stops(index)))
        if self._selection.show is Show.DIFFERENCES:
            return sorted(self._kept(self._rows(index), index))
        return [place for place, row in enumerate(self._rows(index) if stops else ()) if id(row.cases[0]) in stops]

    def go(self, index: int, place: int) -> None:
        self._selection.select(index, focus_of(self._rows(index)[place]), reveal=True)

    def cells(self, row: Row) -> list[str]:
        verdicts = [self._verdict(case) for case in (*row.cases, None)[:2]]
        votes = f"{self._count(row.statement, self.votes)} of {len(self.votes.voters)}"
        return ["" if row.run else "●", *self._adapter.words(row.statement), *verdicts, votes]

    def _verdict(self, case: StatementCase | None) -> str:
        if case is None or case.verdict is Verdict.UNJUDGED:
            return ""
        said = self._adapter.verdict_word(case)
        return "  ".join(filter(None, (f"{theme.GLYPHS[case.verdict]} {said}", confidence_text(case.system))))

    def _count(self, statement: Statement, votes: Votes) -> int:
        return sum(vote.same is not None for vote in votes.on(statement))

    def _runs(self) -> list[Run | None]:
        return [self._selection.run, *filter(None, [self._selection.compared_run])]

    def _rows(self, index: int) -> list[Row]:
        rows, (column, is_reversed) = rows_of(self._project, self._runs(), index, self._selection.matching), self.order
        if column == GOLD:
            return rows[::-1] if is_reversed else rows
        return sorted(rows, key=self._sort_key(column, index), reverse=is_reversed)

    def _sort_key(self, column: int, index: int) -> Callable[[Row], Any]:
        if column == VOTES:
            votes = self.votes if index == self._selection.document_index else Votes(self._project, index)
            return lambda row: self._count(row.statement, votes)
        if column < SYSTEM:
            return lambda row: self._adapter.words(row.statement)[column - SUBJECT].casefold()
        return lambda row: self._verdict((*row.cases, None)[column - SYSTEM])

    def _kept(self, rows: list[Row], index: int) -> set[int]:
        """A chosen cell is one system's, so the other adds no rows then."""
        selection = self._selection
        runs = self._runs()[: 1 if selection.query else 2]
        cases = {id(case) for run in runs for case in selection.filter(run).listed(index)}
        return {place for place, row in enumerate(rows) if not cases.isdisjoint(map(id, row.cases))}
