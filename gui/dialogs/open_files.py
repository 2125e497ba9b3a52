"""Choosing gold and systems. The files load while the dialog is up, so it can say what they are and how they pair."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.formats import format_named
from ...core.model.problems import counted
from ...core.project import Project, Request
from ...core.project.guessing import guess_request
from ...core.project.opening import open_for_window
from ...core.scoring import TASK_NAMES, task_class
from .. import theme
from ..background import Job, stop_jobs
from ..drops import dropped_paths
from ..widgets import button, label
from .messages import choose_paths
from .path_field import FILE, FOLDER, PathField
from .task_options import TaskOptions

_PATH = Qt.ItemDataRole.UserRole
_TYPING_PAUSE_MS = 250


class OpenDialog(QDialog):
    opened = Signal(Project)

    def __init__(self, parent: QWidget, request: Request | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Open gold and systems")
        self.setAcceptDrops(True)
        self._project: Project | None = None
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self._load)

        self.gold = PathField("Gold", "An ELEVANT or TBF file, or a brat folder", FILE, FOLDER)
        self.summary = label(wraps=True)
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
        self.open_button = button("Open", self._finish)
        self.open_button.setDefault(True)
        self.progress = QProgressBar(maximum=100)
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
        buttons.addWidget(button("Add a brat folder…", lambda: self._browse(FOLDER)))
        buttons.addWidget(self.remove_button)
        buttons.addWidget(self.swap_button)
        buttons.addStretch()
        form = QFormLayout()
        form.addRow("&Gold", self.gold)
        form.addRow("", self.summary)
        form.addRow("&Systems", self.systems)
        form.addRow("", buttons)
        form.addRow("Te&xts", self.texts)
        form.addRow("&Task", self.task)
        for name in TASK_NAMES:
            self.task.addItem(task_class(name).title, name)
        self.options = TaskOptions(form, self)
        footer = QHBoxLayout()
        footer.addWidget(self.progress, 1)
        footer.addStretch()
        footer.addWidget(button("Cancel", self.close))
        footer.addWidget(self.open_button)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addLayout(footer)

    def set_request(self, request: Request) -> None:
        self.gold.set_path(request.gold)
        self.texts.set_path(request.texts)
        self.task.setCurrentIndex(max(0, self.task.findData(request.task)))
        self.options.set(request.options)
        self.systems.clear()
        self.add_systems(list(request.systems))

    def add_systems(self, paths: list[Path]) -> None:
        for path in paths:
            if path not in self._system_paths():
                item = QTreeWidgetItem(self.systems, [path.name])
                item.setData(0, _PATH, str(path))
                item.setToolTip(0, theme.plain_tooltip(str(path)))
        self._invalidate()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dropped_paths(event)
        if self.gold.path():
            self.add_systems(paths)
        elif request := guess_request(paths):
            self.set_request(request)

    def closeEvent(self, arg__1: QCloseEvent) -> None:
        self.reject()

    def done(self, arg__1: int) -> None:
        self._timer.stop()
        stop_jobs(self)
        super().done(arg__1)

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
        self.open_button.setEnabled(self._project is not None)

    def _invalidate(self) -> None:
        if self._job:
            self._job.cancel()
        self._project = self._job = None
        self.progress.hide()
        self._say("Loading…" if self.gold.path() else "Choose the gold, or drop gold and systems here.", "muted")
        self._enable_buttons()
        self._timer.start()

    def _say(self, text: str, colour: str) -> None:
        self.summary.setText(text)
        self.summary.setStyleSheet(f"color: {getattr(theme.current(), colour)}")

    def _load(self) -> None:
        if (gold := self.gold.path()) is None:
            return
        options = self.options.get()
        request = Request(gold, tuple(self._system_paths()), self.texts.path(), self.task.currentData(), options)
        self._job = Job(lambda job: open_for_window(request, job.report), self)
        self._job.progressed.connect(self._show_progress)
        self._job.succeeded.connect(self._show_project)
        self._job.failed.connect(self._show_error)
        self._job.start()

    def _show_progress(self, doing: str, share: float) -> None:
        self._say(f"{doing}…", "muted")
        self.progress.setValue(round(share * 100))
        self.progress.show()

    def _show_error(self, error: Exception) -> None:
        self._job = None
        self.progress.hide()
        self._say(str(error), "bad")
        self.options.show_for(None)

    def _show_project(self, project: Project) -> None:
        self._project, self._job = project, None
        self.progress.hide()
        self._say(_describe(project), "ink")
        self.task.setItemText(0, f"Recognised: {project.task.title}" if self.task.currentIndex() == 0 else "Recognise")
        self.options.show_for(project.task)
        runs = {run.path: run for run in project.runs}
        for item, path in zip(self._items(), self._system_paths(), strict=True):
            run, problem = runs.get(path), project.unusable.get(path)
            status = f"{run.answered} of {run.expected} pair" if run else ""
            status += f", {counted(len(run.problems), 'warning')}" if run and run.problems else ""
            status = (
                f"Line {problem.line}: {problem.message}"
                if problem and problem.line
                else problem.message
                if problem
                else status
            )
            item.setText(1, format_named(run.format).title if run else "")
            item.setText(2, status)
            item.setToolTip(2, theme.plain_tooltip("\n".join(map(str, run.problems[:5] if run else [problem]))))
            item.setForeground(2, QColor(theme.current().ink if run else theme.current().bad))
        self._enable_buttons()

    def _finish(self) -> None:
        if project := self._project:
            self.accept()
            self.opened.emit(project)


def _describe(project: Project) -> str:
    documents = project.gold.documents
    with_text = sum(document.text is not None for document in documents)
    parts = [
        project.format.title,
        counted(len(documents), "document"),
        counted(sum(len(document.mentions) for document in documents), "mention"),
        "all texts found" if with_text == len(documents) else f"texts found for {with_text} of them",
    ]
    if project.gold.in_tokens or any(document.tokens for document in documents):
        tables = sum(document.tokens is not None for document in documents)
        parts.append(f"{'token mode, ' if project.gold.in_tokens else ''}{counted(tables, 'token table')}")
    if any(run.path == project.gold.path for run in project.runs):
        parts.append("it is also a system")
    if project.gold.problems:
        parts.append(counted(len(project.gold.problems), "warning"))
    return " · ".join(parts)
