"""An open project's panels, laid out and wired to the commands."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QMenu,
    QSplitter,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ..core.project import Project
from ..core.project.desk_keeping import DeskKeeping
from ..core.scoring.alignment.phrasing import MappingPhrasing
from ..core.scoring.options import ALL_PEERS
from .background import stop_jobs
from .case_list import CaseList
from .choosing import Choosing
from .command import Actions
from .editing.agreeing import Agreeing
from .editing.alternatives import Alternatives
from .editing.attributes import Attributes
from .editing.bulk import Bulk
from .editing.describing import Describing
from .editing.editor import Editor
from .editing.label_pickers import LabelPickers
from .editing.labelling import Labelling
from .editing.linking import Linking
from .editing.mappings import MappingEditing
from .editing.spanning import Spanning
from .editing.statements import StatementEditing
from .editing.undoing import Undoing
from .elevant_export import ElevantExport
from .link_stepping import LinkStepping
from .lookup import Lookup
from .navigation import Navigation
from .panels.below import PanelsBelow
from .panels.benchmarks import BenchmarkBox
from .panels.documents import DocumentsPanel
from .panels.inspector import Inspector
from .panels.mappings import MappingsPanel
from .panels.mappings.inspector import MappingInspector
from .panels.statements import StatementsPanel
from .panels.statements.inspector import StatementInspector
from .panels.text import TextPanel
from .patching import Patching
from .publishing import Publishing
from .remembering import remembered_board
from .selection import Selection
from .slow_figures import SlowFigures
from .widgets import Banner, card

_CONTEXT_MENU = (
    *("add", "repeat", "take", "both_fine", "type", "entity", "same_as", "nil", "attribute", "optional", "note"),
    *("reverse", "add_fragment", "split", "merge", "link", "join", "leave", "everywhere", "copy", "delete"),
)


class Workspace(QWidget):
    said = Signal(str)

    def __init__(
        self, keeping: DeskKeeping, project: Project, memory: dict[str, Any], actions: Actions, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.project = project
        self.keeping, self.keeper = keeping, keeping.keepers[project]
        self._actions = actions
        self._has_mappings = isinstance(project.task.phrasing, MappingPhrasing)
        self.selection = selection = Selection(project, self)
        self.board = board = remembered_board(keeping, selection, memory)
        self.lookup = Lookup(project, actions, self)
        # The commands come before the inspector, which shows whether they are enabled.
        self.editor = editor = Editor(selection, actions, self, lambda: self.centre.focus_point())
        self.centre = self._build_statements() if project.task.phrasing else self._build_text()
        self._undoing = Undoing(editor)
        self.case_list = CaseList(selection)
        self.choosing = Choosing(board, editor, self.case_list)
        self.banner = Banner()
        self._slow_figures = SlowFigures(board, self.banner)
        self._elevant_export = ElevantExport(keeping, board, editor, self.banner)
        self.benchmarks = BenchmarkBox(board, editor)
        self.documents = DocumentsPanel(selection, self.keeper.files, self.case_list, self.benchmarks)
        self.panels = PanelsBelow(editor, board, keeping, self.case_list, self._has_mappings)
        self._publishing = Publishing(editor, self.banner, self.panels.history.selected_place)
        self.patching = Patching(editor, self.panels.review)
        editor.refresh()
        if isinstance(self.centre, StatementsPanel):
            inspector = MappingInspector if self._has_mappings else StatementInspector
            self.inspector = inspector(selection, actions, self.centre.listing)
        else:
            self.inspector = Inspector(selection, actions)
            self._wire_text()
        self._lay_out()
        self._wire()
        self.setFocusProxy(self.centre)
        self._start_with_annotators()
        self.panels.review.restore_switches()

    def _start_with_annotators(self) -> None:
        peers, runs = self.project.task.options.peers, self.project.runs
        if peers == ALL_PEERS and len(runs) > 1:
            self.selection.choose_run(runs[1])  # The first is the gold itself.
        if self.panels.agreement:
            self.show_panel(self.panels.agreement if peers == ALL_PEERS else self.panels.review)

    def _build_text(self) -> TextPanel:
        editor = self.editor
        self.text = TextPanel(self.selection, self._actions)
        self._linking = Linking(editor)
        pickers = LabelPickers(editor, self.lookup, Describing(editor))
        self._labelling = Labelling(editor, pickers, self._linking)
        self._attributes = Attributes(editor)
        self._spanning = Spanning(editor)
        self._others = (
            Agreeing(editor),
            Alternatives(editor, pickers),
            Bulk(editor),
            LinkStepping(editor),
            Navigation(editor),
        )
        return self.text

    def _build_statements(self) -> StatementsPanel:
        self.statements = (MappingsPanel if self._has_mappings else StatementsPanel)(self.editor)
        self._mapping_editing = MappingEditing(self.editor) if self._has_mappings else None
        self._others = (StatementEditing(self.editor), Navigation(self.editor, self.statements.listing))
        return self.statements

    def _lay_out(self) -> None:
        middle = card()
        QVBoxLayout(middle).addWidget(self.centre)
        if inner := middle.layout():
            inner.setContentsMargins(2, 2, 2, 2)
        top = QSplitter(childrenCollapsible=False, handleWidth=5)
        for panel, stretch in ((self.documents, 0), (middle, 1), (self.inspector, 0)):
            top.addWidget(panel)
            top.setStretchFactor(top.count() - 1, stretch)
        self.inspector.setMinimumWidth(240)
        top.setSizes([215, 760, 295])
        self.panels.put_below(top)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 3, 5, 0)
        layout.setSpacing(4)
        layout.addWidget(self.banner)
        layout.addWidget(self.panels, 1)

    def _wire_text(self) -> None:
        editor, text = self.editor, self.text
        text.resize_requested.connect(lambda key, span: editor.guarded(self._spanning.resize, key, span))
        text.link_requested.connect(lambda source, target: editor.guarded(self._linking.connect, source, target))
        text.edit_requested.connect(self._labelling.edit_main_label)
        text.locate_texts_requested.connect(self._actions["change_files"].trigger)
        for key in ("Return", "Enter"):
            for view in (text.canvas, text.mention_list.table):
                shortcut = QShortcut(QKeySequence(key), view, context=Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(self._labelling.edit_main_label)
        self.inspector.attribute_requested.connect(lambda name: editor.guarded(self._attributes.pick_attribute, name))

    def _wire(self) -> None:
        editor = self.editor
        editor.said.connect(self.said)
        self.lookup.said.connect(self.said)
        self.centre.context_menu_requested.connect(self._show_context_menu)
        self.panels.history.show_requested.connect(self._undoing.show)
        self.panels.history.revert_requested.connect(lambda edit: editor.guarded(self._undoing.revert, edit))
        for panel in (self.panels.history, self.documents):
            panel.installEventFilter(self)
        self.selection.project_changed.connect(lambda: QToolTip.hideText())
        self.selection.project_changed.connect(self.panels.refresh)
        self.case_list.changed.connect(self.panels.refresh)
        self.panels.problems.changed.connect(self.panels.refresh)
        self.board.changed.connect(self.panels.refresh)
        self.panels.plots.slow_tallies_wanted.connect(self._slow_figures.count_all)
        self.choosing.list_requested.connect(lambda: self.show_panel(self.panels.cases))
        self.panels.review.wanted.connect(lambda: self.show_panel(self.panels.review))
        self.selection.view_changed.connect(self._hide_panels_if_blind)
        self.choosing.text_requested.connect(self.panels.uncover_text)
        self.panels.refresh()

    def _hide_panels_if_blind(self) -> None:
        self.panels.show_only(self.panels.review if self.selection.is_blind else None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a list of edits or documents, Del would seem to be about the row, so it must not delete a mention."""
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            event.accept()
            return True
        return False

    def show_panel(self, panel: QWidget) -> None:
        self.panels.show_panel(panel)

    def put_away(self) -> None:
        """The projects may outlive it, if the user only goes to another benchmark."""
        stop_jobs(self)
        self.board.memory["panels"] = (
            self.panels.place(),
            self.panels.scores.place(),
            self.panels.scores.table.hasFocus(),
        )
        self.selection.close()
        self.board.close()

    def return_to_place(self) -> None:
        if place := self.board.memory.get("panels"):
            self.panels.return_to(place[0])
            self.panels.scores.return_to(place[1])
            (self.panels.scores.table if place[2] else self).setFocus()

    def _show_context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        commands = self._actions.commands
        own = [name for name, command in commands.items() if command.menu == commands["add"].menu]
        names = (*own, "copy") if self.project.task.phrasing else _CONTEXT_MENU
        menu.addActions([self._actions[name] for name in names if self._actions[name].isEnabled()])
        if not menu.isEmpty():
            menu.popup(point)
