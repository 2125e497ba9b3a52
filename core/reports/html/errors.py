"""A run's errors in context, by kind. Of too many, a sample that is spread over the documents."""

from collections import defaultdict

from msgspec import Struct

from ...model import Document
from ...project import Project
from ...scoring import Verdict
from ...scoring.cases import AnyCase, StatementCase
from ...text.wording import quote
from ..case_rows import CONTEXT, case_row
from ..standings import Standing

_TITLES = {
    Verdict.WRONG: "Wrong label",
    Verdict.MISSED: "Missed",
    Verdict.SPURIOUS: "Spurious",
    Verdict.PARTIAL: "Partial",
}
_LONGEST_CELL = 300


class Errors(Struct, frozen=True):
    title: str
    count: int
    rows: list[list[str]]


def errors_of(standing: Standing, matching: str, most: int) -> list[Errors]:
    project, run, documents = standing.project, standing.run, standing.totals.documents
    found: dict[str, list[tuple[int, AnyCase]]] = defaultdict(list)
    titles = _TITLES
    if adapter := project.task.adapter:
        titles = {verdict: adapter.verdicts[verdict].capitalize() for verdict in titles if verdict in adapter.verdicts}
    for index in range(len(project.gold.documents)):
        if (documents is None or index in documents) and run.errors(index, matching):
            for case in project.any_cases(run, index, matching):
                if case.verdict.is_error:
                    found[titles[case.verdict]].append((index, case))
    shares = shared_out(most, {title: len(cases) for title, cases in found.items()})
    result = []
    for title in (title for title in titles.values() if title in found):
        cases, share = found[title], shares[title]
        sample = (cases[place * len(cases) // share] for place in range(share))
        rows = [_row(project, project.gold.documents[index], case) for index, case in sample]
        result.append(Errors(title, len(cases), rows))
    return result


def shared_out(room: int, needs: dict[str, int]) -> dict[str, int]:
    """Equal shares; what one does not need goes to the others."""
    shares: dict[str, int] = {}
    for name in sorted(needs, key=needs.__getitem__):
        shares[name] = min(needs[name], max(1, room // (len(needs) - len(shares))))
        room -= shares[name]
    return shares


def _row(project: Project, document: Document, case: AnyCase) -> list[str]:
    cells = case_row(project, document, case)
    name, before, mention, after, *rest = (c if len(c) <= _LONGEST_CELL else f"{c[:_LONGEST_CELL]}…" for c in cells)
    if isinstance(case, StatementCase):
        return [name, f"{before} ", mention, f" {after}", *rest]
    if case.gold and case.system and case.system.span != case.gold.span:
        rest[1] = f"{rest[1]} {quote(document.text_of(case.system), 120)}"
    # Here the three parts run on as one line, so the spaces beside the mention matter.
    (start, end), text = case.place, document.text or ""
    if start > CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if len(text) - end > CONTEXT:
        after = after.rsplit(" ", 1)[0] + "…"
    before += " " * text[start - 1 : start].isspace()
    after = " " * text[end : end + 1].isspace() + after
    return [name, before, mention, after, *rest]
