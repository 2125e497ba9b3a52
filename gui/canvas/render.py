"""Pictures of a document, with or without a screen."""

from pathlib import Path

from msgspec.structs import replace

from ...core.model import Fragment, InputError
from ...core.project import Project
from ...core.text.wording import quote
from ..state.selection import Selection
from ..widgets import theme
from ..widgets.application import application
from .document_layout import DocumentLayout
from .emphasis import Emphasis
from .figure import Figure, check_suffix
from .options import ViewOptions
from .pens import Pens


def render(project: Project, target: Path, *, doc: str | None, view: str, dark: bool = False, width: int = 900) -> None:
    """One document, by its id or title, with the first system or the first two side by side."""
    if project.task.adapter:
        message = f"it holds {project.noun}s and no text to draw; `goldsmith report` lists their errors"
        raise InputError("wrong-kind", message, project.gold.path)
    application()
    index = _index_of(project, doc)
    selection = Selection(project)
    selection.select(index)
    if len(project.runs) > 1:
        selection.set_runs(*project.runs[:2])
    pens = Pens(project, theme.DARK if dark else theme.LIGHT)
    export(DocumentLayout(selection, ViewOptions(labels=view == "labels"), pens, width), target)


def export(sheet: DocumentLayout, target: Path, part: Fragment | None = None, emphasis: Emphasis | None = None) -> None:
    """The current document as the sheet shows it, or only the lines that hold a part of it."""
    selection = sheet.selection
    check_suffix(target)
    if selection.document.text is None:
        message = f"the text of {quote(selection.document.label)} is not at hand; name the folder of the texts"
        raise InputError("missing-text", message, selection.project.gold.path)
    single = DocumentLayout(
        selection, replace(sheet.options, continuous=False, suggestions=None), sheet.pens, sheet.width
    )
    Figure(single, selection.document_index, part, emphasis).save(target)


def _index_of(project: Project, name: str | None) -> int:
    documents = project.gold.documents
    for names in ([document.id for document in documents], [document.title for document in documents]):
        if name in names:
            return names.index(name)
    if name is None and documents:
        return 0
    first = f"; the first is {quote(documents[0].id)}" if documents else ""
    raise InputError("unknown-document", f"there is no document {quote(name or '')}{first}", project.gold.path)
