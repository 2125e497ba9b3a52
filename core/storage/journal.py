"""Keeps a project's edits safe: each is in the project file before it takes effect."""

import hashlib
import os
from contextlib import ExitStack, closing, nullcontext, suppress
from operator import call
from pathlib import Path

from ..formats.parts.texts import texts_folder
from ..io.held_files import is_held_by
from ..io.paths import data_folder
from ..model import Corpus, InputError, Problem
from ..model.labels import LabelSet
from ..options import TOKENS
from ..project.progress import Status
from ..project.project import Project, ProjectEvent
from ..project.request import OpenRequest
from . import editions, migration, recovery
from .annotation_state import AnnotationState, start_anew
from .gold_files import WHOLE, Aside, GoldFiles
from .project_file import SUFFIX, InUseError, ProjectFile, read_request
from .relocating import GoneError, check_same_gold, followed
from .salvage import open_intact, open_or_replace


def unnamed_path(gold: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(gold.resolve()))).hexdigest()[:24]
    return data_folder() / "projects" / f"{name}{SUFFIX}"


def open_unnamed(gold: Path) -> ProjectFile:
    """Every gold has one. Its lock keeps a second window out, even when the edits go to a named project."""
    try:
        return open_or_replace(unnamed_path(gold))
    except InUseError:
        raise InUseError(gold) from None


def start_with_labels(gold: Path, labels: LabelSet) -> None:
    """For a new gold. What was noted about an earlier one at its place does not hold for it."""
    with closing(open_unnamed(gold)) as file:
        start_anew(file, labels)


def damage_of(file: ProjectFile) -> str:
    """Empty unless it replaces a damaged file."""
    kept = "Your files are unharmed, but some history, verdicts or unsaved edits may be missing."
    return f"The project file was damaged, and is set aside as {file.set_aside}. {kept}" if file.set_aside else ""


class Journal:
    """Writes a project's edits to its project file before they take effect, and saves the gold."""

    def __init__(self, project: Project, named: Path | None = None) -> None:
        self._project = project
        self.files = GoldFiles(project)
        self.problem: Problem | None = None
        """Why edits are kept in memory only."""
        self.damage = ""
        """Tells the user of a project file that had to be passed over."""
        with ExitStack() as on_failure:
            try:
                self._unnamed = open_unnamed(project.gold.path)
            except InUseError:
                raise
            except InputError as error:
                self._unnamed, self.problem = ProjectFile(None), None if named else error.problem
            on_failure.callback(self._unnamed.close)
            self.damage = damage_of(self._unnamed)
            self._file = ProjectFile(named) if named else self._remembered_project() or self._unnamed
            on_failure.callback(self._file.close)
            migration.upgrade(self._file, project.gold, project.task.options)
            editions.recall(project, self._file)
            self.unsaved = self._load()
            """Edits of an earlier run that the files lack. Call `restore` or `discard` before making new ones."""
            self.annotation = AnnotationState(project, self.files, lambda: self._file)
            self._remember()
            on_failure.pop_all()
        project.before_change = lambda event: self._file.append(event)
        project.subscribe(self._on_project_changed)

    @property
    def file(self) -> ProjectFile:
        return self._file

    @property
    def named(self) -> Path | None:
        return None if self._file is self._unnamed else self._file.path

    def request(self) -> OpenRequest:
        project = self._project
        texts, options = project.texts, self.files.options
        if self.files.path.resolve().parent != project.gold.path.resolve().parent:
            # A copy in another folder still needs what lay beside the original.
            texts = texts or (None if project.format.capabilities.text else texts_folder(project.gold))
            options = options.changed(tokens=options[TOKENS] or project.gold.tokens)
        return OpenRequest(self.files.path, project.system_paths, texts, project.task.name, options)

    def remember_quietly(self, **settings: object) -> None:
        """For what is not worth an error message, such as the user's place."""
        with suppress(InputError):
            self._file.store(**settings)

    def restore(self) -> list[str]:
        refused = recovery.restore(self._project, self.unsaved)
        self.unsaved = []
        return refused

    def discard(self) -> None:
        """Forgets the unsaved edits. The project in memory is not rolled back: call this on opening or closing."""
        progress, recovered = self._project.progress, (each.part.index for each in self.unsaved)
        for index in progress.having(Status.DONE).intersection((*recovered, *self.files.unsaved_documents())):
            progress.change(index, status=Status.IN_PROGRESS)  # It was done only with these edits.
        self._file.drop_unsaved(self.files.hashes())
        self.unsaved = self._load()

    def gone(self) -> list[Path]:
        """The gold's files, and the texts that it cannot be read without, that are no longer on the disk."""
        gold = self._project.gold
        needs_texts = self._project.format.capabilities.text and self.files.path == gold.path
        paths = self.files.watched() if needs_texts else self.files.digests
        return [path for path in paths if not path.exists()]

    def save(self, overwrite: bool = False, recreate: bool = False, aside: Aside = call) -> list[Path]:
        """`overwrite` goes against changes made outside, and `recreate` against a removal."""
        if not recreate and (gone := self.gone()):
            raise GoneError(gone, self.files.path)
        editions.remember(self._project, self._file)
        written = self.files.save(self._file.announce_save, overwrite, aside)
        self._project.note_save()
        # The announcement alone is enough to recover from, and the gold is saved.
        with suppress(InputError):
            self._file.confirm_save(self.files.hashes())
        self._project.notify(ProjectEvent(ProjectEvent.Kind.SAVED))
        return written

    def save_as(self, target: Path, overwrite: bool = False) -> None:
        """Writes a copy in the same format and goes on with it. The old files stay as they were last saved."""
        if target.resolve() == self.files.path.resolve():
            self.save(overwrite, recreate=self.gone() == [self.files.path])
            return
        old_hashes = self.files.hashes()
        with ExitStack() as on_failure:
            unnamed = open_unnamed(target) if self._unnamed.path else ProjectFile(None)
            on_failure.callback(unnamed.close)
            editions.remember(self._project, self._file)
            self.files.move_to(target, self._project.format.write(self._project.gold, target))
            self._project.note_save()
            on_failure.pop_all()
        previous, self._unnamed = self._unnamed, unnamed
        try:
            if self._file is previous:
                self._file = unnamed
                previous.copy_into(unnamed)
                previous.drop_unsaved(old_hashes)
            self._file.confirm_save(self.files.hashes())
            self._remember()
        finally:
            previous.close()
            self._project.notify(ProjectEvent(ProjectEvent.Kind.SAVED))

    def save_project_as(self, path: Path) -> None:
        if self.named and path.resolve() == self.named.resolve():
            return
        with ExitStack() as on_failure:
            named = ProjectFile(path)
            on_failure.callback(named.close)
            self._file.copy_into(named)
            named.store_request(self.request())
            on_failure.pop_all()
        previous, self._file = self._file, named
        previous.drop_unsaved(self.files.hashes())
        if previous is not self._unnamed:
            previous.close()
        self._remember()
        self._project.notify(ProjectEvent(ProjectEvent.Kind.SAVED))

    def hand_over(self, gold: Corpus) -> Path | None:
        """Before the gold is opened again, perhaps at a new place. Returns the named project to open it with."""
        old, is_moved = self.files.path, gold.path.resolve() != self.files.path.resolve()
        if is_moved:
            check_same_gold(self._project.gold, gold)
        if self.named and is_held_by(self._file, named := followed(self.named, old, gold.path)):
            return named
        if is_moved or self.named:
            with closing(open_unnamed(gold.path)) if is_moved else nullcontext(self._unnamed) as target:
                if target.has_unsaved():
                    raise InputError("in-use", "it has unsaved edits of its own; use Save as for yours", gold.path)
                self._file.copy_into(target, keeps_verdicts=True)
                target.store(named_project=None)
            with suppress(InputError):
                self._file.drop_unsaved(self.files.hashes())
        return None

    def close(self) -> None:
        self._project.unsubscribe(self._on_project_changed)
        self._file.close()
        self._unnamed.close()

    def _remembered_project(self) -> ProjectFile | None:
        path = self._unnamed.setting("named_project")
        if not (path and Path(path).is_file()):
            return None
        try:
            is_for_this_gold = read_request(Path(path)).gold == self._project.gold.path.resolve()
            return open_intact(Path(path)) if is_for_this_gold else None
        except InUseError:
            raise
        except InputError as error:  # A damaged project must not lock the user out of the gold.
            self.damage = f"The gold was opened without its history and unsaved edits. {error}."
            return None

    def _remember(self) -> None:
        self._file.store_request(self.request())
        # Unsaved edits in the unnamed project must stay within reach of whoever opens the gold directly.
        if self.named is None or not self._unnamed.has_unsaved():
            self._unnamed.store(named_project=self.named and str(self.named.resolve()))

    def _load(self) -> list[recovery.Unsaved]:
        file, project = self._file, self._project
        events = file.events()
        project.log.clear()
        for event in events.values():
            project.log.record(event, is_stored=True)
        landed = file.settle_interrupted_save(self.files.hashes())
        saved_up_to, hashes = file.setting("saved_up_to", 0), file.setting("hashes", {})
        if WHOLE in landed:
            saved_up_to, hashes = landed[WHOLE][0], self.files.hashes()
            landed = {name: each for name, each in landed.items() if each[0] > saved_up_to}
        unsaved = recovery.find_unsaved(project, events, saved_up_to, hashes, landed)
        if not unsaved:
            file.confirm_save(self.files.hashes())
        return unsaved

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.RUNS_CHANGED:
            self._remember()
