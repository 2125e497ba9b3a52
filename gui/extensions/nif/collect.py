"""Collecting a run from a web service, with its failures by document."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ....core.formats.stripping import GIVEN
from ....core.io.writing import write_files
from ....core.model import InputError
from ....core.project import Project
from ....core.services import USUAL_TIMEOUT
from ....core.services.nif_client import Collection, url_fault
from ....core.text.wording import plural
from ...dialogs.messages import ask
from ...dialogs.path_field import NEW_FILE, PathField
from ...panels.table import LazyTable
from ...state.jobs import Job, stop_jobs
from ...widgets import button, label

_WHAT = "Each document’s text is posted to this address as NIF. The answers are saved as a run, and scored."


class CollectDialog(QDialog):
    collected = Signal(Path)

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Collect a run from a web service")
        self._gold = project.gold
        self._collection: Collection | None = None
        self._job: Job | None = None
        self._failed: list[tuple[int, str]] = []
        self._target = Path()
        self._saved: tuple[Path, int] | None = None
        """The file that was written last, and how many answers it holds."""
        self.url = QLineEdit(placeholderText="http://host:port/path")
        self.target = PathField("Save as", "A NIF file", NEW_FILE)
        self.target.set_path(project.gold.path.resolve().with_name("service.ttl"))
        self.given, self.timeout = QComboBox(), QSpinBox(minimum=1, maximum=3600, value=USUAL_TIMEOUT, suffix=" s")
        self.given.addItems(list(GIVEN.values()))
        self.given.setCurrentText(GIVEN[project.task.usually_given])
        self.status, self.progress = label(wraps=True), QProgressBar(maximum=100)
        self.failures = LazyTable("Failures", {"Document": 170, "What went wrong": 0}, self._cells, lambda *_: None)
        self.start, self.stop = button("Collect", self._confirm), button("Close", self.reject)
        self.start.setDefault(True)
        self._lay_out()
        for signal in (self.url.textChanged, self.target.changed, self.given.currentIndexChanged):
            signal.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        layout, form, footer = QVBoxLayout(self), QFormLayout(), QHBoxLayout()
        layout.addWidget(label(_WHAT, wraps=True))
        layout.addLayout(form)
        self._fields = {
            "&Address": self.url,
            "&Send": self.given,
            "&Wait for each": self.timeout,
            "Sa&ve as": self.target,
        }
        for title, field in self._fields.items():
            form.addRow(title, field)
        layout.addWidget(self.status)
        layout.addWidget(self.failures, 100)
        layout.addStretch(1)
        layout.addLayout(footer)
        footer.addWidget(self.progress, 100)
        footer.addStretch(1)
        footer.addWidget(self.stop)
        footer.addWidget(self.start)
        self.resize(720, 270)

    def _cells(self, row: int) -> list[str]:
        index, cause = self._failed[row]
        return [self._gold.documents[index].label, cause]

    def _wanted(self) -> tuple[str, str]:
        return self.url.text().strip(), list(GIVEN)[self.given.currentIndex()]

    def _begun(self) -> Collection | None:
        """The collection so far, if it is of what the fields say."""
        collection = self._collection
        return collection if collection and (collection.url, collection.given) == self._wanted() else None

    def _refresh(self) -> None:
        is_busy, begun = self._job is not None, self._begun()
        for field in self._fields.values():
            field.setEnabled(not is_busy)
        self.progress.setVisible(is_busy)
        self.stop.setText("Stop" if is_busy else "Close")
        self.start.setText("Ask for the rest" if begun and begun.answers else "Collect")
        self.start.setEnabled(not is_busy and bool(self.url.text().strip()) and self.target.path() is not None)
        self._failed = sorted(dict(self._collection.failures).items()) if self._collection else []
        self.failures.set_count(len(self._failed))
        self.failures.setVisible(bool(self._failed))
        if self._failed:
            self.resize(self.width(), max(self.height(), 400))

    def _confirm(self) -> None:
        if (target := self.target.path()) is None:
            return
        if fault := url_fault(self._wanted()[0]):
            self.status.setText(f"{fault}.")
        elif target.resolve() in {path.resolve() for path in self._gold.digests}:
            self.status.setText(f"{target.name} is the gold itself; name another file.")
        elif target.exists() and not (self._begun() and self._saved and self._saved[0] == target):
            choices = {"Replace": lambda: self._collect(target), "Cancel": None}
            ask(self, f"Replace {target.name}?", "What is there now will be lost.", choices, default=-1)
        else:
            self._collect(target)

    def _collect(self, target: Path) -> None:
        if (collection := self._begun()) is None:
            collection = self._collection = Collection(self._gold, *self._wanted())
            self._saved = None
        timeout, documents = self.timeout.value(), self._gold.documents
        self._target = target

        def work(job: Job) -> None:
            collection.collect(timeout, lambda done, total: job.report(documents[done].label, done / total))

        self._job = job = Job(work, self)
        job.progressed.connect(self._show_progress)
        job.succeeded.connect(self._finish)
        job.failed.connect(lambda error: self._finish(str(error)))
        job.start()
        self._refresh()
        self.stop.setFocus()

    def _show_progress(self, document: str, share: float) -> None:
        self.status.setText(f"Asking for {document}…")
        self.progress.setValue(round(share * 100))
        self._refresh()

    def _finish(self, error: str | None = None) -> None:
        assert self._collection
        # A stopped job may still be waiting for an answer, and must not change what is shown or saved.
        collection = self._collection = self._collection.copy()
        self._job, answered, asked = None, len(collection.answers), len(self._gold.documents)
        try:
            if answered and self._saved != (self._target, answered):
                write_files({self._target: collection.as_file(self._target)})
                self._saved = self._target, answered
                self.collected.emit(self._target)
        except InputError as refusal:
            error = f"{refusal}. The answers are kept: choose another file, and ask for the rest."
        saved = f"Saved the answers for {answered:,} of {plural(asked, 'document')} as {self._target.name}."
        self.status.setText(error or (saved if answered else "No document was answered, so nothing was saved."))
        self._refresh()
        if answered == asked and not error:
            self.accept()

    def reject(self) -> None:
        if self._job:
            stop_jobs(self)
            self._finish()
        else:
            super().reject()
