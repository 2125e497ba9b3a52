"""The centre of the window for a gold of statements: a caption, the table and the search's hits."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ....core.project import ProjectEvent
from ....core.scoring.statement_adapter import Part
from ....core.text.wording import plural
from ...commands.registry import CommandRegistry
from ...state.selection import Selection, Show
from ...widgets import ElidedLabel, action_button, label
from ..search_box import SearchBox
from ..search_results import SearchResults, lay_out_with_hits
from .listing import SUBJECT, Listing
from .table import StatementTable


class StatementsPanel(QWidget):
    context_menu_requested = Signal(QPoint)

    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._selection = selection = selection
        self._actions, self._adapter = actions, selection.project.adapter
        self.listing = Listing(selection)
        self.table = StatementTable(selection, self.listing)
        self.search_box = SearchBox(self._actions.key_text("find"), f"{self._adapter.noun}s")
        self.search = SearchResults(self.search_box, selection)
        self.caption, self.notice = ElidedLabel("What the table shows"), label(role="muted", wraps=True)
        self.clear_button = action_button("✕ Show all cases", self._actions["clear_cell"], "link")
        self._lay_out()
        self._bind(selection, actions)
        self.setFocusProxy(self.table)
        self.search.ended.connect(self.setFocus)
        self.table.doubleClicked.connect(self._change_cell)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._ask_for_menu)
        selection.view_changed.connect(self._refresh)
        selection.document_changed.connect(self._show_document)
        selection.project_changed.connect(self._on_project_changed)
        selection.focus_changed.connect(self._show_focus)
        self._refresh()

    def _lay_out(self) -> None:
        page = QWidget()
        page.setProperty("role", "paper")
        self.top_row = top = QHBoxLayout()
        top.setContentsMargins(6, 4, 4, 4)
        top.addWidget(self.caption, 1)
        top.addWidget(self.clear_button)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.table.viewport()).addWidget(self.notice)
        column = QVBoxLayout(page)
        column.addLayout(top)
        column.addWidget(self.table, 1)
        self.splitter = lay_out_with_hits(self, page, self.search)

    def _bind(self, selection: Selection, actions: CommandRegistry) -> None:
        selected = f"Select a {self._adapter.noun} first"
        actions.add("copy", self._copy, lambda: "" if self._selection.statement_case else selected)
        actions.add("find", self._find)
        for word, step in (("next", 1), ("previous", -1)):
            actions.add(f"find_{word}", partial(self.search.step, step > 0))
            actions.add(f"{word}_mention", partial(self._step, step))
        for key in ("Return", "Enter"):
            shortcut = QShortcut(QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(self._change, self._adapter.main_part))

    def focus_point(self) -> QPoint:
        return self.table.focus_point()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind not in (ProjectEvent.Kind.SAVED, ProjectEvent.Kind.PROGRESS_CHANGED):
            self._refresh()

    def _show_document(self) -> None:
        self.table.scrollToTop()
        self._refresh()

    def _show_focus(self) -> None:
        self.table.show_focus()
        self.notice.setVisible(not self.table.places)

    def _refresh(self) -> None:
        selection = self._selection
        self.table.refresh()
        self.clear_button.setVisible(selection.query is not None)
        self.caption.set_text("".join(f"  ·  {remark}" for remark in self._remarks()), lead=selection.document.label)
        self.notice.setText(self._why_empty())
        self.notice.setVisible(not self.table.places)

    def _remarks(self) -> list[str]:
        selection, listing = self._selection, self.listing
        if selection.query or selection.show is not Show.ALL:
            chosen = (
                selection.query and selection.query.title,
                "" if selection.show is Show.ALL else selection.show.value,
            )
            return [f"{len(listing.kept):,} of {plural(len(listing.rows), 'row')}", *filter(None, chosen)]
        if selection.run is None:
            advice = "blind review" if selection.is_blind else "add a system to compare it with"
            return [plural(len(listing.rows), self._adapter.noun), advice]
        if selection.run.predictions[selection.document_index] is None:
            return [f"{selection.run.name} did not answer this document"]
        counts = Counter(row.cases[0].verdict for row in listing.rows if row.cases[0])
        said = (f"{word}: {counts[verdict]:,}" for verdict, word in self._adapter.verdicts.items() if counts[verdict])
        return list(filter(None, [", ".join(said)]))

    def _why_empty(self) -> str:
        key = self._actions.key_text
        if self.listing.rows:
            return f"The filter keeps nothing of this document. {key('next_error')} goes on to what it keeps."
        return f"There are no {self._adapter.noun}s here. {key('add')} adds one."

    def _step(self, step: int) -> None:
        position = self.listing.position(step)
        if onwards := [place for place in sorted(self.listing.kept)[::step] if (place - position) * step > 0]:
            self.listing.go(self._selection.document_index, onwards[0])

    def _change(self, part: Part) -> None:
        self._actions[f"change_{part.field}"].trigger()

    def _change_cell(self, index: QModelIndex) -> None:
        self._change(dict(enumerate(self._adapter.parts, SUBJECT)).get(index.column(), self._adapter.main_part))

    def _copy(self) -> None:
        if case := self._selection.statement_case:
            QGuiApplication.clipboard().setText(" ".join(case.statement.triple))

    def _find(self) -> None:
        self.search_box.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.search_box.selectAll()

    def _ask_for_menu(self, point: QPoint) -> None:
        self.context_menu_requested.emit(self.table.viewport().mapToGlobal(point))
