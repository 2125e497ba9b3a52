"""What the user is looking at. Panels talk to this and to the project, not to each other."""

from operator import attrgetter

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from ...core.model import Document, Fragment, Link, Mention, Statement
from ...core.model.clusters import is_cluster_link
from ...core.model.entity_links import drawn_links
from ...core.project import Project, ProjectEvent, Run
from ...core.project.case_query import CaseQuery, group_cases
from ...core.scoring import Case
from ...core.scoring.cases import AnyCase, LinkCases, StatementCase
from ...core.scoring.columns import Unit
from .case_filter import CaseFilter, Show
from .workspace import Workspace

__all__ = ["Focus", "Selection", "Show"]


class Focus(Struct, frozen=True):
    """The one thing that is selected, in the current document. Keys survive edits, which cases do not."""

    gold: int | None = None
    """The key of a gold mention or statement."""
    answer: tuple[Run, int] | None = None
    """A system and the key of its mention or statement, if nothing in the gold goes with it."""
    link: int | None = None
    """The key of a gold link."""
    text: Fragment | None = None
    """A range of the text."""


class Selection(QObject):
    """The document, the focus, the systems and the filter that all panels show."""

    project_changed = Signal(ProjectEvent)
    """The project's notices, sent on after the selection has been brought up to date."""
    view_changed = Signal()
    """The system, its rival, the matching or the filter."""
    document_changed = Signal()
    documents_changed = Signal()
    """Documents have come or gone. Before any other signal, so that all that is kept by their indices is dropped."""
    focus_changed = Signal()
    workspace_changed = Signal()
    reveal_requested = Signal()
    """The focus, or else the top of the document, should be scrolled into view."""

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.run: Run | None = project.runs[0] if project.runs else None
        self.compared_run: Run | None = None
        self.is_blind = False
        self.is_loading = bool(project.waiting)
        """More systems are being read, so work on all of them would soon be in vain."""
        self.workspace = Workspace.COMPARE
        self.matching = project.first_matching
        self.show = Show.ALL
        self.query: CaseQuery | None = None
        """The cell or mark whose cases stand out."""
        self._is_show_borrowed = False
        self.document_index = 0
        self.focus = Focus()
        self.extra_text: Fragment | None = None
        """A range of the current document that was selected with Ctrl held, while the focus stayed on a mention."""
        self.last_place: Fragment | None = None
        """Where the focus last was in this document, so that stepping goes on from a mention that was deleted."""
        self.group: Case | None = None
        """The current system's link or cluster that the user was led to. The focus is on a part of it."""
        self._found: tuple[object, int, Case | None] = None, 0, None
        self._looked_up: tuple[object, Focus, StatementCase | None] = None, Focus(), None
        """Every command asks for the selected case, and a document may have thousands."""
        project.subscribe(self._on_project_changed)

    def close(self) -> None:
        self.project.unsubscribe(self._on_project_changed)

    @property
    def runs(self) -> list[Run]:
        """The runs that the user may see."""
        return [] if self.is_blind else self.project.runs

    def set_workspace(self, workspace: Workspace) -> None:
        if workspace is not self.workspace:
            self.workspace = workspace
            self.workspace_changed.emit()

    def set_loading(self, is_loading: bool) -> None:
        self.is_loading = is_loading
        self.view_changed.emit()

    def set_blind(self, is_blind: bool) -> None:
        if is_blind != self.is_blind:
            self.is_blind = is_blind
            self.focus = Focus() if self.focus.answer else self.focus
            self._take_query(None)
            self.show = Show.ALL
            self.set_runs(next(iter(self.runs), None), None)

    @property
    def document(self) -> Document:
        return self.project.gold.documents[self.document_index]

    @property
    def mention(self) -> Mention | None:
        return None if self.focus.gold is None else self.document.mention(self.focus.gold)

    @property
    def link(self) -> Link | None:
        links = () if self.focus.link is None else drawn_links(self.document)
        return next((each for each in links if each.key == self.focus.link), None)

    @property
    def case(self) -> Case | None:
        if self.focus.answer:
            return self._case_of_answer(*self.focus.answer, self.document_index)
        if (key := self.focus.gold) is None:
            return None
        cases = self.cases(self.run, self.document_index)
        if self._found[0] is not cases or self._found[1] != key:
            self._found = cases, key, next((case for case in cases if case.gold and case.gold.key == key), None)
        return self._found[2]

    @property
    def statement(self) -> Statement | None:
        return None if self.focus.gold is None else self.document.statement(self.focus.gold)

    @property
    def statement_case(self) -> StatementCase | None:
        if self.focus == Focus() or not self.project.task.adapter:
            return None
        run, key = self.focus.answer or (self.run, self.focus.gold)
        cases = self.project.statement_cases(run, self.document_index, self.matching)
        if self._looked_up[0] is not cases or self._looked_up[1] != self.focus:
            side = attrgetter("system" if self.focus.answer else "gold")
            self._looked_up = cases, self.focus, next((c for c in cases if side(c) and side(c).key == key), None)
        return self._looked_up[2]

    @property
    def any_case(self) -> AnyCase | None:
        return self.case or self.statement_case

    @property
    def link_cases(self) -> LinkCases:
        return self.project.link_cases(self.run, self.document_index, self.matching)

    @property
    def pointed_group(self) -> Case | None:
        """The link or cluster that the user was led to, or else the case of the selected link."""
        if self.group or not (link := self.link):
            return self.group
        judged = self.link_cases
        links, clusters = (group_cases(judged, self.document, None, unit) for unit in (Unit.LINK, Unit.CLUSTER))
        fitting = [case for case in links if case.link == link]
        if is_cluster_link(link):
            fitting += [c for c in clusters if c.members and any(m.key in link.members for m in c.members[0])]
        return next(iter(fitting), None)

    def _case_of_answer(self, run: Run | None, key: int, index: int) -> Case | None:
        return next((case for case in self.cases(run, index) if case.system and case.system.key == key), None)

    def cases(self, run: Run | None, index: int) -> tuple[Case, ...]:
        return self.project.cases(run, index, self.matching)

    def filter(self, run: Run | None) -> CaseFilter:
        other = self.compared_run if run is self.run else self.run
        return CaseFilter(self.project, self.matching, self.show, self.query, run, other)

    @property
    def sides(self) -> list[Run | None]:
        """Whose cases are listed and stepped through. A chosen cell is one system's."""
        return [self.run, self.compared_run] if self.show is Show.DIFFERENCES and not self.query else [self.run]

    def listed(self, index: int) -> list[tuple[AnyCase, Run | None]]:
        """A gold label is listed once, whichever sides it stands out on."""
        found = {}
        for run in self.sides:
            for case in self.filter(run).listed(index):
                is_shared = case.gold and len(self.sides) > 1
                found.setdefault(case.gold.key if case.gold and is_shared else (run, len(found)), (case, run))
        rows = list(found.values())
        return sorted(rows, key=lambda row: getattr(row[0], "place", ())) if len(self.sides) > 1 else rows

    def set_runs(self, run: Run | None, compared_run: Run | None) -> None:
        self.group = None
        self.run, self.compared_run = run, compared_run if run is not None and compared_run is not run else None
        if self.compared_run is None and self.show is Show.DIFFERENCES:
            self.show = Show.ALL
        self.view_changed.emit()

    def choose_run(self, run: Run) -> None:
        """Choosing the rival makes the two change sides."""
        self.set_runs(run, self.run if run is self.compared_run else self.compared_run)

    def set_matching(self, matching: str) -> None:
        if matching != self.matching:
            self.matching, self.group = matching, None
            self._take_query(None)
            self._validate_focus()
            self.view_changed.emit()

    def set_show(self, show: Show) -> None:
        self.show, self._is_show_borrowed = show, False
        self.view_changed.emit()

    def set_query(self, query: CaseQuery | None, run: Run | None = None) -> None:
        """With its matching, and for the given system if there is one."""
        self._take_query(query)
        self.matching = query.matching if query else self.matching
        if run:
            self.choose_run(run)
        else:
            self.view_changed.emit()
        self._validate_focus()

    def _take_query(self, query: CaseQuery | None) -> None:
        """A cell that counts errors shows as many cases as it says, so it leaves out the avoided ones."""
        column = query and query.column
        counts_errors = bool(column and column.lower_is_better and not all(term.is_error for term in column.terms))
        self.query, own_show = query, Show.ALL if self._is_show_borrowed else self.show
        self._is_show_borrowed = counts_errors and own_show is Show.ALL
        self.show = Show.ERRORS if self._is_show_borrowed else own_show

    def select(self, index: int, focus: Focus | None = None, reveal: bool = False, group: Case | None = None) -> None:
        moved, self.document_index, self.group = index != self.document_index, index, group
        self.focus, self.extra_text = focus or Focus(), None
        if self.focus.answer and (paired := self.statement_case) and paired.gold:
            self.focus = Focus(paired.gold.key)
        case = self.case
        self.last_place = case.place if case else self.focus.text or (None if moved else self.last_place)
        if moved:
            self.document_changed.emit()
        self.focus_changed.emit()
        if reveal:
            self.reveal_requested.emit()

    def select_case(self, index: int, case: AnyCase, run: Run | None, reveal: bool = False) -> None:
        key = case.statement.key if isinstance(case, StatementCase) else case.mention.key
        self.select(index, Focus(answer=(run, key)) if case.gold is None and run else Focus(key), reveal)

    def go_to_case(self, index: int, case: AnyCase, run: Run | None = None) -> None:
        """The current system's unless another is given. It may be about a link or a cluster."""
        if isinstance(case, StatementCase) or case.members is None:
            self.select_case(index, case, run or self.run, reveal=True)
        elif case.link and case.gold:
            self.select(index, Focus(link=case.link.key), True, case)
        else:
            start = case if case.gold else self._case_of_answer(self.run, case.mention.key, index) or case
            focus = (
                Focus(answer=(self.run, case.mention.key)) if self.run and not start.gold else Focus(start.mention.key)
            )
            self.select(index, focus, True, case)

    def reveal_answer(self, index: int, key: int) -> None:
        """Goes to a mention of the current system."""
        if case := self._case_of_answer(self.run, key, index):
            self.select_case(index, case, self.run, reveal=True)

    def select_extra_text(self, fragment: Fragment | None) -> None:
        self.extra_text = fragment
        self.focus_changed.emit()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        runs = self.runs
        if event.kind is ProjectEvent.Kind.EDITED:
            self.group = None
        if event.edit and event.edit.changes_text:
            self.extra_text = self.last_place = None
            self.focus = Focus() if event.regroups or self.focus.text or self.focus.answer else self.focus
        if event.regroups:
            self.document_index = min(self.document_index, len(self.project.gold.documents) - 1)
            for signal in (self.documents_changed, self.view_changed, self.document_changed):
                signal.emit()
        if event.kind is ProjectEvent.Kind.RUNS_CHANGED:
            by_path = {run.path: run for run in runs}
            run = (self.run and by_path.get(self.run.path)) or next(iter(runs), None)
            if self.focus.answer and self.focus.answer[0] not in runs:
                self.focus = Focus()
            if run is None:
                self._take_query(None)
            self.set_runs(run, self.compared_run and by_path.get(self.compared_run.path))
        self._validate_focus()
        self.project_changed.emit(event)

    def _validate_focus(self) -> None:
        """Drops a focus that is gone, and moves one on a system's mention to the gold that now goes with it."""
        if self.focus.answer and (case := self.any_case) and case.gold:
            self.focus = Focus(case.gold.key)
        elif self.focus.gold is not None and not (self.mention or self.statement):
            self.focus = Focus()
        if self.focus.link is not None and not self.link:
            self.focus = Focus()
