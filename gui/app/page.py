"""An open project's page: its panels, wired to the commands."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QMenu,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from ...core.options import ALL_PEERS
from ...core.project import Project
from ...core.project.progress import Status
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural
from ..commands.context import CommandContext
from ..commands.entity_lookup import Lookup
from ..commands.labelling import open_label_set
from ..commands.progress import ProgressCommands
from ..commands.registry import CommandRegistry
from ..commands.undo import UndoCommands
from ..controllers.apply_patch import ApplyPatchController
from ..controllers.drill_down import DrillDownController
from ..controllers.editions import EditionsController
from ..controllers.encoder import EncoderController
from ..controllers.export_patch import ExportPatchController
from ..controllers.export_test_data import TestDataController
from ..controllers.host import OpenGold
from ..controllers.layers import LayerController
from ..controllers.repairs import RepairController
from ..controllers.save import SaveController
from ..controllers.slow_figures import SlowFigures
from ..controllers.systems import SystemsController
from ..controllers.teams import TeamsController
from ..controllers.training import TrainingController
from ..controllers.watch import WatchController
from ..dialogs.messages import ask
from ..extensions import extension_for, offer_web_services
from ..panels.annotate.hints import HintBar
from ..panels.benchmarks import BenchmarkBox
from ..panels.compare.gap import GapPanel
from ..panels.documents import DocumentsPanel
from ..panels.live_scores import LiveScores
from ..panels.project_tabs import ProjectTabs
from ..panels.review import ReviewPanel
from ..state.case_list import CaseList
from ..state.comparison import Comparison
from ..state.encoder import EncoderState
from ..state.intervals import Intervals
from ..state.jobs import stop_jobs
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..state.view_state import ViewState
from ..state.workspace import Workspace
from ..widgets import Banner
from .centre import statement_panels, text_panels
from .workspaces import Parts, Workspaces

if TYPE_CHECKING:
    from ..panels.history import HistoryPanel

_CONTEXT_MENU = (
    *("add", "repeat", "take", "both_fine", "type", "entity", "same_as", "nil", "attribute", "optional", "note"),
    *(
        "reverse",
        "retarget",
        "copy_event",
        "entity_page",
        "add_fragment",
        "split",
        "merge",
        "link",
        "join",
        "leave",
        "everywhere",
        "copy",
        "delete",
    ),
    *("correct_text", "split_token", "join_tokens", "split_sentence"),
)


class ProjectPage(QWidget):
    """Builds the state, commands, panels and controllers of one project, in that order, and connects them."""

    def __init__(
        self, store: SessionStore, project: Project, view_state: ViewState, actions: CommandRegistry, parent: QWidget
    ) -> None:
        super().__init__(parent)
        actions.page, extension = self, extension_for(project)
        self._actions, self.banner = actions, Banner()
        selection, annotation = Selection(project, self), store.journals[project].annotation
        selection.workspace = view_state.workspace
        open_label_set(project, annotation)
        leaderboard = _leaderboard_following(selection, store, view_state)
        self.case_list = CaseList(selection)
        self.comparison, self.intervals = Comparison(leaderboard, selection), Intervals(leaderboard, project)
        for signal in (selection.focus_changed, selection.view_changed, selection.project_changed):
            signal.connect(actions.refresh)

        context = CommandContext(selection, actions, annotation, lambda: self.centre.focus_point())
        self._lookup = lookup = Lookup(context)
        ProgressCommands(context)
        self.encoder = EncoderState(selection)
        self.benchmarks = BenchmarkBox(leaderboard, selection, actions)
        self.documents = DocumentsPanel(selection, actions, store.journals[project].files, self.case_list)
        self.centre, self.inspector, self.labels = (
            statement_panels(context, extension)
            if project.task.adapter
            else text_panels(context, lookup, extension, self.documents, self.comparison, self.encoder)
        )
        self.review = ReviewPanel(context, store, self.encoder)
        plots = extension.plot_tabs(selection, actions)
        self.panels = ProjectTabs(
            context, leaderboard, store, self.case_list, plots, self.review, self.comparison, self.intervals
        )
        self.live_scores = LiveScores(leaderboard, self.intervals, selection, actions)
        self.gap = GapPanel(self.comparison, leaderboard, self.intervals, selection, actions)
        self.drill_down = DrillDownController(leaderboard, selection, actions, self.case_list)
        saving = SaveController(project, store, actions, self.banner)
        systems = SystemsController(selection, store, actions, self.banner, lookup)
        patches = ApplyPatchController(context, self.review)
        self.opened = OpenGold(
            project=project,
            store=store,
            journal=store.journals[project],
            selection=selection,
            leaderboard=leaderboard,
            actions=actions,
            context=context,
            banner=self.banner,
            saving=saving,
            systems=systems,
            patches=patches,
        )
        self.layers = LayerController(project, actions, self.banner, store.session.is_shared_task)
        self.teams = TeamsController(self.opened)
        EditionsController(self.opened)
        EncoderController(self.opened, self.encoder)
        TrainingController(self.opened, self.comparison).named.connect(self._show_buckets)
        self.repairs = RepairController(project, store, self.banner, systems)
        self.watcher = WatchController(selection, store, self.banner, systems, saving)
        ExportPatchController(selection, actions, self.banner, self.panels.selected_edit)
        TestDataController(context)
        offer_web_services(self.opened)
        extension.attach(self.opened)

        lookup.status_message.connect(actions.status_message)
        self._lay_out()
        self._wire(UndoCommands(selection, actions), SlowFigures(leaderboard, self.banner))
        self.setFocusProxy(self.centre)
        self._start_with_best()
        self._start_with_annotators()
        self.comparison.start()
        self.review.restore_switches()
        selection.workspace_changed.connect(self._remember_workspace)

    def resume(self) -> None:
        """In Annotate, at the first document that is still to be done."""
        selection, progress = self.opened.selection, self.opened.project.progress
        waiting = progress.having(Status.DONE) and (progress.having(Status.IN_PROGRESS) or progress.having(Status.NEW))
        if waiting and selection.workspace is Workspace.ANNOTATE:
            selection.select(min(waiting), reveal=True)

    def _start_with_best(self) -> None:
        """In Compare, the best run that is ranked and was not given the gold's mentions."""
        selection = self.opened.selection
        if selection.workspace is Workspace.COMPARE and not selection.project.task.options.peers:
            ranked = (each.run for each in self.opened.leaderboard.table.standings if each.rank)
            if best := next((run for run in ranked if run in selection.runs and not run.repeats_gold), None):
                selection.choose_run(best)

    def _show_buckets(self, facet: str) -> None:
        self.panels.show_panel(self.panels.buckets)
        self.panels.buckets.show_facet(facet)

    def _start_with_annotators(self) -> None:
        peers, runs = self.opened.project.task.options.peers, self.opened.project.runs
        if peers == ALL_PEERS and len(runs) > 1:
            self.opened.selection.choose_run(runs[1])  # The first is the gold itself.
        if self.panels.agreement and peers == ALL_PEERS and self.opened.selection.workspace is Workspace.REVIEW:
            self.panels.show_panel(self.panels.agreement)

    def _remember_workspace(self) -> None:
        self.opened.leaderboard.view_state.workspace = workspace = self.opened.selection.workspace
        self.opened.store.remember(workspace=workspace)

    def tell_of_trouble(self) -> None:
        """On opening: the gravest thing, above the text."""
        self.layers.ask_about_columns()
        if problem := self.opened.journal.problem:
            self.banner.say(f"Unsaved edits would not survive a crash: {problem}")
        else:
            self.repairs.tell_of_trouble()
            self.teams.tell_of_unpaired()
        if (reasons := self.review.queue.review.unfitting) and self.banner.isHidden():
            headline = f"{plural(len(reasons), 'verdict no longer fits', 'verdicts no longer fit')} the text."
            show = partial(ask, self, headline, "\n".join(reasons[:8]), {"OK": None}, "\n".join(reasons))
            self.banner.say(headline, {"List them": show})
        self._offer_names()

    def _offer_names(self) -> None:
        if not self.opened.project.waiting:
            self._lookup.offer_names(self.banner, self.opened.store)

    def _lay_out(self) -> None:
        selection = self.opened.selection
        self.hints = HintBar(selection, self._actions)
        parts = Parts(
            self.centre,
            self.panels,
            self.benchmarks,
            self.documents,
            self.inspector,
            self.live_scores,
            self.hints,
            self.labels,
            self.review,
            self.gap,
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 3, 5, 0)
        layout.setSpacing(4)
        layout.addWidget(self.banner)
        layout.addWidget(Workspaces(selection, self._actions, parts), 1)

    def _wire(self, undo: UndoCommands, slow_figures: SlowFigures) -> None:
        panels, selection = self.panels, self.opened.selection
        self.centre.context_menu_requested.connect(self._show_context_menu)
        self.inspector.layer_requested.connect(self.layers.switch)
        panels.history_built.connect(partial(self._wire_history, undo))
        self.documents.installEventFilter(self)
        selection.project_changed.connect(lambda: QToolTip.hideText())
        for source in (self.case_list, panels.problems, self.opened.leaderboard):
            source.changed.connect(panels.refresh)
        selection.project_changed.connect(panels.refresh)
        selection.view_changed.connect(self._follow_blindness)
        panels.slow_tallies_wanted.connect(slow_figures.count_all)
        panels.problems.quick_fixes_chosen.connect(self.repairs.make)
        self.repairs.problems_requested.connect(lambda: panels.show_panel(panels.problems))
        self.opened.systems.all_loaded.connect(self.repairs.tell_of_trouble)
        for signal in (self.opened.systems.all_loaded, self.opened.systems.loaded):
            signal.connect(self._offer_names)
        self.drill_down.list_requested.connect(lambda: panels.show_panel(panels.cases))
        self.drill_down.text_requested.connect(panels.uncover_text)
        panels.refresh()

    def _wire_history(self, undo: UndoCommands, history: "HistoryPanel") -> None:
        history.show_requested.connect(lambda *entry: undo.show(*entry))
        history.revert_requested.connect(lambda edit: self._actions.run_command(undo.revert, edit))
        history.installEventFilter(self)

    def _follow_blindness(self) -> None:
        selection = self.opened.selection
        if selection.is_blind and selection.workspace is Workspace.COMPARE:
            selection.set_workspace(Workspace.REVIEW)
        self.panels.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a list of edits or documents, Del would seem to be about the row, so it must not delete a mention."""
        is_shortcut = event.type() is QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            event.accept()
            return True
        return False

    def put_away(self) -> None:
        """The projects may outlive it, if the user only goes to another benchmark."""
        self.comparison.close()
        self.intervals.close()
        stop_jobs(self)
        self.watcher.stop()
        state, scores = self.opened.leaderboard.view_state, self.panels.scores_tab.built
        state.tabs, state.scores_have_focus = self.panels.place(), bool(scores and scores.table.hasFocus())
        state.scores = scores.place() if scores else state.scores
        self.opened.selection.close()
        self.opened.leaderboard.close()

    def return_to_place(self) -> None:
        if (state := self.opened.leaderboard.view_state).tabs:
            self.panels.return_to(state.tabs)
            if scores := self.panels.scores_tab.built:
                scores.return_to(state.scores)
            (self.panels.scores.table if state.scores_have_focus else self).setFocus()

    def _show_context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        commands = self._actions.commands
        own = [name for name, command in commands.items() if command.menu == commands["add"].menu]
        names = (*own, "copy") if self.opened.project.task.adapter else _CONTEXT_MENU
        menu.addActions([self._actions[name] for name in names if self._actions[name].isEnabled()])
        if not menu.isEmpty():
            menu.popup(point)


def _leaderboard_following(selection: Selection, store: SessionStore, view_state: ViewState) -> LeaderboardState:
    """The selection takes the view's matching. From then on the view follows the selection's."""
    leaderboard = LeaderboardState(store.session, view_state, selection)
    selection.set_matching(leaderboard.table.matching)
    leaderboard.view_changed.connect(lambda: view_state.store_in(store))
    selection.view_changed.connect(
        lambda: selection.matching == leaderboard.table.matching or leaderboard.set_view(matching=selection.matching)
    )
    if store.session.folder:
        store.remember(benchmark=selection.project.name)
    return leaderboard
