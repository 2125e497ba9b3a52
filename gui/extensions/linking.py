"""Writing ELEVANT's files, and offering to once a save has made them stale."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from ...core.io.writing import in_the_way, name_files, write_files
from ...core.project import Project, ProjectEvent
from ...core.reports.elevant_files import Folder, Source, elevant_folder, is_outdated, refusal
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..controllers.host import OpenGold
from ..dialogs.messages import ask, tell
from ..dialogs.path_field import FOLDER, PathField
from ..state.jobs import Job, stop_jobs
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..widgets import Banner, button, label, literal
from .base import Extension

_COMMAND = "export_elevant"
_WHAT = (
    "The folder gets the gold as it is now, and for each system its eval_results.json, its eval_cases.jsonl and "
    "a copy of its file with the current labels. You are asked before any file is replaced."
)


class ElevantExport(QObject):
    def __init__(
        self,
        store: SessionStore,
        leaderboard: LeaderboardState,
        selection: Selection,
        actions: CommandRegistry,
        banner: Banner,
    ) -> None:
        super().__init__(actions.page)
        self._store, self._offers_made, self._banner, self._selection, self._actions = (
            store,
            leaderboard.view_state.offers_made,
            banner,
            selection,
            actions,
        )
        actions.add(_COMMAND, self._choose, lambda: refusal(store.session.projects))
        selection.project_changed.connect(self._offer)

    def _offer(self, event: ProjectEvent) -> None:
        """Once, and never in place of another message."""
        projects = self._store.session.projects
        if event.kind is not ProjectEvent.Kind.SAVED or _COMMAND in self._offers_made or not self._banner.isHidden():
            return
        if not refusal(projects) and any(map(is_outdated, projects)):
            self._offers_made.add(_COMMAND)
            text = "The systems’ ELEVANT files still have the old labels and results. The scores here are current."
            self._banner.say(text, {"Write refreshed copies…": self._choose})

    def _choose(self) -> None:
        dialog = ElevantDialog(self._actions.page, self._store, self._selection.project)
        dialog.written.connect(self._tell)
        dialog.open()

    def _tell(self, folder: Folder, root: Path) -> None:
        done = f"Wrote {plural(len(folder.files), 'file')} for {plural(folder.runs, 'run')} to {root}."
        self._actions.status_message.emit(done if folder.files else f"The files in {root} are up to date.")
        if folder.files and folder.notes:
            why = "Some figures in eval_results.json are null or approximate. The details say which, and what helps."
            tell(self._actions.page, done, why, "\n\n".join(folder.notes))


class ElevantDialog(QDialog):
    written = Signal(object, object)

    def __init__(self, parent: QWidget, store: SessionStore, project: Project) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Write ELEVANT files")
        self._store, self._project = store, project
        self._is_writing = False
        projects, home = store.session.projects, store.request().gold.resolve().parent
        self.target = PathField("To", "A folder", FOLDER)
        self.target.set_path((home.parent if home.name == "benchmarks" else home) / "elevant-refreshed")
        self.everything = QCheckBox(literal(f"All {len(projects)} benchmarks, not only {project.name}"))
        self.everything.setChecked(not project.runs or any(is_outdated(e) for e in projects if e is not project))
        self.status = label(role="muted", wraps=True)
        self.progress = QProgressBar(maximum=100)
        self.progress.hide()
        self.write_button = button("Write", self._prepare)
        self.write_button.setDefault(True)
        self.target.changed.connect(lambda: self.write_button.setEnabled(self.target.path() is not None))
        form, footer, layout = QFormLayout(), QHBoxLayout(), QVBoxLayout(self)
        form.addRow("&To", self.target)
        form.addRow("", self.everything)
        footer.addWidget(self.progress, 1)
        footer.addStretch()
        footer.addWidget(button("Cancel", self.reject))
        footer.addWidget(self.write_button)
        layout.addWidget(label(_WHAT, wraps=True))
        layout.addLayout(form)
        layout.addWidget(self.status, 1)
        layout.addLayout(footer)
        form.setRowVisible(self.everything, len(projects) > 1)  # Any earlier, it would flash up as a window.
        self.resize(680, 210)

    def done(self, arg__1: int) -> None:
        if not self._is_writing:  # Writing cannot be called back, so it must not seem cancelled.
            stop_jobs(self)
            super().done(arg__1)

    def _say(self, text: str, is_busy: bool = False, role: str = "muted") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)
        self.progress.setVisible(is_busy)
        for widget in (self.target, self.everything, self.write_button):
            widget.setEnabled(not is_busy)

    def _start(self, work: Callable[[Job], Any], then: Callable[[Any], None]) -> None:
        job = Job(work, self)
        job.progressed.connect(self._show_progress)
        job.succeeded.connect(then)
        job.failed.connect(self._fail)
        job.start()

    def _show_progress(self, doing: str, share: float) -> None:
        self.status.setText(f"{doing}…")
        self.progress.setValue(round(share * 100))

    def _fail(self, error: Exception) -> None:
        self._is_writing = False
        self._say(str(error), role="bad")
        self.target.setFocus()

    def _prepare(self) -> None:
        if (root := self.target.path()) is None:
            return
        sources = [
            Source.of(project, journal.files.path, not journal.files.unsaved_documents())
            for project, journal in self._store.journals.items()
            if project is self._project or self.everything.isChecked()
        ]

        def work(job: Job) -> tuple[Folder, list[Path]]:
            folder = elevant_folder(sources, root, job.report)
            return folder, in_the_way(folder.files)

        self.progress.setValue(0)
        self._say("Evaluating…", is_busy=True)
        self._start(work, lambda result: self._confirm(root, *result))

    def _confirm(self, root: Path, folder: Folder, existing: list[Path]) -> None:
        if not existing:
            self._write(root, folder)
            return
        self._say("")
        caveat = " Some of the new figures are null or approximate; see the details." if folder.notes else ""
        ask(
            self,
            f"Replace {name_files(existing)}?",
            f"What is there now will be lost.{caveat}",
            {"Replace": lambda: self._write(root, folder), "Cancel": self.target.setFocus},
            "\n".join([*(str(path.relative_to(root)) for path in existing), "", *folder.notes]),
            default=-1,
        )

    def _write(self, root: Path, folder: Folder) -> None:
        def finish(_: None) -> None:
            self._is_writing = False
            self.accept()
            self.written.emit(folder, root)

        self._is_writing = True
        self._say("Writing…", is_busy=True)
        self._start(lambda job: write_files(folder.files), finish)


class LinkingExtension(Extension):
    def attach(self, opened: OpenGold) -> None:
        ElevantExport(opened.store, opened.leaderboard, opened.selection, opened.actions, opened.banner)


EXTENSION = LinkingExtension()
