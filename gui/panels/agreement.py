"""How far the annotators agree, and the step from their files to one gold."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from ...core.formats.parts.texts import texts_folder
from ...core.io.writing import in_the_way, write_files
from ...core.model import InputError
from ...core.options import ALL_PEERS, OTHER_PEERS, TOKENS
from ...core.project import OpenRequest, ProjectEvent
from ...core.project.progress import Status
from ...core.reports.agreement_table import HEADER, LEGEND, agreement_rows
from ...core.reviewing.agreement import agreement
from ...core.storage.agreed_gold import agreed_files
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry, needs_edits
from ..dialogs.messages import choose_paths, tell
from ..state.jobs import Job
from ..state.leaderboard import LeaderboardState
from ..state.selection import Selection
from ..widgets import ElidedLabel, action_button
from .table import LazyTable


class AgreementPanel(LazyTable):
    open_requested = Signal(object)

    def __init__(self, selection: Selection, actions: CommandRegistry, leaderboard: LeaderboardState) -> None:
        self.rows: list[list[str]] = []
        widths = dict[str, int](zip(HEADER, (320, 80, 80, 80, 90, 90, 0), strict=True))
        super().__init__("Agreement", widths, lambda row: self.rows[row], lambda row, column: None)
        self._project = selection.project
        self._leaderboard = leaderboard
        self._job: Job | None = None
        self._documents: frozenset[int] | None = None
        actions.add("adjudicate", self._choose_target, self._needs_annotators, partial(needs_edits, selection.project))
        self.controls, self.caption = QWidget(), ElidedLabel("About the figures")
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.caption, 1)
        row.addWidget(action_button("Adjudicate…", actions["adjudicate"]))
        selection.project_changed.connect(self._on_project_changed)
        leaderboard.changed.connect(
            lambda: self._job and self._wanted_documents() != self._documents and self._measure()
        )

    def _needs_annotators(self) -> str:
        if self._project.task.options.peers != ALL_PEERS:
            return "This gold is being adjudicated already; go to Review"
        return "" if len(self._project.runs) > 1 else "This needs two annotators"

    def showEvent(self, event: QShowEvent) -> None:
        if self._job is None:
            self._measure()

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.RUNS_CHANGED and self._job:
            self._measure()

    def _wanted_documents(self) -> frozenset[int] | None:
        return self._project.progress.having(Status.DONE) if self._leaderboard.view.done_only else None

    def _measure(self) -> None:
        if self._job:
            self._job.cancel()
        subject, self._documents = self._project.review_input, self._wanted_documents()
        subject = subject if self._documents is None else subject.keeping_to(self._documents)
        self.caption.set_text("Measuring…")
        self._job = Job(lambda job: agreement(subject, lambda done: job.report("", done)), self)
        self._job.succeeded.connect(lambda result: self._show(agreement_rows(result)))
        self._job.start()

    def _show(self, rows: list[list[str]]) -> None:
        self.rows = rows
        self.set_count(len(rows))
        lead = "" if self._documents is None else f"On {plural(len(self._documents), 'finished document')}. "
        self.caption.set_text(LEGEND if len(self._project.runs) > 1 else "Add a second annotator's file.", lead=lead)

    def _choose_target(self) -> None:
        gold = self._project.gold.path
        dialog = choose_paths(
            self, "Name the new gold", QFileDialog.FileMode.AnyFile, lambda paths: self._write(paths[0])
        )
        dialog.setDirectory(str(gold.resolve().parent))
        dialog.selectFile("adjudicated" + ("" if gold.is_dir() else "".join(gold.suffixes[-2:])))

    def _write(self, target: Path) -> None:
        project, subject = self._project, self._project.review_input
        annotators = [run.path for run in project.runs]

        def write(_: Job) -> None:
            files = agreed_files(subject, target, annotators, project.texts)
            if existing := in_the_way(files):
                raise InputError("exists", "it exists already; give the new gold a name of its own", existing[0])
            write_files(files)

        texts = project.texts or (None if project.format.capabilities.text else texts_folder(project.gold))
        options = project.task.options.changed(
            peers=OTHER_PEERS, tokens=project.task.options[TOKENS] or project.gold.tokens
        )
        request = OpenRequest(target, tuple(run.path for run in project.runs), texts, project.task.name, options)
        job = Job(write, self)
        job.succeeded.connect(lambda: self.open_requested.emit(request))
        job.failed.connect(lambda error: tell(self, "The new gold was not written.", error))
        job.start()
