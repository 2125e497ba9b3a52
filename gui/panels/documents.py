"""The list of documents, each with its status and its number of errors, of mentions or of the chosen cell's cases."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from ...core.project import ProjectEvent
from ...core.project.progress import DocumentState, Status
from ...core.scoring import Verdict
from ...core.storage.gold_files import GoldFiles
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..state.case_list import CaseList
from ..state.selection import Selection
from ..state.workspace import Workspace
from ..widgets import RowButton, heading_row, label, link_button, narrow_box, theme, thin_bar
from ..widgets.painted_list import PaintedList, draw_left, draw_right

_BAR_WIDTH = 32
_GLYPHS = {Status.NEW: "○", Status.IN_PROGRESS: "◐", Status.DONE: "✓", Status.FLAGGED: "⚑"}
_FILTERS: dict[str, Callable[[DocumentState], bool]] = {
    "All documents": lambda _: True,
    "Not done": lambda state: state.status is not Status.DONE,
    **{status.capitalize(): partial(lambda wanted, state: state.status is wanted, status) for status in Status},
    "With a comment": lambda state: bool(state.comment),
}


class _Counts:
    """Errors, or with no system the gold's mentions. None for a document that the system does not answer."""

    def __init__(self, selection: Selection, cases: CaseList) -> None:
        self._selection, self._cases = selection, cases
        self.counts: list[int | None] = []
        self.largest = 1

    @property
    def unit(self) -> str:
        return "case" if self._selection.query else "error" if self._selection.run else self._selection.project.noun

    def other_differences(self, index: int) -> str:
        """What the count of errors leaves out."""
        if self.unit != "error":
            return ""
        judged = self._selection.filter(self._selection.run)
        if judged.links_differ(index):
            return "clusters or links differ"
        if not self.counts[index] and (title := judged.stricter_matching(index)):
            return f"some under “{title}”"
        return "other scored differences" if judged.attributes_differ(index) else ""

    def recount(self, indices: Sequence[int] = ()) -> None:
        """With no indices, all."""
        if not indices:
            self.counts = list(map(self._count, range(len(self._selection.project.gold.documents))))
        for index in indices:
            self.counts[index] = self._count(index)
        self.largest = max(filter(None, self.counts), default=1)

    def _count(self, index: int) -> int | None:
        selection = self._selection
        if selection.query:
            return len(self._cases.by_document.get(index, ()))
        if selection.run is None:
            return len(selection.project.gold.documents[index].labels)
        count = selection.filter(selection.run).errors(index)
        return count if count or selection.run.predictions[index] else None


class DocumentsPanel(QFrame):
    """In Annotate it also shows the progress, filters by status, and has the current document's comment."""

    def __init__(self, selection: Selection, actions: CommandRegistry, files: GoldFiles, cases: CaseList) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._selection, self._project, self._files = selection, selection.project, files
        self.model = _Counts(selection, cases)
        self.shown: Sequence[int] = ()
        """The documents that the filter keeps."""
        self._statuses: list[Status] = []
        self.list = PaintedList("Documents", lambda: len(self.shown), self._paint, self._describe)
        self._unit, self.progress, self._bar = label(role="muted"), label(role="muted"), thin_bar("Documents done")
        self.filter = narrow_box("Filter", "Which documents are listed")
        self.filter.addItems(list(_FILTERS))
        self._empty = label("No document is like that. Choose another filter.", "muted", wraps=True)
        self._fields = {name: RowButton("", actions.key_text(name)) for name in ("document_status", "comment_document")}
        self._why = link_button("Why", actions["why"])
        self._lay_out(actions)
        self._refresh()
        self.list.moved.connect(self._go_to)
        self.filter.currentIndexChanged.connect(self._arrange)
        selection.document_changed.connect(self._show_current)
        selection.view_changed.connect(self._refresh)
        selection.workspace_changed.connect(self._arrange)
        selection.project_changed.connect(self._follow_project)
        cases.changed.connect(lambda: selection.query and self._refresh())

    def _lay_out(self, actions: CommandRegistry) -> None:
        self._above, self._below = QWidget(), QWidget()
        above, below, layout = QVBoxLayout(self._above), QVBoxLayout(self._below), QVBoxLayout(self)
        row = QHBoxLayout()
        row.addWidget(self.filter, 1)
        row.addWidget(self.progress)
        above.addWidget(self._bar)
        above.addLayout(row)
        for name, field in self._fields.items():
            field.clicked.connect(actions[name].trigger)
            below.addWidget(field)
        for each in (above, below, layout):
            each.setContentsMargins(4, 0, 4, 2)
            each.setSpacing(4)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addLayout(heading_row("Documents", self._unit, self._why))
        for widget in (self._above, self._empty, self.list, self._below):
            layout.addWidget(widget, int(widget is self.list))

    @property
    def _is_annotating(self) -> bool:
        return self._selection.workspace is Workspace.ANNOTATE

    def _refresh(self) -> None:
        self.model.recount()
        self._unit.setText(f"{self.model.unit}s ")
        self._statuses = [self._project.progress.of(index).status for index in range(len(self.model.counts))]
        self._arrange()

    def _follow_project(self, event: ProjectEvent) -> None:
        if event.items and not event.regroups:
            self.model.recount(list(event.items))
            statuses = {index: self._project.progress.of(index).status for index in event.items}
            if event.kind is ProjectEvent.Kind.PROGRESS_CHANGED or any(
                self._statuses[n] != each for n, each in statuses.items()
            ):
                self._statuses = [statuses.get(index, each) for index, each in enumerate(self._statuses)]
                self._arrange()
        self.list.viewport().update()

    def _arrange(self) -> None:
        everything, progress = range(len(self._statuses)), self._project.progress
        keeps, done = _FILTERS[self.filter.currentText()], self._statuses.count(Status.DONE)
        is_filtered = self._is_annotating and self.filter.currentIndex() > 0
        self.shown = [index for index in everything if keeps(progress.of(index))] if is_filtered else everything
        self.list.refresh()
        self._empty.setVisible(not self.shown)
        self._why.setVisible(self._selection.workspace is Workspace.COMPARE and len(self._selection.runs) > 1)
        self._bar.setMaximum(len(everything))
        self._bar.setValue(done)
        self.progress.setText(f"{done:,} of {len(everything):,} done")
        for part in (self._above, self._below):
            part.setVisible(self._is_annotating)
        self._show_current()

    def _show_current(self) -> None:
        index = self._selection.document_index
        self.list.show_row(self.shown.index(index) if index in self.shown else None)
        state = self._project.progress.of(index)
        self._fields["document_status"].set_left(f"{_GLYPHS[state.status]} {state.status.capitalize()}")
        self._fields["comment_document"].set_left(state.comment or "Comment…")

    def _go_to(self, row: int) -> None:
        if self.shown[row] != self._selection.document_index:
            self._selection.select(self.shown[row], reveal=True)

    def _describe(self, row: int) -> list[str]:
        gold, index = self._project.gold, self.shown[row]
        count, state = self.model.counts[index], self._project.progress.of(index)
        facts = [
            "not answered" if count is None else plural(count, self.model.unit),
            self.model.other_differences(index),
        ]
        facts += [state.status * (state.status is not Status.NEW), "unsaved edits" * self._files.is_unsaved(index)]
        return [gold.title_of(gold.documents[index]), ", ".join(filter(None, facts)), state.comment]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        model, colours, gold, index = self.model, theme.current(), self._project.gold, self.shown[row]
        count, state, are_errors = model.counts[index], self._project.progress.of(index), model.unit == "error"
        figure, colour = "–" if count is None else str(count), colours.muted
        if count == 0 and are_errors:
            figure, colour = ("◐", colours.neutral) if model.other_differences(index) else ("✓", colours.good)
        draw_right(painter, area, figure, colour, painter.fontMetrics().horizontalAdvance(str(model.largest)))
        if self._is_annotating:
            inks = {Status.DONE: colours.good, Status.FLAGGED: colours.bad}
            draw_left(painter, area, _GLYPHS[state.status], inks.get(state.status, colours.muted), 12)
        else:
            area.setRight(area.right() - _BAR_WIDTH - 4)
        if count and not self._is_annotating:
            fill = colours.mark(Verdict.WRONG if are_errors else Verdict.UNJUDGED)
            fill.setAlphaF(0.7)
            painter.fillRect(
                area.right() + 4, area.center().y() - 2, max(3, _BAR_WIDTH * count // model.largest), 6, fill
            )
        if marks := "✎" * bool(state.comment) + "•" * self._files.is_unsaved(index):
            draw_right(painter, area, marks, colours.muted)
        draw_left(painter, area, gold.title_of(gold.documents[index]), colours.muted if count is None else colours.ink)
