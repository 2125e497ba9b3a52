"""Writing a corpus somewhere else: Save As and Convert. It shows the output and the losses first."""

from collections.abc import Callable, Collection
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QPlainTextEdit,
    QWidget,
)

from ...core.formats import (
    FIRST_TARGET,
    Format,
    ReadOptions,
    format_for_target,
    format_named,
    options_of_formats,
    usual_target,
    writable_names,
)
from ...core.formats.base import reading_for
from ...core.io.writing import in_the_way, name_files
from ...core.model import Corpus, InputError
from ...core.options import ENCODING
from ...core.storage.exports import Export, prepare_export
from ...core.text.wording import plural
from ..state.jobs import Job
from ..widgets import button
from .messages import ask
from .path_field import FILE, FOLDER, NEW_FILE, PathField
from .preview import Preview, Work
from .task_options import TaskOptions

_PREVIEW_BYTES, _PREVIEW_COLUMNS = 20_000, 400


class ConvertDialog(QDialog):
    confirmed = Signal(Export)
    """The user has seen the losses and agreed to replace whatever is in the way."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        source: Corpus | Callable[[Path, ReadOptions], Corpus],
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
        self._corpus = source if isinstance(source, Corpus) else None
        """The source as last read."""
        self._is_format_chosen = False
        self.source = PathField("From", source_hint, FILE, FOLDER)
        self.texts = PathField("Texts", "For a format without texts, if they are not beside it", FOLDER)
        self.tokens = PathField("Token tables", "Only for token mode, if they are not in tkn/ beside it", FOLDER)
        self.detag = QCheckBox("Turn the markup in the texts into spaces")
        self.mode = QComboBox()
        self.mode.addItems(["Character offsets", "Token ids"])
        self.format = QComboBox()
        for name in writable_names():
            self.format.addItem(format_named(name).title, name)
        self.target = PathField("To", "A new file; for brat, a folder", NEW_FILE, FOLDER)
        self.tagging = QComboBox()
        self.losses = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self.write_button = button("Write", self._confirm)
        self._work = Preview(self, self.write_button, self._plan)
        self._work.succeeded.connect(self._show_export)
        self._work.failed.connect(lambda error: self.options.show_after(error))
        self.status = self._work.status
        self._lay_out()
        if isinstance(source, Corpus):
            self.format.setCurrentIndex(self.format.findData(usual_target(source).name))
            self.mode.setCurrentIndex(int(source.in_tokens))
            self.target.setFocus()
        else:
            self.format.setCurrentIndex(self.format.findData(FIRST_TARGET))
        self.format.activated.connect(self._format_chosen)
        self.target.changed.connect(self._target_changed)
        self.mode.activated.connect(self._invalidate)
        self.tagging.activated.connect(self._invalidate)
        self.detag.toggled.connect(self._invalidate)
        for field in (self.source, self.texts, self.tokens, self.options):
            field.changed.connect(self._invalidate)
        self._invalidate()

    def _lay_out(self) -> None:
        self.losses.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 14)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._form = form = self._work.form
        for title, field in {"&From": self.source, "Te&xts": self.texts, "To&ken tables": self.tokens}.items():
            form.addRow(title, field)
            form.setRowVisible(field, not isinstance(self._source, Corpus))
        self.options = TaskOptions(
            form, self, (*(each for each in options_of_formats() if not each.for_systems), ENCODING)
        )
        rows = {"Markup": self.detag, "F&ormat": self.format, "&Spans": self.mode, "Ta&gs": self.tagging}
        rows |= {"&To": self.target, "": self.status, "Not kept": self.losses, "Preview": self.preview}
        for title, widget in rows.items():
            form.addRow(title, widget)
        form.setRowVisible(self.detag, False)
        self._work.add_buttons()
        self.resize(860, 600)

    def _format(self) -> Format:
        return format_named(self.format.currentData())

    def _suits(self, target: Path) -> bool:
        return target.suffix.lower() in (self._format().suffix, *self._format().other_suffixes)

    def _format_chosen(self) -> None:
        self._is_format_chosen = True
        if (target := self.target.path()) and target.name and not self._suits(target):
            self.target.set_path(target.with_suffix(self._format().suffix))
        self._invalidate()

    def _target_changed(self) -> None:
        self._suggest_format()
        self._invalidate()

    def _suggest_format(self) -> bool:
        """Several formats share a suffix. Of those, the user's choice stays; otherwise the source decides."""
        target, before = self.target.path(), self._format()
        if target and target.suffix and not (self._is_format_chosen and self._suits(target)):
            self.format.setCurrentIndex(self.format.findData((format_for_target(target, self._corpus) or before).name))
        return self._format() is not before

    def _invalidate(self) -> None:
        self._export = None
        taggings = self._format().taggings
        if taggings and not self.tagging.count():
            self.tagging.addItem(f"As in the source, or else {taggings[0]}", None)
            for tagging in taggings:
                self.tagging.addItem(tagging, tagging)
        self._form.setRowVisible(self.tagging, bool(taggings))
        self._form.setRowVisible(self.mode, self._format().capabilities.token_mode)
        self.losses.clear()
        self.preview.clear()
        if not isinstance(self._source, Corpus) and not self.source.path():
            self._work.restart("Choose what to start from.")
        else:
            self._work.restart("Preparing…" if self.target.path() else "Choose where to write.")

    def _plan(self) -> Work | None:
        source, path, texts = self._source, self.source.path(), self.texts.path()
        target_format, target = self._format(), self.target.path()
        if target is None or not (path or isinstance(source, Corpus)):
            return None

        in_tokens = target_format.capabilities.token_mode and self.mode.currentIndex() == 1
        tagging = self.tagging.currentData() if target_format.taggings else None
        tokens, detags, options = self.tokens.path(), self.detag.isChecked(), self.options.get()

        def work(job: Job) -> tuple[Corpus, Export]:
            def progress(done: int, total: int) -> None:
                job.report("", done / total)

            reading = replace(reading_for(options, texts), progress=progress, tokens=tokens)
            reading = replace(reading, expects_tokens=tokens is not None and not in_tokens)
            corpus = source if isinstance(source, Corpus) else source(path or Path(), reading)
            if corpus is not source and corpus.format and target.resolve() == corpus.path.resolve():
                raise InputError("bad-target", "this is the source itself; choose another name", target)
            if detags and corpus.format:
                corpus = format_named(corpus.format).without_markup(corpus)
            return corpus, prepare_export(corpus, reading, target_format, target, in_tokens, tagging)

        return work

    def _show_export(self, result: tuple[Corpus, Export]) -> None:
        corpus, self._export = result
        is_new_source = not self._corpus or self._corpus.path != corpus.path
        self._corpus = corpus
        if is_new_source and self._suggest_format():
            self._invalidate()
            return
        is_read_here = corpus.format and not isinstance(self._source, Corpus)
        own = format_named(corpus.format) if corpus.format else None
        self.options.show_for([each.name for each in own.declared_options] if own and is_read_here else ())
        files, losses = self._export.conversion.files, self._export.conversion.losses
        self._form.setRowVisible(self.detag, bool(own and own.has_markup) and self._format().capabilities.text)
        size = f"{plural(len(corpus.documents), 'document')} in {plural(len(files), 'file')}"
        self._work.say(f"{size}. {self._explain(self._export)}")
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
            self._work.say(f"{clash.name} is a system that is open, and would be lost. Choose another name.", "bad")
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
            self._work.say(str(error), "bad")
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
