"""Writing a corpus somewhere else: Save As, Convert and New gold. It shows the output and the losses first."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from ...core.formats import FORMAT_NAMES, Format, Reading, format_for_target, format_named
from ...core.formats.conversion import Conversion, convert
from ...core.formats.storage import in_the_way, name_files
from ...core.formats.texts import texts_folder
from ...core.model import Corpus, InputError
from ...core.model.problems import counted
from ..background import Job, stop_jobs
from ..widgets import button, label
from .messages import ask
from .path_field import FILE, FOLDER, NEW_FILE, PathField

_PREVIEW_BYTES, _PREVIEW_COLUMNS = 20_000, 400


class Export(Struct, frozen=True):
    format: Format
    target: Path
    conversion: Conversion
    texts: Path | None = None
    """Where the texts are, if the new format does not hold them."""


class ConvertDialog(QDialog):
    confirmed = Signal(Export)
    """The user has seen the losses and agreed to replace whatever is in the way."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        source: Corpus | Callable[[Path, Reading], Corpus],
        explain: Callable[[Format], str],
        source_hint: str = "",
    ) -> None:
        """The source is the open gold, or a way to read the path that the user will name."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._source = source
        self._explain = explain
        self._export: Export | None = None
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=200)
        self._timer.timeout.connect(self._prepare)
        self.source = PathField("From", source_hint, FILE, FOLDER)
        self.texts = PathField("Texts", "Only for TBF whose texts are not in txt/ beside it", FOLDER)
        self.format = QComboBox()
        for name in FORMAT_NAMES:
            self.format.addItem(format_named(name).title, name)
        self.target = PathField("To", "A new file; for brat, a folder", NEW_FILE, FOLDER)
        self.status = label(wraps=True)
        self.losses = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self.progress = QProgressBar(maximum=100)
        self.write_button = button("Write", self._confirm)
        self.write_button.setDefault(True)
        self._lay_out()
        if isinstance(source, Corpus):
            self.format.setCurrentIndex(self.format.findData(source.format))
            self.target.setFocus()
        else:
            self.format.setCurrentIndex(self.format.findData("tbf"))
        self.format.activated.connect(self._format_chosen)
        self.target.changed.connect(self._target_changed)
        for field in (self.source, self.texts):
            field.changed.connect(self._invalidate)
        self._invalidate()

    def _lay_out(self) -> None:
        self.losses.setFixedHeight(5 * self.fontMetrics().height() + 12)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        form = QFormLayout()
        rows = {"&From": self.source, "Te&xts": self.texts, "F&ormat": self.format, "&To": self.target, "": self.status}
        for title, widget in (rows | {"Not kept": self.losses, "Preview": self.preview}).items():
            form.addRow(title, widget)
        for field in (self.source, self.texts):
            form.setRowVisible(field, not isinstance(self._source, Corpus))
        footer = QHBoxLayout()
        footer.addWidget(self.progress, 1)
        footer.addStretch()
        footer.addWidget(button("Cancel", self.reject))
        footer.addWidget(self.write_button)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addLayout(footer)
        self.resize(860, 540)

    def done(self, arg__1: int) -> None:
        self._timer.stop()
        stop_jobs(self)
        super().done(arg__1)

    def _format(self) -> Format:
        return format_named(self.format.currentData())

    def _format_chosen(self) -> None:
        if (target := self.target.path()) and target.name and format_for_target(target) is not self._format():
            self.target.set_path(target.with_suffix(self._format().suffix))
        self._invalidate()

    def _target_changed(self) -> None:
        if (target := self.target.path()) and target.suffix and (suggested := format_for_target(target)):
            self.format.setCurrentIndex(self.format.findData(suggested.name))
        self._invalidate()

    def _say(self, text: str, role: str = "") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)

    def _invalidate(self) -> None:
        if self._job:
            self._job.cancel()
        self._export = self._job = None
        self.write_button.setEnabled(False)
        self.progress.hide()
        self.losses.clear()
        self.preview.clear()
        if not isinstance(self._source, Corpus) and not self.source.path():
            self._say("Choose what to start from.", "muted")
        elif not self.target.path():
            self._say("Choose where to write.", "muted")
        else:
            self._say("Preparing…", "muted")
            self._timer.start()

    def _prepare(self) -> None:
        source, path, texts = self._source, self.source.path(), self.texts.path()
        target_format, target = self._format(), self.target.path()
        if target is None or not (path or isinstance(source, Corpus)):
            return

        def work(job: Job) -> tuple[Corpus, Export]:
            def progress(done: int, total: int) -> None:
                job.report("", done / total)

            corpus = (
                source
                if isinstance(source, Corpus)
                else source(path or Path(), Reading(texts=texts, progress=progress))
            )
            if not isinstance(source, Corpus) and corpus.format and target.resolve() == corpus.path.resolve():
                raise InputError("bad-target", "this is the source itself; choose another name", target)
            conversion = convert(corpus, target_format, target, progress)
            return corpus, Export(
                target_format,
                target,
                conversion,
                None if target_format.abilities.text else texts or texts_folder(corpus),
            )

        self._job = Job(work, self)
        self._job.progressed.connect(self._show_progress)
        self._job.succeeded.connect(self._show_export)
        self._job.failed.connect(self._show_error)
        self._job.start()

    def _show_progress(self, doing: str, share: float) -> None:
        self.progress.setValue(round(share * 100))
        self.progress.show()

    def _show_error(self, error: Exception) -> None:
        self.progress.hide()
        self._say(str(error), "bad")

    def _show_export(self, result: tuple[Corpus, Export]) -> None:
        corpus, self._export = result
        files, losses = self._export.conversion.files, self._export.conversion.losses
        self.progress.hide()
        size = f"{counted(len(corpus.documents), 'document')} in {counted(len(files), 'file')}"
        self._say(f"{size}. {self._explain(self._format())}")
        warnings = (
            [] if isinstance(self._source, Corpus) else [f"Warning: {problem}" for problem in corpus.problems[:50]]
        )
        self.losses.setPlainText("\n".join([*(losses or ["Everything is kept."]), *warnings]))
        lines = next(iter(files.values()), b"")[:_PREVIEW_BYTES].decode("utf-8", "ignore").splitlines()
        self.preview.setPlainText(
            "\n".join(line[:_PREVIEW_COLUMNS].replace("\t", " ⇥ ") for line in lines) or "(no annotations yet)"
        )
        self.write_button.setEnabled(True)

    def _confirm(self) -> None:
        if (export := self._export) is None:
            return

        def finish() -> None:
            self.accept()
            self.confirmed.emit(export)

        try:
            existing = in_the_way(export.conversion.files)
        except InputError as error:
            self._show_error(error)
            return
        if existing:
            ask(
                self,
                f"Replace {name_files(existing)}?",
                "What is there now will be lost.",
                {"Replace": finish, "Cancel": None},
            )
        else:
            finish()
