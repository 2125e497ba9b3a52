"""Starting a gold: its texts, its labels, and where to save it."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from ...core.formats import NEW_GOLD, format_for_target, format_named, writable_names
from ...core.formats.base import reading_for
from ...core.formats.parts.texts import read_plain_texts
from ...core.loading.new_gold import read_starting_point
from ...core.loading.submissions import format_of
from ...core.model import Corpus, Document, Entity, InputError, Mention
from ...core.model.labels import LabelSet
from ...core.options import Options
from ...core.storage.exports import Export, prepare_new_gold
from ...core.text.wording import plural
from ..state.jobs import Job
from ..widgets import button
from .path_field import FILE, FOLDER, NEW_FILE, PathField
from .preview import Preview, Work


class NewGoldDialog(QDialog):
    confirmed = Signal(object, object)
    """The export that writes it, and its labels."""

    def __init__(self, parent: QWidget, entities: Mapping[str, Entity]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("New gold")
        self._entities = entities
        self._is_format_chosen = False
        self._planned: tuple[Export, LabelSet] | None = None
        self.texts = PathField("Texts", "A folder of .txt files", FOLDER)
        self.output = PathField("Start from", "Optional: a system's output, to be corrected", FILE, FOLDER)
        self.labels = QLineEdit(placeholderText="Such as PER, ORG, LOC. They get the keys 1, 2, 3")
        self.target = PathField("Save as", "A new folder for brat, or a file such as gold.conll", NEW_FILE, FOLDER)
        self.format = QComboBox()
        for name in writable_names():
            self.format.addItem(format_named(name).title, name)
        self.format.setCurrentIndex(self.format.findData(NEW_GOLD))
        self.create_button = button("Create", self._confirm)
        self._work = Preview(self, self.create_button, self._plan)
        self.status = self._work.status
        rows = {"&Texts": self.texts, "Start &from": self.output, "&Labels": self.labels, "&Save as": self.target}
        for title, widget in (rows | {"F&ormat": self.format, "": self.status}).items():
            self._work.form.addRow(title, widget)
        self._work.add_buttons()
        self.resize(680, 280)
        self._work.succeeded.connect(self._show)
        self.format.activated.connect(self._keep_format)
        for field in (self.target, self.output):
            field.changed.connect(self._suggest_format)
        for signal in (
            self.texts.changed,
            self.output.changed,
            self.labels.textChanged,
            self.target.changed,
            self.format.activated,
        ):
            signal.connect(self._invalidate)
        self._invalidate()

    def _keep_format(self) -> None:
        self._is_format_chosen = True

    def _suggest_format(self) -> None:
        """By the name. Of formats that share a suffix, one that suits plain texts or the system's output."""
        target, output, chosen = self.target.path(), self.output.path(), format_named(self.format.currentData())
        if not target or (
            self._is_format_chosen and target.suffix.lower() in ("", chosen.suffix, *chosen.other_suffixes)
        ):
            return
        own = None
        with suppress(InputError):  # The preview says what is wrong with it.
            own = output and format_of(output)
        like = Corpus(target, own.name if own else "", "", (Document("", mentions=(Mention(0, ()),)),))
        self.format.setCurrentIndex(self.format.findData((format_for_target(target, like) or chosen).name))

    def _invalidate(self) -> None:
        self._planned, has_source = None, self.texts.path() or self.output.path()
        self._work.restart(
            "Choose the texts."
            if not has_source
            else "Preparing…"
            if self.target.path()
            else "Choose where to save it."
        )

    def _plan(self) -> Work | None:
        texts, output, target, own = (
            self.texts.path(),
            self.output.path(),
            self.target.path(),
            format_named(self.format.currentData()),
        )
        names = list(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", self.labels.text())))))
        if not ((source := output or texts) and target):
            return None

        def work(job: Job) -> tuple[Export, LabelSet, int]:
            reading = replace(
                reading_for(Options(), texts if output else None),
                progress=lambda done, total: job.report("", done / total),
            )
            corpus = (
                read_starting_point(source, reading, self._entities)
                if output
                else read_plain_texts(source, reading.encodings)
            )
            return *prepare_new_gold(corpus, reading, own, target, names), len(corpus.documents)

        return work

    def _show(self, result: tuple[Export, LabelSet, int]) -> None:
        export, labels, documents = result
        self._planned = export, labels
        lost = f" Not kept: {'; '.join(export.conversion.losses[:3])}." * bool(export.conversion.losses)
        self._work.say(
            f"{plural(documents, 'document')} and {plural(len(labels.labels), 'label')}. The new gold then opens.{lost}"
        )

    def _confirm(self) -> None:
        if planned := self._planned:
            self.accept()
            self.confirmed.emit(*planned)
