"""The main window: menus, the status bar, and whichever page is showing."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from ...core import gc_tuning
from ...core.loading.demos import DEMOS
from ...core.project import Project, ProjectEvent
from ...core.storage.exports import Export
from ...core.storage.session_store import SessionStore
from ..commands.keyboards import as_digit
from ..commands.palette import show_palette
from ..commands.registry import CommandRegistry
from ..commands.table import COMMANDS, RECENT_MENU, build_menus, hide_empty_menus
from ..controllers.export_report import ReportController
from ..controllers.host import OpenGold
from ..controllers.layers import layer_choices, layer_in_view
from ..controllers.open_files import OpenController
from ..dialogs.about import show_about
from ..dialogs.manual import show_manual
from ..dialogs.picker import Picker
from ..dialogs.settings import SettingsDialog
from ..extensions import extension_for
from ..panels.statements.commands import with_statement_commands
from ..panels.welcome import LoadingPage, WelcomePage
from ..state import recent
from ..state.jobs import stop_jobs
from ..state.preferences import THEMES, Preferences
from ..state.selection import Focus
from ..state.settings import settings
from ..state.view_state import ViewState, remembered_benchmark
from ..widgets.drops import dropped_paths
from .key_list import show_keys
from .page import ProjectPage
from .status import StatusLine, window_title
from .toolbar import Toolbar

_FRAME = QSize(8, 48)
"""Room for the title bar and borders, which a window's size leaves out."""


class MainWindow(QMainWindow):
    def __init__(self, is_opening: bool = False) -> None:
        """With `is_opening`, the welcome page is built only if the files turn out not to open."""
        Preferences.stored().apply_look()
        super().__init__()
        self.store: SessionStore | None = None
        self._view_state: ViewState | None = None
        self._left: dict[Project, tuple[int, Export | None]] = {}
        """The document and the last export of each benchmark that the user has been on."""
        self.page: ProjectPage | None = None
        self.toolbar: Toolbar | None = None
        self.loading: LoadingPage | None = None
        self.opener = OpenController(self, self)
        self._reports = ReportController(self, self)
        self._may_close = False
        self._replaceable: list[QWidget | CommandRegistry] = []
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
        if not is_opening:
            self.show_session(None)

    @property
    def opened(self) -> OpenGold | None:
        return self.page.opened if self.page else None

    def close_session(self) -> None:
        """Frees its files. The welcome page follows, unless another session does first."""
        self._put_away()
        if self.store:
            self.store.close()
            QTimer.singleShot(0, self, gc_tuning.collect_all)
        self.store, self._view_state, self._left = None, None, {}
        QTimer.singleShot(0, self, self._fill_blank)

    def _fill_blank(self) -> None:
        if not self._pages.count() and self.isVisible():
            self._show(None)

    def show_session(self, store: SessionStore | None, document: int = 0) -> None:
        """Closes what was open. With None, the welcome page shows."""
        self.close_session()
        self.store = store
        self._show(store and remembered_benchmark(store))
        if self.page:
            self._remember_files()
            self.page.tell_of_trouble()
            if 0 < document < len(self.page.opened.project.gold.documents):
                self.page.opened.selection.select(document, reveal=True)
            else:
                self.page.resume()

    def show_benchmark(self, project: Project, anew: bool = False) -> ProjectPage:
        """Another one of the open session."""
        assert self.page
        if anew or project is not self.page.opened.project:
            opened = self.page.opened
            names = [run and run.name for run in (opened.selection.run, opened.selection.compared_run)]
            self._left[opened.project] = opened.selection.document_index, opened.saving.export
            self._put_away()
            self._show(project)
            self._go_on(names, *self._left.get(project, (0, None)))
        return self.page

    def _show(self, project: Project | None) -> None:
        """Menus and panels are made anew for each project, so that nothing of the last one stays connected."""
        adapter, table = project and project.task.adapter, COMMANDS
        if project and adapter:
            table = with_statement_commands(COMMANDS, adapter, extension_for(project).statement_commands)
        self.commands = CommandRegistry(table, self)
        self.commands.status_message.connect(self._status.say)
        self.commands.status_warning.connect(self._status.warn)
        self.menus = build_menus(self.menuBar(), self.commands)
        self._bind_general_commands()
        page = (
            self._build_page(self.store, project)
            if self.store and project
            else WelcomePage(self.commands, recent.recent_files(), self.opener.reopen)
        )
        if adapter:
            self.commands.withdraw_unbound(f"This gold holds {adapter.noun}s, and no text with mentions")
            hide_empty_menus(self.menus)
        elif project:
            self.commands.refuse_unbound("This does not apply to this gold's format and task")
        self.commands.refresh()
        self._replaceable += [page, self.commands, *self.menus.values()]
        self._pages.setCurrentIndex(self._pages.addWidget(page))
        page.setFocus()
        self._refresh_status()
        if self.page:
            self.page.return_to_place()

    def _put_away(self) -> None:
        self.end_loading()
        if self.page:
            self.page.put_away()
        if self.toolbar:
            self.removeToolBar(self.toolbar)
        self.menuBar().clear()
        self.statusBar().clearMessage()
        if page := self._pages.currentWidget():
            self._pages.removeWidget(page)
        for old in self._replaceable:
            old.deleteLater()
        self._replaceable = []
        self.page = self.toolbar = None

    def _bind_general_commands(self) -> None:
        opener, bind = self.opener, self.commands.bind
        bind("open", opener.choose)
        bind("open_folder", opener.choose_folder)
        bind("open_shared_task", opener.choose_shared_task)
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
        bind("find_command", lambda: show_palette(self._pages.currentWidget() or self, self.commands))
        bind("keys", lambda: show_keys(self, self.commands))
        for name in DEMOS:
            bind(f"demo_{name}", partial(opener.demo, name))
        for name in THEMES:
            action = bind(f"theme_{name}", lambda name=name: self._prefer(replace(Preferences.stored(), theme=name)))
            action.setChecked(name == Preferences.stored().theme)
        self.menus[RECENT_MENU].aboutToShow.connect(partial(recent.fill_menu, self.menus[RECENT_MENU], opener.reopen))

    def _build_page(self, store: SessionStore, project: Project) -> ProjectPage:
        project.author = Preferences.stored().signed_as
        self._view_state = self._view_state or ViewState.stored_in(store, project)
        self.page = page = ProjectPage(store, project, self._view_state, self.commands, self._pages)
        opened, opener = page.opened, self.opener
        self.toolbar = Toolbar(opened.selection, self.commands, page.centre.search_box, page.layers)
        self.addToolBar(self.toolbar)
        self._replaceable.append(self.toolbar)
        opened.selection.project_changed.connect(self._on_project_changed)
        for source in filter(None, (opened.saving, page.repairs, page.panels.agreement)):
            source.open_requested.connect(opener.open)
        for source in (opened.saving, page.repairs, page.layers):
            source.reload_requested.connect(opener.reload)
        page.teams.pairing_changed.connect(opener.pair_anew)
        page.layers.wanted_for_all.connect(opener.show_layer_of_all)
        page.layers.switched.connect(self._show_layer)
        opened.saving.benchmark_failed.connect(self._save_in_view)
        opened.saving.changed.connect(self._refresh_status)
        opened.saving.relocation_requested.connect(opener.relocate)
        self.commands.bind("change_files", lambda: opener.choose(opened.journal.request()))
        self.commands.bind("export_report", self._reports.start)
        self.commands.bind("team_reports", self._reports.start_for_teams)
        self.commands.bind("close", lambda: opener.leave(lambda: self.show_session(None)))
        page.drill_down.benchmark_requested.connect(
            lambda other, *choice: self.show_benchmark(other).opened.leaderboard.show_cases(other, *choice)
        )
        page.benchmarks.chosen.connect(self.show_benchmark)
        return page

    def _show_layer(self, twin: Project, key: int | None) -> None:
        """The panels are made anew, as the task may be another. The place in the text stays."""
        assert self.page and self._view_state
        opened = self.page.opened
        project, old = opened.project, opened.selection
        index, words = old.document_index, old.focus.text or (old.case and old.case.place)
        names, export = [run and run.name for run in (old.run, old.compared_run)], opened.saving.export
        self._put_away()
        project.take_view(twin)
        self._view_state.table = replace(self._view_state.table, matching=project.first_matching)
        self._show(project)
        self._go_on(names, index, export)
        assert self.page
        selection = self.page.opened.selection
        same = (
            each.key
            for each in selection.document.mentions
            if each.key == key or (key is None and each.span == (words,))
        )
        found = next(same, None)
        selection.select(index, Focus(text=words) if found is None else Focus(found), reveal=True)
        self._status.say(f"Scoring and editing {layer_choices(project)[layer_in_view(project)]}.")

    def _go_on(self, names: list[str | None], index: int, export: Export | None) -> None:
        """On a new page: with the systems of these names, at this document."""
        assert self.page
        opened = self.page.opened
        runs = {run.name: run for run in opened.project.runs}
        if names[0] in runs:
            opened.selection.set_runs(runs[names[0]], runs.get(names[1] or ""))
        if index:
            opened.selection.select(index, reveal=True)
        if export:
            opened.saving.take_over(export)

    def _save_in_view(self, project: Project, then: Callable[[], object] | None) -> None:
        """A benchmark that cannot be saved comes up, as the ways out are about the one on show."""
        self.show_benchmark(project).opened.saving.save(then)

    def _remember_files(self) -> None:
        if self.store:
            recent.remember(self.store.request(), self.store.named)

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
            QTimer.singleShot(0, self, self._fill_blank)

    def _enable_bars(self, enabled: bool) -> None:
        for bar in filter(None, (self.menuBar(), self.toolbar)):
            bar.setEnabled(enabled)

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind in (ProjectEvent.Kind.SAVED, ProjectEvent.Kind.RUNS_CHANGED):
            self._remember_files()
        self._refresh_status()

    def _refresh_status(self) -> None:
        self.setWindowTitle(window_title(self.opened))
        self._status.describe(self.opened)

    def _prefer(self, preferences: Preferences) -> None:
        has_new_font = preferences.font != Preferences.stored().font
        preferences.store()
        preferences.apply_look()
        self.commands[f"theme_{preferences.theme}"].setChecked(True)
        if self.page:
            self.page.opened.project.author = preferences.signed_as
        if has_new_font and self.page:  # Rows and the canvas are measured when they are made.
            self.show_benchmark(self.page.opened.project, anew=True)

    def _choose_settings(self) -> None:
        dialog = SettingsDialog(self)
        dialog.chosen.connect(self._prefer)
        dialog.open()

    def changeEvent(self, event: QEvent) -> None:
        # Network drives send no notices, so coming back to the window is another time to look.
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow() and self.page:
            self.page.watcher.check_soon()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """For the keys that no command and no widget has taken."""
        action = self.commands.with_keys(QKeySequence(event.keyCombination())) if self._replaceable else None
        if (digit := as_digit(event)) and (focus := QApplication.focusWidget()):
            QApplication.sendEvent(focus, digit)  # It may be a label's key, and else it comes back here.
        elif action and not action.isEnabled():
            self._status.warn(f"Not done. {action.toolTip()}.")
        elif action and not event.spontaneous() and event.text().isdecimal():
            action.trigger()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)) and not self.loading)

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(dropped_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        for picker in self.findChildren(Picker):
            picker.leave()
        if self._may_close or not (self.store and self.store.unsaved()):
            settings().setValue("geometry", self.saveGeometry())
            self._put_away()
            if self.store:
                self.store.close()
                self.store = None
            stop_jobs(self)
        else:
            event.ignore()
            self.opener.leave(self.close_unasked)

    def close_unasked(self) -> None:
        """Unsaved edits stay in the project file."""
        self._may_close = True
        self.close()
