"""A case as a row of words, for the Cases panel and for tables of it."""

from ..model import Document, Mention
from ..model.spans import extent
from ..project import Project
from ..scoring import Case

HEADER = ("Document", "Before", "Mention", "After", "Gold", "System", "Verdict")
CONTEXT = 60
_MOST_MEMBERS = 6


def case_row(project: Project, document: Document, case: Case) -> list[str]:
    (start, end), text = extent(case.span), document.text or ""
    before, after = text[max(0, start - CONTEXT) : max(0, start)], text[end : end + CONTEXT]
    if case.members is None:
        gold, system = (project.label_of(mention) if mention else "" for mention in (case.gold, case.system))
    else:
        gold, system = (_group(document, case, members) for members in case.members)
    verdict = " · ".join(filter(None, (case.explanation, *project.task.categories(case))))
    cells = (document.label, before, document.text_of(case.mention), after, gold, system, verdict)
    return [" ".join(cell.split()) for cell in cells]


def _group(document: Document, case: Case, members: tuple[Mention, ...]) -> str:
    words = [document.text_of(member) for member in members[:_MOST_MEMBERS]]
    if case.link and words:
        return f"{case.link.type}: {' → '.join(words)}"
    return ", ".join(words) + (f" and {len(members) - _MOST_MEMBERS:,} more" if len(members) > _MOST_MEMBERS else "")
