"""Noticing when any open file changes on disk."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from ..core.formats.archives import archive_of
from ..core.formats.storage import name_files
from ..core.formats.text_files import list_files, suffix_of
from ..core.model import InputError
from ..core.project import Notice, Run
from ..core.project.inputs import tables_of
from ..core.project.relocating import GoneError
from ..core.project.saving import hash_on_disk
from .background import Job
from .gold_files import GoldCommands
from .system_files import SystemFiles
from .workspace import Workspace

_SETTLING_MS = 400
_WATCHED_FILES = 200


class Watcher(QObject):
    """Saving checks the files again, so a missed notice loses nothing."""

    def __init__(self, workspace: Workspace, systems: SystemFiles, gold: GoldCommands) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._systems, self._gold = systems, gold
        self._listed: set[Path] = set()
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._timer.timeout.connect(self._check)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)
        workspace.selection.project_changed.connect(self._follow)
        self.check_soon()

    def check_soon(self) -> None:
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._watcher.blockSignals(True)

    def _follow(self, notice: Notice) -> None:
        if notice.kind in (Notice.Kind.RUNS_CHANGED, Notice.Kind.SAVED):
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
        files = self._workspace.keeper.files
        folders = dict.fromkeys((files.path, *(path.parent for path in files.digests)))
        return [each for each in folders if each.is_relative_to(files.path) and each.is_dir()]

    def _other_inputs(self, hashed: set[Path]) -> list[Path]:
        """Tables, settings, new documents in the gold's folder, and the systems of benchmarks that are not on show."""
        workspace, listed = self._workspace, list[Path]()
        with suppress(InputError):
            listed = [file for folder in self._gold_folders() for file in list_files(folder)]
        suffixes = {".conf", *map(suffix_of, workspace.keeper.files.watched())}
        others = (project for project in workspace.keeping.keepers if project is not workspace.project)
        saved = {path for keeper in workspace.keeping.keepers.values() for path in keeper.files.digests}
        found = [*(file for file in listed if suffix_of(file) in suffixes), *tables_of(workspace.project)]
        found += (path for project in others for run in project.runs for path in run.digests)
        return [path for path in dict.fromkeys(found) if path not in hashed and path not in saved and path.is_file()]

    def _check(self) -> None:
        files, runs = self._workspace.keeper.files, self._workspace.project.runs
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
        for other in (keeper.files for keeper in self._workspace.keeping.keepers.values() if keeper.files is not files):
            changed += other.changed_on_disk(filter(self._touched, other.watched()))
        if changed and (gone := self._workspace.keeper.gone()):
            self._workspace.banner.say(GoneError(gone, files.path).headline, self._gold.ways_to_gone_files())
        elif changed := sorted({*changed, *touched.intersection(known)}):
            message = f"{name_files(changed)} changed on disk. Reload to add your unsaved edits to it."
            self._workspace.banner.say(message, {"Reload": self._gold.reload_requested.emit})
        encodings = self._workspace.project.task.options.encodings
        systems = [run for run in runs if run.path != self._workspace.project.gold.path]

        def is_stale(run: Run) -> bool:
            return any(
                path in touched and hash_on_disk(path, encodings) != known for path, known in run.digests.items()
            )

        job = Job(lambda _: list(filter(is_stale, systems)), self)
        job.succeeded.connect(
            lambda stale: self._systems.load([run.path for run in stale if run in self._workspace.project.runs])
        )
        job.start()
