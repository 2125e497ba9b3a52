"""Writing a corpus somewhere else: Save As, Convert and New gold. It shows the output and the losses first."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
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
from ...core.formats.ldc import with_detagged_texts
from ...core.formats.storage import in_the_way, name_files
from ...core.model import Corpus, InputError
from ...core.model.problems import counted
from ...core.project.exports import Export, prepare_export
from ..background import Job, stop_jobs
from ..widgets import button, label
from .messages import ask
from .path_field import FILE, FOLDER, NEW_FILE, PathField

_PREVIEW_BYTES, _PREVIEW_COLUMNS = 20_000, 400


class ConvertDialog(QDialog):
    confirmed = Signal(Export)
    """The user has seen the losses and agreed to replace whatever is in the way."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        source: Corpus | Callable[[Path, Reading], Corpus],
        explain: Callable[[Export], str],
        source_hint: str = "",
    ) -> None:
        """The source is the open gold, or a way to read the path that the user will name."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._source = source
        self._explain = explain
        self.systems: Collection[Path] = ()
        """Files of the open systems, which are never written."""
        self._export: Export | None = None
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=200)
        self._timer.timeout.connect(self._prepare)
        self.source = PathField("From", source_hint, FILE, FOLDER)
        self.texts = PathField("Texts", "For TBF or LDC XML, if the texts are not beside it", FOLDER)
        self.tokens = PathField("Token tables", "Only for token mode, if they are not in tkn/ beside it", FOLDER)
        self.detag = QCheckBox("Turn the markup in the texts into spaces")
        self.mode = QComboBox()
        self.mode.addItems(["Character offsets", "Token ids"])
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
            self.format.setCurrentIndex(self.format.findData(source.format if source.format in FORMAT_NAMES else "tbf"))
            self.mode.setCurrentIndex(int(source.in_tokens))
            self.target.setFocus()
        else:
            self.format.setCurrentIndex(self.format.findData("tbf"))
        self.format.activated.connect(self._format_chosen)
        self.target.changed.connect(self._target_changed)
        self.mode.activated.connect(self._invalidate)
        self.detag.toggled.connect(self._invalidate)
        for field in (self.source, self.texts, self.tokens):
            field.changed.connect(self._invalidate)
        self._invalidate()

    def _lay_out(self) -> None:
        self.losses.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 14)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._form = form = QFormLayout()
        rows = {"&From": self.source, "Te&xts": self.texts, "To&ken tables": self.tokens, "Markup": self.detag}
        rows |= {"F&ormat": self.format, "&Spans": self.mode, "&To": self.target, "": self.status}
        for title, widget in (rows | {"Not kept": self.losses, "Preview": self.preview}).items():
            form.addRow(title, widget)
        for field in (self.source, self.texts, self.tokens):
            form.setRowVisible(field, not isinstance(self._source, Corpus))
        form.setRowVisible(self.detag, False)
        footer = QHBoxLayout()
        footer.addWidget(self.progress, 1)
        footer.addStretch()
        footer.addWidget(button("Cancel", self.reject))
        footer.addWidget(self.write_button)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addLayout(footer)
        self.resize(860, 600)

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
        self._form.setRowVisible(self.mode, self._format().abilities.token_mode)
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

        in_tokens = target_format.abilities.token_mode and self.mode.currentIndex() == 1
        tokens, detags = self.tokens.path(), self.detag.isChecked()

        def work(job: Job) -> tuple[Corpus, Export]:
            def progress(done: int, total: int) -> None:
                job.report("", done / total)

            reading = Reading(False, texts, progress, tokens, expects_tokens=tokens is not None and not in_tokens)
            corpus = source if isinstance(source, Corpus) else source(path or Path(), reading)
            if corpus is not source and corpus.format and target.resolve() == corpus.path.resolve():
                raise InputError("bad-target", "this is the source itself; choose another name", target)
            if detags and corpus.format == "ldc":
                corpus = with_detagged_texts(corpus)
            return corpus, prepare_export(corpus, reading, target_format, target, in_tokens)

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
        self._form.setRowVisible(self.detag, corpus.format == "ldc" and self._format().abilities.text)
        size = f"{counted(len(corpus.documents), 'document')} in {counted(len(files), 'file')}"
        self._say(f"{size}. {self._explain(self._export)}")
        warnings = (
            [] if isinstance(self._source, Corpus) else [f"Warning: {problem}" for problem in corpus.problems[:50]]
        )
        self.losses.setPlainText(
            "\n".join([*(losses or ["Everything is kept."]), *self._export.conversion.warnings, *warnings])
        )
        lines = next(iter(files.values()), b"")[:_PREVIEW_BYTES].decode("utf-8", "ignore").splitlines()
        self.preview.setPlainText(
            "\n".join(line[:_PREVIEW_COLUMNS].replace("\t", " ⇥ ") for line in lines) or "(no annotations yet)"
        )
        systems = {path.resolve() for path in self.systems}
        if clash := next((path for path in files if path.resolve() in systems), None):
            self._say(f"{clash.name} is a system that is open, and would be lost. Choose another name.", "bad")
        self.write_button.setEnabled(clash is None)
        self.losses.setFixedHeight(
            min(max(self.losses.blockCount(), 2), 11) * self.losses.fontMetrics().lineSpacing() + 14
        )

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
                default=-1,
            )
        else:
            finish()
