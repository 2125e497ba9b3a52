"""The main window: menus, the status bar, and whichever page is showing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from ..core.project import Notice, Project, interpreter
from ..core.project.demos import DEMOS
from ..core.project.desk_keeping import DeskKeeping
from ..core.project.exports import Export
from . import recent
from .actions import COMMANDS, RECENT_MENU, build_menus, hide_empty_menus
from .background import stop_jobs
from .command import Actions
from .dialogs.about import show_about
from .dialogs.keys import show_keys
from .dialogs.manual import show_manual
from .dialogs.picker import Picker
from .dialogs.settings import SettingsDialog
from .drops import dropped_paths
from .gold_files import GoldCommands
from .opener import Opener
from .panels.statements.commands import with_statement_commands
from .panels.welcome import LoadingPage, WelcomePage
from .preferences import THEMES, Preferences
from .remembering import remembered_benchmark
from .repairing import Repairing
from .report_export import ReportExport
from .settings import settings
from .status import StatusLine, window_title
from .system_files import SystemFiles
from .toolbar import Toolbar
from .watcher import Watcher
from .workspace import Workspace

_FRAME = QSize(8, 48)
"""Room for the title bar and borders, which a window's size leaves out."""


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        Preferences.stored().apply_look()
        super().__init__()
        self.keeping: DeskKeeping | None = None
        self._memory: dict[str, Any] = {}
        self._left: dict[Project, tuple[int, Export | None]] = {}
        """The document and the last export of each benchmark that the user has been on."""
        self.workspace: Workspace | None = None
        self.gold: GoldCommands | None = None
        self.systems: SystemFiles | None = None
        self.toolbar: Toolbar | None = None
        self.loading: LoadingPage | None = None
        self.opener = Opener(self)
        self._reports = ReportExport(self, lambda: self.workspace)
        self._watcher: Watcher | None = None
        self._repairing: Repairing | None = None
        self._may_close = False
        self._replaceable: list[QWidget | Actions] = []
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        self._status = StatusLine()
        self.summary = self._status.summary
        self.setStatusBar(self._status)
        room = self.screen().availableSize()
        self.resize(QSize(1400, 860).boundedTo(room - _FRAME))
        if isinstance(geometry := settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.show_desk(None)

    def show_desk(self, keeping: DeskKeeping | None, document: int = 0) -> None:
        """Closes what was open. With None, the welcome page shows."""
        self._put_away()
        if self.keeping:
            self.keeping.close()
            QTimer.singleShot(0, self, interpreter.collect_all)
        self.keeping, self._memory, self._left = keeping, {}, {}
        self._show(keeping and remembered_benchmark(keeping))
        if self.workspace:
            self._remember_files()
            self._tell_of_trouble(self.workspace)
            if 0 < document < len(self.workspace.project.gold.documents):
                self.workspace.selection.select(document, reveal=True)

    def show_benchmark(self, project: Project, anew: bool = False) -> Workspace:
        """Another one of the open desk."""
        assert self.workspace and self.gold
        if anew or project is not self.workspace.project:
            names = [run and run.name for run in (self.workspace.selection.run, self.workspace.selection.rival)]
            self._left[self.workspace.project] = self.workspace.selection.index, self.gold.export
            self._put_away()
            self._show(project)
            runs, (index, export) = {run.name: run for run in project.runs}, self._left.get(project, (0, None))
            if names[0] in runs:
                self.workspace.selection.set_runs(runs[names[0]], runs.get(names[1] or ""))
            if index:
                self.workspace.selection.select(index, reveal=True)
            if export:
                self.gold.take_over(export)
        return self.workspace

    def _show(self, project: Project | None) -> None:
        """Menus and panels are made anew for each project, so that nothing of the last one stays connected."""
        phrasing = project and project.task.phrasing
        self.commands = Actions(with_statement_commands(COMMANDS, phrasing) if phrasing else COMMANDS, self)
        self.menus = build_menus(self.menuBar(), self.commands)
        self._bind_general_commands()
        page = (
            self._build_workspace(self.keeping, project)
            if self.keeping and project
            else WelcomePage(self.commands, recent.recent_files(), self.opener.reopen)
        )
        if phrasing:
            self.commands.withdraw_unbound(f"This gold holds {phrasing.noun}s, and no text with mentions")
            hide_empty_menus(self.menus)
        self._replaceable += [page, self.commands, *self.menus.values()]
        self._pages.setCurrentIndex(self._pages.addWidget(page))
        page.setFocus()
        self._refresh_status()
        if self.workspace:
            self.workspace.return_to_place()

    def _put_away(self) -> None:
        self.end_loading()
        if self.workspace:
            self.workspace.put_away()
        if self._watcher:
            self._watcher.stop()
        if self.toolbar:
            self.removeToolBar(self.toolbar)
        self.menuBar().clear()
        self.statusBar().clearMessage()
        if page := self._pages.currentWidget():
            self._pages.removeWidget(page)
        for old in self._replaceable:
            old.deleteLater()
        self._replaceable = []
        self.workspace = self.gold = self.systems = self.toolbar = self._watcher = self._repairing = None

    def _bind_general_commands(self) -> None:
        opener, bind = self.opener, self.commands.bind
        bind("open", opener.choose)
        bind("open_folder", opener.choose_folder)
        bind("open_peers", opener.choose_peers)
        bind("open_project", opener.choose_project)
        bind("new_gold", self.opener.converting.new_gold)
        bind("convert", opener.converting.convert)
        bind("clear_recent", recent.forget_all)
        bind("quit", self.close)
        bind("settings", self._choose_settings)
        bind("first_steps", lambda: show_manual(self, "correcting.md"))
        bind("manual", lambda: show_manual(self))
        bind("about", lambda: show_about(self))
        bind("keys", lambda: show_keys(self, self.commands))
        for name in DEMOS:
            bind(f"demo_{name}", partial(opener.demo, name))
        for name in THEMES:
            action = bind(f"theme_{name}", lambda name=name: self._prefer(replace(Preferences.stored(), theme=name)))
            action.setChecked(name == Preferences.stored().theme)
        self.menus[RECENT_MENU].aboutToShow.connect(partial(recent.fill_menu, self.menus[RECENT_MENU], opener.reopen))

    def _build_workspace(self, keeping: DeskKeeping, project: Project) -> Workspace:
        project.author = Preferences.stored().signed_as
        self.workspace = workspace = Workspace(keeping, project, self._memory, self.commands, self._pages)
        self.gold = GoldCommands(workspace)
        self.systems = SystemFiles(workspace)
        self._watcher = Watcher(workspace, self.systems, self.gold)
        self._repairing = Repairing(workspace, self.systems)
        self.systems.all_loaded.connect(self._repairing.tell_of_trouble)
        self._repairing.reload_requested.connect(self.opener.reload)
        self._repairing.open_requested.connect(self.opener.open)
        self.toolbar = Toolbar(workspace.selection, self.commands, workspace.centre.search_box)
        self.addToolBar(self.toolbar)
        self._replaceable.append(self.toolbar)
        workspace.said.connect(self._status.say)
        workspace.selection.project_changed.connect(self._follow)
        self.gold.benchmark_failed.connect(self._save_in_view)
        self.gold.open_requested.connect(self.opener.open)
        if workspace.panels.agreement:
            workspace.panels.agreement.open_requested.connect(self.opener.open)
        self.gold.changed.connect(self._refresh_status)
        self.gold.reload_requested.connect(self.opener.reload)
        self.gold.relocation_requested.connect(self.opener.relocate)
        self.commands.bind("change_files", lambda: self.opener.choose(workspace.keeper.request()))
        self.commands.bind("export_report", self._reports.start)
        self.commands.bind("close", lambda: self.opener.leave(lambda: self.show_desk(None)))
        workspace.choosing.benchmark_requested.connect(
            lambda other, *choice: self.show_benchmark(other).board.show_cases(other, *choice)
        )
        workspace.benchmarks.chosen.connect(self.show_benchmark)
        return workspace

    def _save_in_view(self, project: Project, then: Callable[[], object] | None) -> None:
        """A benchmark that cannot be saved comes up, as the ways out are about the one on show."""
        self.show_benchmark(project)
        if self.gold:
            self.gold.save(then)

    def _tell_of_trouble(self, workspace: Workspace) -> None:
        if workspace.keeper.problem:
            workspace.banner.say(f"Unsaved edits would not survive a crash: {workspace.keeper.problem}")
        elif self._repairing:
            self._repairing.tell_of_trouble()

    def _remember_files(self) -> None:
        if self.keeping:
            recent.remember(recent.Recent(self.keeping.request(), self.keeping.named))

    def show_loading(self) -> LoadingPage:
        self.end_loading()
        self.loading = LoadingPage()
        self.loading.cancelled.connect(self.end_loading)
        self._pages.setCurrentIndex(self._pages.addWidget(self.loading))
        self._enable_bars(False)
        return self.loading

    def end_loading(self) -> None:
        if page := self.loading:
            self.loading = None
            page.cancelled.emit()  # Stops the job, if it is still at work.
            self._pages.removeWidget(page)
            page.deleteLater()
            self._enable_bars(True)

    def _enable_bars(self, enabled: bool) -> None:
        for bar in filter(None, (self.menuBar(), self.toolbar)):
            bar.setEnabled(enabled)

    def _follow(self, notice: Notice) -> None:
        if notice.kind in (Notice.Kind.SAVED, Notice.Kind.RUNS_CHANGED):
            self._remember_files()
        self._refresh_status()

    def _refresh_status(self) -> None:
        self.setWindowTitle(window_title(self.workspace))
        self._status.describe(self.workspace, self.gold)

    def _prefer(self, preferences: Preferences) -> None:
        has_new_font = preferences.font != Preferences.stored().font
        preferences.store()
        preferences.apply_look()
        self.commands[f"theme_{preferences.theme}"].setChecked(True)
        if self.workspace:
            self.workspace.project.author = preferences.signed_as
        if has_new_font and self.workspace:  # Rows and the canvas are measured when they are made.
            self.show_benchmark(self.workspace.project, anew=True)

    def _choose_settings(self) -> None:
        dialog = SettingsDialog(self)
        dialog.chosen.connect(self._prefer)
        dialog.open()

    def changeEvent(self, event: QEvent) -> None:
        # Network drives send no notices, so coming back to the window is another time to look.
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow() and self._watcher:
            self._watcher.check_soon()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if refusal := self.commands.refusal_for(QKeySequence(event.keyCombination())):
            self._status.say(f"Not done. {refusal}.")
        super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)) and not self.loading)

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(dropped_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        for picker in self.findChildren(Picker):
            picker.leave()
        if self._may_close or not (self.keeping and self.keeping.unsaved()):
            settings().setValue("geometry", self.saveGeometry())
            self._put_away()
            if self.keeping:
                self.keeping.close()
                self.keeping = None
            stop_jobs(self)
        else:
            event.ignore()
            self.opener.leave(self.close_unasked)

    def close_unasked(self) -> None:
        """Unsaved edits stay in the project file."""
        self._may_close = True
        self.close()
