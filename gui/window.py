"""The main window: menus, the status bar, and whichever page is showing."""

import getpass
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QWidget

from ..core.model.problems import counted
from ..core.project import Notice, Project
from ..core.project.demos import DEMOS
from ..core.project.safekeeping import Safekeeping
from . import recent, theme
from .actions import COMMANDS, RECENT_MENU, build_menus
from .application import set_theme
from .background import stop_jobs
from .command import Actions
from .dialogs.keys import show_keys
from .dialogs.picker import Picker
from .drops import dropped_paths
from .gold_files import GoldCommands
from .opener import Opener
from .panels.welcome import LoadingPage, WelcomePage
from .settings import settings
from .system_files import SystemFiles, Watcher
from .toolbar import Toolbar
from .widgets import label, literal
from .workspace import Workspace

_MESSAGE_MS = 12_000
_FRAME = QSize(8, 48)
"""Room for the title bar and borders, which a window's size leaves out."""


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.gold: GoldCommands | None = None
        self.systems: SystemFiles | None = None
        self.toolbar: Toolbar | None = None
        self.loading: LoadingPage | None = None
        self.opener = Opener(self)
        self._watcher: Watcher | None = None
        self._may_close = False
        self._replaceable: list[QWidget | Actions] = []
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        self.summary = label(role="muted")
        self.statusBar().addPermanentWidget(self.summary)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(4, 0, 8, 0)
        set_theme(str(settings().value("theme", "system")))
        room = self.screen().availableSize()
        self.resize(QSize(1400, 860).boundedTo(room - _FRAME))
        self.statusBar().messageChanged.connect(self._colour_message)
        if isinstance(geometry := settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.show_project(None)

    def show_project(self, opened: tuple[Project, Safekeeping] | None, document: int = 0) -> None:
        """Menus and panels are made anew for each project, so that nothing of the last one stays connected."""
        self._put_away()
        self.commands = Actions(COMMANDS, self)
        self.menus = build_menus(self.menuBar(), self.commands)
        self._bind_general_commands()
        page = (
            self._build_workspace(*opened)
            if opened
            else WelcomePage(self.commands, recent.recent_files(), self.opener.reopen)
        )
        self._replaceable += [page, self.commands, *self.menus.values()]
        self._pages.setCurrentIndex(self._pages.addWidget(page))
        page.setFocus()
        self._refresh_status()
        if self.workspace and document:
            self.workspace.selection.select(document, reveal=True)

    def _put_away(self) -> None:
        self.end_loading()
        if self.workspace:
            stop_jobs(self.workspace)
            self.workspace.keeper.close()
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
        self.workspace = self.gold = self.systems = self.toolbar = self._watcher = None

    def _bind_general_commands(self) -> None:
        opener, bind = self.opener, self.commands.bind
        bind("open", opener.choose)
        bind("open_project", opener.choose_project)
        bind("new_gold", opener.new_gold)
        bind("convert", opener.convert)
        bind("clear_recent", recent.forget_all)
        bind("quit", self.close)
        bind("keys", lambda: show_keys(self, self.commands))
        for name in DEMOS:
            bind(f"demo_{name}", partial(opener.demo, name))
        for choice in ("system", "light", "dark"):
            bind(f"theme_{choice}", partial(self._choose_theme, choice)).setChecked(
                choice == settings().value("theme", "system")
            )
        self.menus[RECENT_MENU].aboutToShow.connect(partial(self._list_recent, self.menus[RECENT_MENU]))

    def _build_workspace(self, project: Project, keeper: Safekeeping) -> Workspace:
        project.author = str(settings().value("author", "")) or _login_name()
        self.workspace = workspace = Workspace(project, keeper, self.commands, self._pages)
        self.gold = GoldCommands(workspace)
        self.systems = SystemFiles(workspace)
        self._watcher = Watcher(workspace, self.systems)
        self.toolbar = Toolbar(workspace.selection, self.commands, workspace.text.search_box)
        self.addToolBar(self.toolbar)
        self._replaceable.append(self.toolbar)
        workspace.said.connect(lambda text: self.statusBar().showMessage(text, _MESSAGE_MS))
        workspace.selection.project_changed.connect(self._follow)
        self.gold.open_requested.connect(self.opener.open)
        self.gold.changed.connect(self._refresh_status)
        self.gold.reload_requested.connect(self.opener.reload)
        self._watcher.reload_requested.connect(self.opener.reload)
        self._watcher.save_as_requested.connect(self.commands["save_as"].trigger)
        self.commands.bind("change_files", lambda: self.opener.choose(keeper.request()))
        self.commands.bind("close", lambda: self.opener.leave(lambda: self.show_project(None)))
        self.commands.bind(
            "author", lambda: workspace.editor.pick("Your name", [], self._set_author, text=project.author)
        )
        recent.remember(recent.Recent(keeper.request(), keeper.named))
        if keeper.problem:
            workspace.banner.say(f"Unsaved edits would not survive a crash: {keeper.problem}")
        elif project.unusable:
            first, *others = project.unusable.values()
            more = f" ({counted(len(others), 'more file')} cannot be used either.)" if others else ""
            workspace.banner.say(
                f"Not scored: {first}{more}", {"Show problems": lambda: workspace.show_panel(workspace.problems)}
            )
        elif note := project.gold.left_out:
            workspace.banner.say(f"{note}.", {"Show problems": lambda: workspace.show_panel(workspace.problems)})
        return workspace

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
        if self.workspace and notice.kind in (Notice.Kind.SAVED, Notice.Kind.RUNS_CHANGED):
            recent.remember(recent.Recent(self.workspace.keeper.request(), self.workspace.keeper.named))
        self._refresh_status()

    def _refresh_status(self) -> None:
        if not (self.workspace and self.gold):
            self.setWindowTitle("Goldsmith")
            self.summary.clear()
            return
        project, files = self.workspace.project, self.workspace.keeper.files
        unsaved, documents = len(files.unsaved_documents()), project.gold.documents
        name = files.path.resolve().name
        short_name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 200)
        parts = [
            f"{'Editing' if project.format.abilities.edits else 'Viewing'} {short_name} ({project.format.title})",
            counted(sum(len(document.mentions) for document in documents), "mention"),
            f"unsaved edits in {counted(unsaved, 'document')}" if unsaved else "saved",
        ]
        if self.gold.export:
            state = "outdated (Ctrl+E exports again)" if self.gold.export_is_outdated else "up to date"
            parts.append(f"{self.gold.export.target.name} is {state}")
        self.summary.setText(" · ".join(parts))
        self.setWindowTitle(f"{name}{' •' if unsaved else ''} – Goldsmith")

    def _colour_message(self, message: str) -> None:
        is_refusal = message.startswith("Not done") or "Warning:" in message
        sheet = f"QStatusBar {{ color: {theme.current().bad}; font-weight: 600; }}" if is_refusal else ""
        if sheet != self.statusBar().styleSheet():
            self.statusBar().setStyleSheet(sheet)

    def _list_recent(self, menu: QMenu) -> None:
        *entries, separator, clear = menu.actions()
        for old in entries:
            menu.removeAction(old)
            old.deleteLater()
        listed = recent.recent_files()
        for entry in listed:
            action = QAction(literal(f"{entry.title}  ({entry.folder})"), menu)
            action.triggered.connect(lambda _=False, entry=entry: self.opener.reopen(entry))
            menu.insertAction(separator, action)
        clear.setEnabled(bool(listed))

    def _choose_theme(self, choice: str) -> None:
        settings().setValue("theme", choice)
        set_theme(choice)

    def _set_author(self, name: str) -> None:
        settings().setValue("author", name)
        if self.workspace:
            self.workspace.project.author = name or _login_name()

    def changeEvent(self, event: QEvent) -> None:
        # Network drives send no notices, so coming back to the window is another time to look.
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow() and self._watcher:
            self._watcher.check_soon()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if refusal := self.commands.refusal_for(QKeySequence(event.keyCombination())):
            self.statusBar().showMessage(f"Not done. {refusal}.", _MESSAGE_MS)
        super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)) and not self.loading)

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(dropped_paths(event))

    def closeEvent(self, event: QCloseEvent) -> None:
        for picker in self.findChildren(Picker):
            picker.leave()
        if self._may_close or not (self.workspace and self.workspace.keeper.files.unsaved_documents()):
            settings().setValue("geometry", self.saveGeometry())
            self._put_away()
            stop_jobs(self)
        else:
            event.ignore()
            self.opener.leave(self.close_unasked)

    def close_unasked(self) -> None:
        """Unsaved edits stay in the project file."""
        self._may_close = True
        self.close()


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
