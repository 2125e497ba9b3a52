"""Noticing when any open file changes on disk."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from ...core.io.archives import archive_of
from ...core.io.text_files import list_files, suffix_of
from ...core.io.writing import name_files
from ...core.model import InputError
from ...core.project import ProjectEvent, Run
from ...core.project.input_files import tables_of
from ...core.storage.gold_files import hash_on_disk
from ...core.storage.relocating import GoneError
from ...core.storage.session_store import SessionStore
from ..state.jobs import Job, is_waiting_aside
from ..state.selection import Selection
from ..widgets import Banner
from .save import SaveController
from .systems import SystemsController

_SETTLING_MS = 400
_WATCHED_FILES = 200


class WatchController(QObject):
    """Saving checks the files again, so a missed notice loses nothing."""

    def __init__(
        self,
        selection: Selection,
        store: SessionStore,
        banner: Banner,
        systems: SystemsController,
        saving: SaveController,
    ) -> None:
        super().__init__(selection)
        self._project, self._store, self._journal = selection.project, store, store.journals[selection.project]
        self._banner, self._systems, self._saving = banner, systems, saving
        self._listed: set[Path] = set()
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._timer.timeout.connect(self._check)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)
        selection.project_changed.connect(self._on_project_changed)
        self.check_soon()

    def check_soon(self) -> None:
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._watcher.blockSignals(True)

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind in (ProjectEvent.Kind.RUNS_CHANGED, ProjectEvent.Kind.SAVED):
            self.check_soon()

    def _touched(self, path: Path) -> bool:
        try:
            status = (archive_of(path) or path).stat()
            stamp = (status.st_mtime_ns, status.st_size)
        except OSError:
            stamp = None
        is_touched = path not in self._stamps or self._stamps[path] != stamp
        self._stamps[path] = stamp
        return is_touched

    def _gold_folders(self) -> list[Path]:
        files = self._journal.files
        folders = dict.fromkeys((files.path, *(path.parent for path in files.digests)))
        return [each for each in folders if each.is_relative_to(files.path) and each.is_dir()]

    def _other_inputs(self, hashed: set[Path]) -> list[Path]:
        """Tables, settings, new documents in the gold's folder, and the systems of benchmarks that are not on show."""
        listed: list[Path] = []
        with suppress(InputError):
            listed = [file for folder in self._gold_folders() for file in list_files(folder)]
        suffixes = {".conf", *map(suffix_of, self._journal.files.watched())}
        others = (project for project in self._store.journals if project is not self._project)
        saved = {path for journal in self._store.journals.values() for path in journal.files.digests}
        found = [*(file for file in listed if suffix_of(file) in suffixes), *tables_of(self._project)]
        found += (path for project in others for run in project.runs for path in run.digests)
        return [path for path in dict.fromkeys(found) if path not in hashed and path not in saved and path.is_file()]

    def _check(self) -> None:
        if is_waiting_aside():  # Goldsmith itself is writing the files.
            self.check_soon()
            return
        files, runs = self._journal.files, self._project.runs
        paths = list(dict.fromkeys([*(path for run in runs for path in run.digests), *files.watched()]))
        others = self._other_inputs(set(paths))
        # Those have no hashes here, so the first look at them is taken to show what was read.
        known = [path for path in others if path in self._stamps or path.parent in self._listed]
        touched = set(filter(self._touched, [*paths, *others]))
        self._listed = set(self._gold_folders())
        # A file that is replaced by a rename drops out of the watcher, so its folder is watched too.
        stored = [archive_of(path) or path for path in (*paths, *others)]
        folders = list(dict.fromkeys((files.path.resolve().parent, *(path.parent for path in stored))))
        wanted = {str(each) for each in (*stored[:_WATCHED_FILES], *folders[:_WATCHED_FILES]) if each.exists()}
        if missing := wanted - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(sorted(missing))
        changed = files.changed_on_disk(touched.intersection(files.watched()))
        for other in (journal.files for journal in self._store.journals.values() if journal.files is not files):
            changed += other.changed_on_disk(filter(self._touched, other.watched()))
        if changed and (gone := self._journal.gone()):
            self._banner.say(GoneError(gone, files.path).headline, self._saving.ways_to_gone_files())
        elif changed := sorted({*changed, *touched.intersection(known)}):
            message = f"{name_files(changed)} changed on disk. Reload to add your unsaved edits to it."
            self._banner.say(message, {"Reload": self._saving.reload_requested.emit})
        encodings = self._project.task.options.encodings
        systems = [run for run in runs if run.path != self._project.gold.path]

        def is_stale(run: Run) -> bool:
            return any(
                path in touched and hash_on_disk(path, encodings) != known for path, known in run.digests.items()
            )

        job = Job(lambda _: list(filter(is_stale, systems)), self)
        job.succeeded.connect(
            lambda stale: self._systems.load([run.path for run in stale if run in self._project.runs])
        )
        job.start()
