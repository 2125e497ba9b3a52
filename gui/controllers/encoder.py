"""Choosing the encoder's model, and downloading it once the user agrees."""

from pathlib import Path

from PySide6.QtCore import QObject

from ...core.encoder.models import FILES, MODELS, Model, model_named
from ..dialogs.form import FormDialog, choice_box
from ..dialogs.path_field import FOLDER, PathField
from ..state.encoder import EncoderState
from ..state.jobs import Job
from ..state.workspace import Workspace
from .host import OpenGold

_HINT = (
    "A language model learns from this gold, points out labels that it would not have given, and suggests mentions in "
    "Annotate. It runs on this computer, and no text leaves it. A model that is not here yet is downloaded from "
    "huggingface.co when you press OK."
)


class EncoderController(QObject):
    def __init__(self, opened: OpenGold, encoder: EncoderState) -> None:
        super().__init__(opened.actions.page)
        self._opened, self._encoder, self._banner = opened, encoder, opened.banner
        opened.actions.add("encoder", self._ask, self._needs_texts)
        encoder.progressed.connect(
            lambda done: self._banner.say_progress(
                f"The encoder is reading the gold… {done:.0%}", lambda: self._use("")
            )
        )
        encoder.ended.connect(self._finish)
        self._is_due = True
        opened.selection.workspace_changed.connect(self._resume)
        self._resume()

    def _needs_texts(self) -> str:
        project = self._opened.project
        has_texts = not project.task.adapter and any(each.text for each in project.gold.documents)
        return "" if has_texts else "The encoder reads texts, and this gold has none"

    @property
    def _choice(self) -> str:
        """A model's name or a folder; empty for none."""
        return str(self._opened.store.recall("encoder") or "")

    def _resume(self) -> None:
        """Nothing is ever downloaded because a project file names it."""
        if self._is_due and self._opened.selection.workspace is not Workspace.COMPARE:
            self._is_due, model = False, model_named(choice := self._choice)
            if choice and not self._needs_texts() and (model.is_downloaded if model else Path(choice).is_dir()):
                self._encoder.use(model.folder if model else Path(choice))

    def _ask(self) -> None:
        names = [*(each.name for each in MODELS), None, ""]
        titles = [
            f"{each.title} ({'already here' if each.is_downloaded else f'download {each.size / 1e6:.0f} MB'})"
            for each in MODELS
        ]
        own = self._choice if self._choice not in names else ""
        box = choice_box(
            [*titles, "A model in a folder", "No encoder"], names.index(None if own else self._choice or names[0])
        )
        folder = PathField("Folder", f"With {', '.join(FILES)}", FOLDER)
        folder.set_path(Path(own) if own else None)
        folder.setEnabled(bool(own))
        box.currentIndexChanged.connect(lambda place: folder.setEnabled(names[place] is None))

        def refusal() -> str:
            path = folder.path()
            is_fit = names[box.currentIndex()] is not None or (path and all((path / each).is_file() for each in FILES))
            return "" if is_fit else f"Name a folder that holds {', '.join(FILES)}."

        def accepted() -> None:
            name = names[box.currentIndex()]
            self._use(str(folder.path()) if name is None else name)

        FormDialog(
            self._opened.actions.page, "Use the encoder", _HINT, {"&Model": box, "&Folder": folder}, accepted, refusal
        ).open()

    def _use(self, choice: str) -> None:
        self._is_due, model = False, model_named(choice)
        self._banner.end_progress()
        if model and not model.is_downloaded:
            self._download(model)
            return
        self._opened.store.remember(encoder=choice)
        self._encoder.use(model.folder if model else Path(choice) if choice else None)

    def _download(self, model: Model) -> None:
        from ...core.services.model_download import download  # The network's modules would delay the start.

        job, size = Job(lambda job: download(model, lambda done: job.report("", done)), self), model.size / 1e6

        def show(done: float) -> None:
            self._banner.say_progress(f"Downloading the model… {done * size:.0f} of {size:.0f} MB", job.cancel)

        self._banner.hide()
        show(0)
        job.progressed.connect(lambda _, done: show(done))
        job.succeeded.connect(lambda: self._use(model.name))
        job.failed.connect(lambda error: self._finish(str(error)))
        job.start()

    def _finish(self, failure: str) -> None:
        self._banner.end_progress()
        if failure:
            self._banner.say(f"The encoder is not at work: {failure}.")
        else:
            self._opened.actions.status_message.emit("The encoder has read the gold.")
