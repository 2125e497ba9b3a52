"""A document's statements as rows: the gold's, then those that only the shown systems have."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec import Struct

from ..model import Statement
from ..scoring.cases import StatementCase
from .project import Project
from .run import Run


class Row(Struct, gc=False):
    statement: Statement
    run: Run | None
    """Whose statement it is; None for the gold's."""
    cases: list[StatementCase | None]
    """For each shown system. None where neither it nor the gold has the statement."""


def rows_of(project: Project, runs: Sequence[Run | None], index: int, matching: str) -> list[Row]:
    rows: dict[Hashable, Row] = {}
    for place, run in enumerate(runs):
        for case in project.statement_cases(run, index, matching):
            key = case.gold.key if case.gold else (project.adapter.identity(case.statement),)
            if key in rows and rows[key].cases[place]:
                key = (place, case.statement.key)  # A repeat.
            if key not in rows:
                rows[key] = Row(case.statement, None if case.gold else run, [None] * len(runs))
            rows[key].cases[place] = case
    return list(rows.values())


class Vote(Struct, frozen=True):
    run: Run
    same: Statement | None
    others: Sequence[Statement]
    """What it says on the topic besides."""


class Votes:
    """What every system says of a statement. Their answers never change, so no edit makes this outdated."""

    def __init__(self, project: Project, index: int) -> None:
        self.index, self._project = index, project
        self._topics: dict[Run, dict[Hashable, dict[Hashable, Statement]]] = {}

    @property
    def voters(self) -> list[Run]:
        return [run for run in self._project.runs if run.predictions[self.index]]

    def on(self, statement: Statement) -> list[Vote]:
        adapter, votes = self._project.adapter, []
        topic, identity = adapter.topic(statement), adapter.identity(statement)
        for run in self.voters:
            said = self._said_by(run).get(topic, {})
            votes.append(Vote(run, said.get(identity), [each for key, each in said.items() if key != identity]))
        return votes

    def _said_by(self, run: Run) -> dict[Hashable, dict[Hashable, Statement]]:
        if run not in self._topics:
            adapter, answer = self._project.adapter, run.predictions[self.index]
            self._topics[run] = topics = defaultdict(dict)
            for statement in answer.statements if answer else ():
                topics[adapter.topic(statement)].setdefault(adapter.identity(statement), statement)
        return self._topics[run]
