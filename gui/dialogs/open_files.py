"""Choosing gold and systems. The files load while the dialog is up, so it can say what they are and how they pair."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ...core.formats import format_named
from ...core.loading.detect_roles import guess_request, lacks_gold
from ...core.loading.project import options_heeded
from ...core.loading.session import benchmarks_in, open_session_for_window
from ...core.loading.submissions import annotations_in, submissions
from ...core.model import Problem
from ...core.options import ENCODING, PEERS
from ...core.project import OpenRequest, Project
from ...core.project.session import Session
from ...core.tasks import declared_options, task_class, task_names
from ...core.text.wording import plural
from ..widgets import button, theme
from ..widgets.drops import dropped_paths
from ..widgets.flags import without_flags
from .messages import choose_paths
from .path_field import FILE, FOLDER, PathField
from .preview import Preview, Work
from .task_options import TaskOptions

_PATH = Qt.ItemDataRole.UserRole
_NAMED = 6


class OpenDialog(QDialog):
    opened = Signal(Session)

    def __init__(self, parent: QWidget, request: OpenRequest | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Open gold and systems")
        self.setAcceptDrops(True)
        self._session: Session | None = None
        self.open_button = button("Open", self._finish)
        self._work = Preview(self, self.open_button, self._plan)
        self._work.succeeded.connect(self._show_desk)
        self._work.failed.connect(self._show_failure)

        self.gold = PathField("Gold", "A gold file, a brat folder, or a folder of benchmarks", FILE, FOLDER)
        self.gold.browsed.connect(self._unpack_gold)
        self.summary = self._work.status
        self.systems = QTreeWidget()
        self.systems.setRootIsDecorated(False)
        self.systems.setAccessibleName("Systems")
        self.systems.setHeaderLabels(["File", "Format", "Documents"])
        self.systems.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.systems.setColumnWidth(0, 250)
        self.systems.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.systems.itemSelectionChanged.connect(self._enable_buttons)
        self.texts = PathField("Texts", "Only if they are not in txt/ beside the gold", FOLDER)
        self.task = QComboBox()
        self.task.addItem("Recognise from the files", None)
        self._lay_out()
        for field in (self.gold, self.texts, self.options):
            field.changed.connect(self._invalidate)
        self.task.currentIndexChanged.connect(self._invalidate)
        self._invalidate()
        if request:
            self.set_request(request)
        self.resize(800, 560)

    def _lay_out(self) -> None:
        self.remove_button = button("Remove", self._remove)
        self.swap_button = button("Make it the gold", self._swap)
        buttons = QHBoxLayout()
        buttons.addWidget(button("Add files…", lambda: self._browse(QFileDialog.FileMode.ExistingFiles)))
        buttons.addWidget(button("Add a folder…", lambda: self._browse(FOLDER)))
        buttons.addWidget(self.remove_button)
        buttons.addWidget(self.swap_button)
        buttons.addStretch()
        form = self._work.form
        form.addRow("&Gold", self.gold)
        form.addRow("", self.summary)
        form.addRow("&Systems", self.systems)
        form.addRow("", buttons)
        form.addRow("Te&xts", self.texts)
        form.addRow("&Task", self.task)
        for name in task_names():
            self.task.addItem(task_class(name).title, name)
        self.options = TaskOptions(form, self, (PEERS, *declared_options().values(), ENCODING))
        self._work.add_buttons()

    def set_request(self, request: OpenRequest) -> None:
        self.gold.set_path(request.gold)
        self.texts.set_path(request.texts)
        self.task.setCurrentIndex(max(0, self.task.findData(request.task)))
        self.options.set(request.options)
        self.systems.clear()
        self.add_systems(list(request.systems))

    def add_systems(self, paths: list[Path]) -> None:
        for path in submissions(paths, self.gold.path()):
            if path not in self._system_paths():
                item = QTreeWidgetItem(self.systems, [path.name])
                item.setData(0, _PATH, str(path))
                item.setToolTip(0, theme.plain_tooltip(str(path)))
        self._invalidate()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dropped_paths(event)
        if not self.gold.path() and len(paths) == 1 and len(benchmarks_in(OpenRequest(paths[0]))) > 1:
            self.gold.set_path(paths[0])
        elif self.gold.path() or lacks_gold(paths):
            self.add_systems(paths)
        else:
            self._guess(paths)

    def _unpack_gold(self) -> None:
        """A folder with a gold and its systems in it fills the dialog."""
        if (path := self.gold.path()) and annotations_in(path) and not benchmarks_in(OpenRequest(path)):
            self._guess([path])

    def _guess(self, paths: list[Path]) -> None:
        if request := guess_request(paths, self._request(paths[0])):
            self.set_request(replace(request, systems=(*self._system_paths(), *request.systems)))

    def _items(self) -> list[QTreeWidgetItem]:
        return [item for row in range(self.systems.topLevelItemCount()) if (item := self.systems.topLevelItem(row))]

    def _system_paths(self) -> list[Path]:
        return [Path(item.data(0, _PATH)) for item in self._items()]

    def _browse(self, mode: QFileDialog.FileMode) -> None:
        choose_paths(self, "Add systems", mode, self.add_systems)

    def _remove(self) -> None:
        self.systems.takeTopLevelItem(self.systems.currentIndex().row())
        self._invalidate()

    def _swap(self) -> None:
        previous = self.gold.path()
        self.gold.set_path(self._system_paths()[self.systems.currentIndex().row()])
        self._remove()
        self.add_systems([previous] if previous else [])

    def _enable_buttons(self) -> None:
        for each in (self.remove_button, self.swap_button):
            each.setEnabled(bool(self.systems.selectedItems()))

    def _invalidate(self) -> None:
        self._session = None
        self._work.restart("Loading…" if self.gold.path() else "Choose the gold, or drop gold and systems here.")
        self._enable_buttons()

    def _request(self, gold: Path) -> OpenRequest:
        return OpenRequest(
            gold, tuple(self._system_paths()), self.texts.path(), self.task.currentData(), self.options.get()
        )

    def _plan(self) -> Work | None:
        if (gold := self.gold.path()) is None:
            return None
        request = self._request(gold)
        return lambda job: open_session_for_window(request, job.report)

    def _offer_tasks(self, project: Project | None) -> None:
        """Lists the tasks that the gold can serve, or all if no gold is loaded."""
        model = self.task.model()
        assert isinstance(model, QStandardItemModel)
        for row, name in enumerate(task_names(), 1):
            model.item(row).setEnabled(project is None or task_class(name).fits(project.format.capabilities))

    def _show_failure(self, error: Exception) -> None:
        self.options.show_after(error)
        self._offer_tasks(None)

    def _show_desk(self, session: Session) -> None:
        self._session, project = session, session.projects[0]
        self._work.say(_describe_folder(session) if session.folder else _describe(project))
        self.task.setItemText(0, f"Recognised: {project.task.title}" if self.task.currentIndex() == 0 else "Recognise")
        self._offer_tasks(project)
        self.options.show_for(options_heeded(project))
        runs = {run.path: run for run in project.runs}
        for item, path in zip(self._items(), self._system_paths(), strict=True):
            run, problem = runs.get(path), project.unusable.get(path)
            is_waiting = path in project.waiting
            status = f"{run.answered} of {run.expected} pair" if run else "Loads once the window is open" * is_waiting
            status += f", {plural(len(run.problems), 'warning')}" if run and run.problems else ""
            status = _placed(problem) if problem else status
            item.setText(1, format_named(run.format).title if run else "")
            item.setText(2, status)
            item.setToolTip(2, theme.plain_tooltip("\n".join(map(str, run.problems[:5] if run else [problem or ""]))))
            item.setForeground(2, QColor(theme.current().ink if run or is_waiting else theme.current().bad))
        self._enable_buttons()

    def _finish(self) -> None:
        if session := self._session:
            self.accept()
            self.opened.emit(session)


def _describe_folder(session: Session) -> str:
    names = ", ".join(project.name for project in session.projects[:_NAMED]) + ", …" * (len(session.projects) > _NAMED)
    runs = plural(sum(len(project.runs) for project in session.projects), "result")
    unusable = f" · {plural(len(session.unusable_files), 'unusable file')}" if session.unusable_files else ""
    return f"{plural(len(session.projects), 'benchmark')} ({names}) · {runs}{unusable}"


def _describe(project: Project) -> str:
    documents = project.gold.documents
    with_text = sum(document.text is not None for document in documents)
    parts = [
        project.format.describe(project.gold),
        plural(len(documents), "document"),
        project.size,
    ]
    if not project.task.adapter:
        parts.append("all texts found" if with_text == len(documents) else f"texts found for {with_text} of them")
    if project.gold.in_tokens or (project.gold.tokens and any(document.tokens for document in documents)):
        tables = sum(document.tokens is not None for document in documents)
        parts.append(f"{'token mode, ' if project.gold.in_tokens else ''}{plural(tables, 'token table')}")
    if any(run.path == project.gold.path for run in project.runs):
        parts.append("it is also a system")
    if project.gold.problems:
        parts.append(plural(len(project.gold.problems), "warning"))
    if not project.format.capabilities.edits:
        parts.append("only read: Save as gives a file to edit")
    return "\n".join([" · ".join(parts), *(_placed(problem) for problem in project.gold.problems[:1])])


def _placed(problem: Problem) -> str:
    return without_flags(f"Line {problem.line}: {problem.message}" if problem.line else problem.message)
