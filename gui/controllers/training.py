"""The training file, by which cases are sorted into seen and unseen."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ...core.comparison.buckets import TRAINING, labelled_strings
from ...core.loading.gold import open_gold
from ...core.project.request import OpenRequest
from ..dialogs.form import FormDialog
from ..dialogs.path_field import FILE, FOLDER, PathField
from ..state.comparison import Comparison
from ..state.jobs import Job
from .host import OpenGold


class TrainingController(QObject):
    named = Signal(str)
    """The title of the facet that the user has just made possible."""

    def __init__(self, opened: OpenGold, comparison: Comparison) -> None:
        super().__init__(opened.actions.page)
        self._opened, self._comparison = opened, comparison
        opened.actions.add("training_file", self._ask, lambda: "" if opened.selection.runs else "Add a system first")
        if path := self._remembered():
            self._load(path, is_new=False)

    def _remembered(self) -> Path | None:
        stored = self._opened.journal.file.setting("training")
        return self._opened.journal.file.absolute(stored) if isinstance(stored, str) and stored else None

    def _ask(self) -> None:
        field = PathField("Training file", "Annotations in any format", FILE, FOLDER)
        field.set_path(self._remembered())
        hint = "A case counts as seen if the training data labels the same words. Leave the field empty for none."
        FormDialog(
            self._opened.actions.page,
            "Name a training file",
            hint,
            {"&File": field},
            lambda: self._load(field.path(), is_new=True),
        ).open()

    def _load(self, path: Path | None, is_new: bool) -> None:
        if path is None:
            self._take(None, frozenset(), is_new)
            return
        task, layers = self._opened.project.task, self._opened.project.gold.shown

        def read(_: Job) -> frozenset[str]:
            corpus = open_gold(OpenRequest(path), []).gold
            own = [each for each in corpus.layers if each.name in {layer.name for layer in layers}]
            return labelled_strings(corpus.showing(tuple(own)) if own else corpus, task)

        job = Job(read, self)
        job.succeeded.connect(lambda strings: self._take(path, strings, is_new))
        job.failed.connect(lambda error: self._opened.banner.say(f"The training file cannot be used: {error}."))
        job.start()

    def _take(self, path: Path | None, strings: frozenset[str], is_new: bool) -> None:
        self._comparison.set_training(path and (path.name, strings))
        if is_new:
            file = self._opened.journal.file
            self._opened.actions.run_command(lambda: file.store(training=file.relative(path) if path else ""))
            if path:
                self.named.emit(TRAINING)
