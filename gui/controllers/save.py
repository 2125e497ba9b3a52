"""Saving and exporting the open gold."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from ...core.formats import usual_target
from ...core.io.text_files import digest
from ...core.io.writing import name_files, write_files
from ...core.model import InputError
from ...core.project import Project
from ...core.project.answers import have_same_texts
from ...core.storage.exports import Export
from ...core.storage.gold_files import ChangedOnDiskError, hash_on_disk, same_annotations
from ...core.storage.project_file import SUFFIX
from ...core.storage.relocating import GoneError
from ...core.storage.session_store import SessionStore
from ..commands.registry import CommandRegistry
from ..dialogs.convert import ConvertDialog
from ..dialogs.messages import ask, choose_paths, tell
from ..state.jobs import run_aside
from ..widgets import Banner
from .realign import Realigner

_EDITS_ARE_SAFE = "Your edits are still in the window and in the project file."


class SaveController(QObject):
    changed = Signal()
    reload_requested = Signal()
    relocation_requested = Signal(bool)
    """Whether a save is to follow."""
    open_requested = Signal(object)
    benchmark_failed = Signal(object, object)
    """Another benchmark that could not be saved, and what was to follow the save."""

    def __init__(self, project: Project, store: SessionStore, actions: CommandRegistry, banner: Banner) -> None:
        super().__init__(actions.page)
        self._project, self._store, self._journal = project, store, store.journals[project]
        self._actions, self._banner, self._say = actions, banner, actions.status_message.emit
        self.export: Export | None = None
        self._exported = self._project.gold.documents
        self._may_rewrite = False
        self._realigner = Realigner(project, actions)
        actions.add("save", self.save)
        actions.add("save_as", self._save_as)
        actions.add("save_project", self._save_project)
        actions.add("export_again", self._export_again, lambda: "" if self.export else "Nothing has been exported yet")

    @property
    def export_is_outdated(self) -> bool:
        now = self._project.gold.documents
        return not (have_same_texts(self._exported, now) and all(map(same_annotations, self._exported, now)))

    def take_over(self, last: Export) -> None:
        """After a reload. The keys of items may differ now, so a current export is told by its bytes."""
        self.export, self._exported = last, ()
        with suppress(InputError):
            if last.made_from(self._project.gold).files == last.conversion.files:
                self._exported = self._project.gold.documents
        self._actions.refresh()
        self.changed.emit()

    def save(self, then: Callable[[], object] | None = None, overwrite: bool = False, recreate: bool = False) -> None:
        lost = "" if self._may_rewrite else self._project.format.lost_on_saving(self._project.gold)
        if lost and self._journal.files.unsaved_documents():
            choices = {"Save": lambda: self._rewrite(then), "Save as…": self._save_as, "Cancel": None}
            details = (
                f"All its statements stay, but not {lost}. In a Turtle file (.ttl), a save changes only your edits."
            )
            ask(self._actions.page, f"Write {self._journal.files.path.name} anew?", details, choices)
            return
        if self._journal.files.unsaved_documents() and self._realigner.warns_before(
            lambda: self.save(then, overwrite, recreate)
        ):
            return
        try:
            written = self._journal.save(overwrite, recreate, run_aside)
        except GoneError as error:
            again = {"Write it again": lambda: self.save(then, recreate=True)} if error.is_one_file else {}
            choices = self.ways_to_gone_files(saves=True) | again | {"Cancel": None}
            ask(self._actions.page, error.headline, f"Nothing has been written. {_EDITS_ARE_SAFE}", choices)
        except ChangedOnDiskError as error:
            choices = {
                "Reload and add my edits": self.reload_requested.emit,
                "Save as…": self._save_as,
                "Overwrite": lambda: self.save(then, overwrite=True),
                "Cancel": None,
            }
            ask(
                self._actions.page,
                str(error),
                "Nothing has been written. Overwrite goes against that change.",
                choices,
            )
        except InputError as error:
            choices = {"Save as…": self._save_as, "Cancel": None}
            ask(self._actions.page, "The gold was not saved.", f"{error}\n\n{_EDITS_ARE_SAFE}", choices)
        else:
            for project, journal in self._store.unsaved().items():
                try:
                    written += journal.save(aside=run_aside)
                except (InputError, ChangedOnDiskError):
                    self.benchmark_failed.emit(project, then)
                    return
            self.changed.emit()
            self._say(f"Saved {name_files(written)}." if written else "There are no edits to save.")
            if then:
                then()

    def _rewrite(self, then: Callable[[], object] | None) -> None:
        self._may_rewrite = True
        self.save(then)

    def ways_to_gone_files(self, saves: bool = False) -> dict[str, Callable[[], object]]:
        """Reading a folder again finds a document that was renamed in it, and lists the edits of a removed one."""
        ways: dict[str, Callable[[], object]] = {}
        if self._journal.files.path.is_dir():
            ways["Reload and add my edits"] = self.reload_requested.emit
        if not self._store.session.folder:
            ways["Find the new place…"] = lambda: self.relocation_requested.emit(saves)
        return ways | {"Save as…": self._save_as}

    def _save_as(self) -> None:
        current = self._journal.files.path

        def explain(export: Export) -> str:
            if export.is_copy_of(self._project.gold):
                return f"You will go on editing the new copy; {current.name} stays as last saved."
            if not self._project.format.capabilities.edits:
                return "You can then open the new file and edit it."
            return f"This is an export: you will go on editing {current.name}."

        dialog = ConvertDialog(self._actions.page, "Save as", self._project.gold, explain)
        stem, dot, endings = current.resolve().name.partition(".")
        if not self._project.format.capabilities.edits:
            dot, endings = "", usual_target(self._project.gold).suffix
        dialog.target.set_path(current.resolve().with_name(f"{stem}-corrected{dot}{endings}"))
        dialog.systems = [
            path for run in self._project.runs for path in run.digests if path not in self._journal.files.digests
        ]
        dialog.confirmed.connect(self._write)
        dialog.open()

    def _write(self, export: Export) -> None:
        try:
            if export.is_copy_of(self._project.gold):
                self._journal.save_as(export.target, overwrite=True)
                self._say(f"Saved as {export.target.name}, which you are now editing.")
            else:
                self._refuse_own_files(export)
                write_files(export.conversion.files)
                self.export, self._exported = export, self._project.gold.documents
                self._say(f"Exported to {export.target.name}.")
                if not self._project.format.capabilities.edits:
                    request = replace(export.as_request(), systems=self._journal.request().systems)
                    choices = {"Open it": lambda: self.open_requested.emit(request)}
                    self._banner.say(f"{export.target.name} can be edited.", choices)
        except InputError as error:
            tell(self._actions.page, "The file was not written.", f"{error}\n\n{_EDITS_ARE_SAFE}")
        self._actions.refresh()
        self.changed.emit()

    def _refuse_own_files(self, export: Export) -> None:
        own = {path.resolve() for path in self._journal.files.digests}
        if clash := next((path for path in export.conversion.files if path.resolve() in own), None):
            raise InputError("bad-target", "this is the gold that you are editing; export under another name", clash)

    def _export_again(self) -> None:
        if (last := self.export) is None:
            return
        try:
            export = replace(last, conversion=last.made_from(self._project.gold))
        except InputError as error:
            tell(self._actions.page, "The gold cannot be exported.", error)
            return
        changed = [
            path for path, data in last.conversion.files.items() if hash_on_disk(path) not in (None, digest(data))
        ]
        reasons = [f"Not kept: {loss}" for loss in export.conversion.losses if loss not in last.conversion.losses]
        reasons += [f"{name_files(changed)} changed since the last export; that will be lost."] if changed else []
        if reasons:
            choices = {"Export": lambda: self._write(export), "Cancel": None}
            ask(
                self._actions.page,
                f"Export to {last.target.name} again?",
                "\n".join(reasons),
                choices,
                default=-1 if changed else 0,
            )
        else:
            self._write(export)

    def _save_project(self) -> None:
        def save(paths: list[Path]) -> None:
            try:
                self._store.save_project_as(paths[0])
                self._say(f"The project is now kept in {paths[0].name}.")
            except InputError as error:
                tell(self._actions.page, "The project was not saved.", error)

        dialog = choose_paths(
            self._actions.page, "Save project as", QFileDialog.FileMode.AnyFile, save, f"Projects (*{SUFFIX})"
        )
        gold = self._store.request().gold.resolve()
        dialog.setDefaultSuffix(SUFFIX[1:])
        dialog.setDirectory(str(gold.parent))
        dialog.selectFile(gold.stem + SUFFIX)
