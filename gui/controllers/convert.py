"""Writing files that are not the open gold: conversions, new golds and rescued versions."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from ...core.io.writing import write_files
from ...core.loading.repairs import read_gold
from ...core.model import Corpus, InputError
from ...core.model.labels import LabelSet
from ...core.project import OpenRequest
from ...core.storage.exports import Export
from ...core.storage.journal import start_with_labels
from ..dialogs.convert import ConvertDialog
from ..dialogs.messages import ask, tell
from ..dialogs.new_gold import NewGoldDialog
from .host import Host


class ConvertController:
    def __init__(self, window: QWidget, host: Host, open_request: Callable[[OpenRequest], None]) -> None:
        self._window, self._host, self._open = window, host, open_request

    def convert(self) -> None:
        dialog = ConvertDialog(
            self._window,
            "Convert",
            read_gold,
            lambda _: "",
            "A file or folder in any format that Goldsmith reads",
        )
        dialog.confirmed.connect(lambda export: self._write(export) and self._offer(export))
        dialog.open()

    def new_gold(self) -> None:
        current = self._host.opened
        entities = {**current.project.task.entities, **current.project.entities} if current else {}
        dialog = NewGoldDialog(self._window, entities)

        def start(export: Export, labels: LabelSet) -> None:
            if self._write(export):
                with suppress(InputError):  # Opening it tells why the project file cannot be written.
                    start_with_labels(export.target, labels)
                self._open(export.as_request())

        dialog.confirmed.connect(start)
        dialog.open()

    def _write(self, export: Export) -> bool:
        try:
            write_files(export.conversion.files)
        except InputError as error:
            tell(self._window, "The file was not written.", error)
            return False
        return True

    def _offer(self, export: Export) -> None:
        choices = {"Open it": lambda: self._open(export.as_request()), "Close": None}
        ask(self._window, f"Written to {export.target}.", "", choices)

    def save_aside(self, gold: Corpus) -> None:
        dialog = ConvertDialog(
            self._window, "Save my version as", gold, lambda _: "This is the gold as it was before reloading."
        )
        dialog.confirmed.connect(self._write)
        dialog.open()
