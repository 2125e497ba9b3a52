"""What the two ontologies say of the selected mapping's entities. They are read in the background."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from ....core.formats.ontologies import Ontologies, load_ontologies
from ....core.project import ProjectEvent
from ....core.tasks.alignment import ONTOLOGIES
from ....core.tasks.alignment.adapter import MappingAdapter
from ...commands.registry import CommandRegistry
from ...state.jobs import Job
from ...state.selection import Selection
from ...widgets import ElidedLabel, action_button, theme

_LINES = 5
_NO_FOLDER = "No ontologies are loaded, so entities have no definitions, synonyms or parents here."


def described(ontologies: Ontologies, iri: str, name: str) -> str:
    """As HTML."""
    term, muted = ontologies.term(iri), theme.current().muted
    kind = term.kind or ("not in the ontologies" if ontologies.terms and iri not in ontologies.terms else "")
    lists = {"Below": map(ontologies.label, term.parents), "Also called": term.synonyms}
    named = ((title, ", ".join(names)) for title, names in lists.items())
    lines = [
        f'<b>{escape(name)}</b> <span style="color: {muted}">{kind}</span>',
        *(f'<span style="color: {muted}">{title}</span> {escape(names)}' for title, names in named if names),
        *map(escape, term.definitions),
        f'<span style="color: {muted}">{escape(iri)}</span>',
    ]
    return "<br>".join(lines)


class ContextPane(QFrame):
    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self.setProperty("role", "below")
        assert isinstance(selection.project.adapter, MappingAdapter)
        self._selection, self._project, self._adapter = selection, selection.project, selection.project.adapter
        self.sides = [_side(title) for title in ("Entity 1", "Entity 2")]
        self.state = ElidedLabel("The ontologies")
        self.choose_button = action_button("Choose their folder…", actions["change_files"], "link")
        self.is_loading = False
        self._lay_out()
        self._selection.focus_changed.connect(self._show_entities)
        self._selection.project_changed.connect(self._show_entities)
        self._show_entities()
        self._load()

    def sizeHint(self) -> QSize:
        return QSize(0, _LINES * self.fontMetrics().lineSpacing() + 12)

    def _lay_out(self) -> None:
        cards, self._state_row = QHBoxLayout(), QWidget()
        for side in self.sides:
            cards.addWidget(side, 1)
        row = QHBoxLayout(self._state_row)
        row.setContentsMargins(6, 0, 0, 0)
        row.addWidget(self.state, 1)
        row.addWidget(self.choose_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        column.addLayout(cards, 1)
        column.addWidget(self._state_row)

    def _load(self) -> None:
        project = self._project
        if (folder := project.task.options[ONTOLOGIES]) is None:
            self._say(_NO_FOLDER)
            return
        documents = project.gold.documents
        if not any(document.statements for document in documents):
            documents = [answer for run in project.runs for answer in run.predictions if answer]
        self.is_loading = True
        self._say("Reading the ontologies…")
        job = Job(lambda job: load_ontologies(folder, documents, job.report), self)
        job.progressed.connect(lambda doing, share: self._say(f"{doing}… {share:.0%}"))
        job.succeeded.connect(self._adopt)
        job.failed.connect(lambda error: self._adopt(Ontologies(), f"The ontologies were not read: {error}"))
        job.start()

    def _adopt(self, ontologies: Ontologies, failure: str = "") -> None:
        self.is_loading, self._adapter.ontologies = False, ontologies
        self._say(failure or " ".join(f"{problem}." for problem in ontologies.problems), is_warning=True)
        self._project.notify(ProjectEvent(ProjectEvent.Kind.NAMES_CHANGED))

    def _say(self, text: str, is_warning: bool = False) -> None:
        self.state.set_text(text, is_warning)
        self.choose_button.setHidden(self.is_loading)
        self._state_row.setHidden(not text)

    def _show_entities(self) -> None:
        if (case := self._selection.statement_case) is None:
            self.sides[0].setPlainText("Select a mapping to see its two entities here.")
            self.sides[1].clear()
            return
        mapping, names = case.statement, self._adapter.words(case.statement)[::2]
        for side, iri, name in zip(self.sides, (mapping.subject, mapping.object), names, strict=True):
            side.setHtml(described(self._adapter.ontologies, iri, name))


def _side(title: str) -> QTextBrowser:
    side = QTextBrowser(openLinks=False)
    side.setAccessibleName(title)
    side.setFrameShape(QFrame.Shape.NoFrame)
    side.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    side.setMinimumHeight(side.fontMetrics().lineSpacing() + 8)
    return side
