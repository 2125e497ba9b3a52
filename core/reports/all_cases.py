"""The table of all systems as data: for `goldsmith cases`, `cases()` and the window's exports."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ..comparison.table import CaseRow, CaseTable, Outcome, cases_by_row
from ..model import Mention, Statement
from ..model.spans import describe
from ..project import Project
from ..scoring.cases import AnyCase
from ..text.wording import quote


def label_text(project: Project, item: Mention | Statement) -> str:
    return project.label_of(item) if isinstance(item, Mention) else " ".join(project.adapter.words(item))


def _with_cases(table: CaseTable, rows: Sequence[CaseRow]) -> Iterator[tuple[CaseRow, Sequence[AnyCase | None]]]:
    """In the order of the documents, so that each is judged once."""
    for _, group in groupby(sorted(rows, key=lambda row: row.index), lambda row: row.index):
        own = list(group)
        columns = [cases_by_row(table.project, run, own, table.matching) for run in table.runs]
        yield from zip(own, zip(*columns, strict=True), strict=True)


def as_data(table: CaseTable) -> dict[str, Any]:
    project = table.project
    cases = [
        {
            "doc": project.gold.documents[row.index].id,
            "span": [list(each) for each in row.item.span] if isinstance(row.item, Mention) else [],
            "text": row.words,
            "gold": label_text(project, row.item) if row.is_gold else None,
            "right": row.right * row.is_gold,
            "answers": [label_text(project, case.system) if case and case.system else None for case in own],
            "outcomes": [Outcome(cell).title for cell in row.cells],
        }
        for row, own in _with_cases(table, table.rows())
    ]
    return {"systems": [run.name for run in table.runs], "cases": cases}


def as_rows(table: CaseTable, rows: Sequence[CaseRow]) -> tuple[list[str], list[list[object]]]:
    """A header, and the rows in their order with each run's outcome and answer."""
    project, found = table.project, dict[int, list[object]]()
    for row, own in _with_cases(table, rows):
        document = project.gold.documents[row.index]
        span = describe(row.item.span) if isinstance(row.item, Mention) else ""
        cells = (answer_text(project, row, case, Outcome(cell)) for case, cell in zip(own, row.cells, strict=True))
        found[id(row)] = [document.id, span, row.words, label_text(project, row.item) * row.is_gold, row.right, *cells]
    return ["Document", "Span", "Text", "Gold", "Right", *(run.name for run in table.runs)], [
        found[id(row)] for row in rows
    ]


def answer_text(project: Project, row: CaseRow, case: AnyCase | None, outcome: Outcome) -> str:
    if case is None or case.system is None or outcome is Outcome.RIGHT:
        return outcome.title * (outcome is not Outcome.NOTHING)
    words = project.gold.documents[row.index].text_of(case.system) if isinstance(case.system, Mention) else row.words
    return f"{outcome.title}: {label_text(project, case.system)}" + f" {quote(words)}" * (words != row.words)
