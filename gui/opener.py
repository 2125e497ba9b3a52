"""The ways into a project, and out of it: dialogs, drops, demos, recovery and unsaved edits."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ..core.formats import read
from ..core.formats.storage import write_files
from ..core.model import Corpus, InputError
from ..core.model.problems import counted
from ..core.project import Project, Request
from ..core.project.demos import demo_request
from ..core.project.exports import Export
from ..core.project.guessing import guess_request, looks_like_gold
from ..core.project.new_gold import read_starting_point
from ..core.project.opening import open_for_window
from ..core.project.project_file import SUFFIX, read_request
from ..core.project.safekeeping import Safekeeping
from .background import Job
from .dialogs.convert import ConvertDialog
from .dialogs.messages import ask, choose_paths, tell
from .dialogs.open_files import OpenDialog
from .recent import Recent

if TYPE_CHECKING:
    from .window import MainWindow


class Opener(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    def choose(self, request: Request | None = None) -> None:
        dialog = OpenDialog(self._window, request)
        if request and self._window.workspace and request == self._window.workspace.keeper.request():
            dialog.setWindowTitle("Files and options")
            dialog.open_button.setText("Apply")
        dialog.opened.connect(self._adopt_chosen)
        dialog.open()

    def _adopt_chosen(self, project: Project) -> None:
        current = self._window.workspace
        if current and current.keeper.files.path.resolve() == project.gold.path.resolve():
            self._adopt(project, current.keeper.named, restore_unasked=True)
        else:
            self.leave(lambda: self._adopt(project, None))

    def choose_project(self) -> None:
        choose_paths(
            self._window, "Open a project", QFileDialog.FileMode.ExistingFile, self.take, f"Projects (*{SUFFIX})"
        )

    def take(self, paths: Sequence[Path]) -> None:
        """Dropped paths: a project, more systems for the open gold, or a new gold with its systems."""
        if paths[0].suffix.lower() == SUFFIX:
            self._open_project_file(paths[0])
        elif self._window.systems and not any(map(looks_like_gold, paths)):
            self._window.systems.load(list(paths))
        elif request := guess_request(paths):
            self.choose(request)
        else:
            tell(self._window, "There is no gold here.", "To annotate plain texts, use File ▸ New gold.")

    def _open_project_file(self, path: Path) -> None:
        current = self._window.workspace
        if current and current.keeper.named and current.keeper.named.resolve() == path.resolve():
            self.reload()
            return
        try:
            self.open(read_request(path), path)
        except InputError as error:
            self._refuse(error)

    def open(self, request: Request, project_file: Path | None = None) -> None:
        self.leave(lambda: self._load(lambda: request, project_file))

    def reopen(self, entry: Recent) -> None:
        if entry.project_file and entry.project_file.is_file():
            self.take([entry.project_file])
        else:
            self.open(entry.request)

    def demo(self, name: str) -> None:
        self.leave(lambda: self._load(lambda: demo_request(name), None))

    def reload(self) -> None:
        """Reads the files again and makes the unsaved edits on them."""
        if current := self._window.workspace:
            request = current.keeper.request()
            self._load(lambda: request, current.keeper.named, restore_unasked=True)

    def convert(self) -> None:
        dialog = ConvertDialog(
            self._window,
            "Convert",
            read,
            lambda _: "",
            "An ELEVANT, TBF, brat or LDC XML file, or a folder of the last two",
        )
        dialog.confirmed.connect(lambda export: self._write(export) and self._offer(export))
        dialog.open()

    def new_gold(self) -> None:
        current = self._window.workspace
        entities = {**current.project.task.entities, **current.project.entities} if current else {}
        dialog = ConvertDialog(
            self._window,
            "New gold",
            lambda path, reading: read_starting_point(path, reading, entities),
            lambda _: "The new gold then opens.",
            "A folder of .txt files, or a system's output",
        )
        dialog.format.setCurrentIndex(dialog.format.findData("brat"))

        def start(export: Export) -> None:
            if self._write(export):
                self.open(export.as_request())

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
        choices = {"Open it": lambda: self.open(export.as_request()), "Close": None}
        ask(self._window, f"Written to {export.target}.", "", choices)

    def leave(self, then: Callable[[], object]) -> None:
        """Goes on once the user has said what becomes of unsaved edits."""
        current, gold = self._window.workspace, self._window.gold
        if not (current and gold and (unsaved := current.keeper.files.unsaved_documents())):
            then()
            return

        def discard() -> None:
            current.editor.guarded(current.keeper.discard)
            self._window.show_project(None)
            then()

        choices: dict[str, Callable[[], object] | None] = {"Save": lambda: gold.save(then)}
        explanation = ""
        if current.keeper.problem is None:
            choices["Keep for later"] = then
            explanation = "Edits kept for later are offered again when you next open this gold."
        headline = f"{current.keeper.files.path.name} has unsaved edits in {counted(len(unsaved), 'document')}."
        ask(self._window, headline, explanation, choices | {"Discard": discard, "Cancel": None})

    def _load(self, request: Callable[[], Request], project_file: Path | None, restore_unasked: bool = False) -> None:
        job = Job(lambda job: open_for_window(request(), job.report), self)
        page = self._window.show_loading()
        page.cancelled.connect(job.cancel)
        job.progressed.connect(page.show_progress)
        job.succeeded.connect(lambda project: self._adopt(project, project_file, restore_unasked))
        job.failed.connect(self._refuse)
        job.start()

    def _save_aside(self, gold: Corpus) -> None:
        dialog = ConvertDialog(
            self._window, "Save my version as", gold, lambda _: "This is the gold as it was before reloading."
        )
        dialog.confirmed.connect(self._write)
        dialog.open()

    def _refuse(self, error: Exception) -> None:
        self._window.end_loading()
        if isinstance(error, InputError):
            tell(self._window, "This cannot be opened.", error)

    def _adopt(self, project: Project, project_file: Path | None, restore_unasked: bool = False) -> None:
        current = self._window.workspace
        if restore_unasked and current and current.keeper.problem and current.keeper.files.unsaved_documents():
            self._window.end_loading()
            tell(self._window, "Save your edits first.", "There is no project file to carry them over.")
            return
        earlier = current.project.gold if current and restore_unasked else None
        export = self._window.gold.export if self._window.gold and restore_unasked else None
        place = current.selection.index if current and restore_unasked else 0
        self._window.show_project(None)
        try:
            keeper = Safekeeping(project, project_file)
        except InputError as error:
            self._refuse(error)
            return

        def show(settle: Callable[[], list[str] | None]) -> None:
            try:
                refused = settle()
            except InputError as error:
                keeper.close()
                self._refuse(error)
                return
            self._window.show_project((project, keeper), min(place, len(project.gold.documents) - 1))
            if export and self._window.gold:
                self._window.gold.take_over(export)
            if refused:
                headline = f"{counted(len(refused), 'edit')} could not be made again, because the file has changed."
                keep = {"Save my version as…": partial(self._save_aside, earlier)} if earlier else {}
                details = "\n".join(refused) if len(refused) > 8 else ""
                ask(self._window, headline, "\n".join(refused[:8]), keep | {"OK": None}, details, default=-1)
            elif earlier and self._window.workspace:
                self._window.workspace.said.emit("The files were read again. Δ edits now counts from them.")

        if not keeper.unsaved or restore_unasked:
            show(keeper.restore)
            return
        names = list({each.number: each.event.edit.name for each in keeper.unsaved}.values())
        changed = any(each.file_has_changed for each in keeper.unsaved)
        ask(
            self._window,
            f"{project.gold.path.name} has {counted(len(names), 'unsaved edit')} from last time.",
            "\n".join(names[-5:])
            + ("\n\nThe file has changed since. Edits that still fit can be restored." if changed else ""),
            {"Restore": lambda: show(keeper.restore), "Discard": lambda: show(keeper.discard), "Cancel": keeper.close},
        )
