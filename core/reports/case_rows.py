"""A case as a row of words, for the Cases panel and for tables of it."""

from ..model import Document, Mention
from ..model.spans import extent
from ..project import Project
from ..scoring import Case
from ..scoring.cases import AnyCase, StatementCase

HEADER = ("Document", "Before", "Mention", "After", "Gold", "System", "Verdict")
CONTEXT = 60
_MOST_MEMBERS = 6


def case_header(project: Project) -> tuple[str, ...]:
    adapter = project.task.adapter
    return (HEADER[0], *(part.title for part in adapter.parts), *HEADER[4:]) if adapter else HEADER


def case_row(project: Project, document: Document, case: AnyCase) -> list[str]:
    if isinstance(case, StatementCase):
        return [document.label, *project.adapter.words(case.statement), *_sides(project, case), case.explanation]
    (start, end), text = extent(case.span), document.text or ""
    before, after = text[max(0, start - CONTEXT) : max(0, start)], text[end : end + CONTEXT]
    if case.members is None:
        gold, system = (project.label_of(mention) if mention else "" for mention in (case.gold, case.system))
    else:
        gold, system = (_group(document, case, members) for members in case.members)
    verdict = " · ".join(filter(None, (case.explanation, *project.task.categories(case))))
    cells = (document.label, before, document.text_of(case.mention), after, gold, system, verdict)
    return [" ".join(cell.split()) for cell in cells]


def _sides(project: Project, case: StatementCase) -> list[str]:
    """Where the two differ, what each says there."""
    gold, system, difference = case.gold, case.system, project.adapter.difference
    if gold and system and (said := difference(gold, system)):
        return [difference(system, gold), said]
    return ["has it" if statement else "" for statement in (gold, system)]


def _group(document: Document, case: Case, members: tuple[Mention, ...]) -> str:
    words = [document.text_of(member) for member in members[:_MOST_MEMBERS]]
    if case.link and words:
        return f"{case.link.type}: {' → '.join(words)}"
    return ", ".join(words) + (f" and {len(members) - _MOST_MEMBERS:,} more" if len(members) > _MOST_MEMBERS else "")
