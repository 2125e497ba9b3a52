"""Systems whose files hold only offsets, once the text that those count in has been corrected."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ...core.formats.overwriting import refuse_to_replace
from ...core.io.writing import write_files
from ...core.model import InputError
from ...core.project import Project, Run
from ...core.project.input_files import input_files
from ...core.storage.editions import misfits, realigned
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..dialogs.messages import ask, choose_paths, tell


class Realigner:
    def __init__(self, project: Project, actions: CommandRegistry) -> None:
        self._project, self._actions = project, actions
        self._told: set[Path] = set()
        actions.add("realign_systems", self.choose_folder, self._needs_misfits)

    def _needs_misfits(self) -> str:
        are_bare = any(not run.has_own_texts for run in self._project.runs)
        return "" if are_bare else "No system's file holds offsets without their text"

    def warns_before(self, save: Callable[[], object]) -> bool:
        """Says once which files a save will leave behind, and then goes on with it if the user agrees."""
        if not (runs := [run for run in misfits(self._project) if run.path not in self._told]):
            return False

        def go_on(writes_copies: bool) -> None:
            self._told.update(run.path for run in runs)
            save()
            if writes_copies:
                self.choose_folder()

        names = ", ".join(run.name for run in runs[:5]) + ", …" * bool(runs[5:])
        ask(
            self._actions.page,
            f"The files of {plural(len(runs), 'system')} will no longer fit the gold's text: {names}.",
            "They hold only offsets, and are not changed. In this window their scores stay right, as the project keeps "
            "the old text. Any other scorer, and the command line, needs re-aligned copies.",
            {"Save": lambda: go_on(False), "Save and write copies…": lambda: go_on(True), "Cancel": None},
        )
        return True

    def choose_folder(self) -> None:
        if not (runs := misfits(self._project)):
            self._actions.status_message.emit("All systems' files fit the text as it is.")
            return
        mode = QFileDialog.FileMode.Directory
        choose_paths(
            self._actions.page, "A folder for the re-aligned systems", mode, lambda paths: self._write(runs, paths[0])
        )

    def _write(self, runs: list[Run], folder: Path) -> None:
        try:
            copies = list(realigned(self._project, runs, folder))
            files = {path: data for _, each in copies for path, data in each.files.items()}
            refuse_to_replace(files, input_files([self._project]))
            write_files(files)
        except InputError as error:
            tell(self._actions.page, "The copies were not written.", error)
            return
        said = f"Wrote {plural(len(copies), 're-aligned system')} to {folder.name}."
        self._actions.status_message.emit(said)
        if losses := [f"{run.name}: {loss}" for run, each in copies for loss in each.losses]:
            tell(self._actions.page, f"{said} These are not in the copies:", "\n".join(losses[:12]))
