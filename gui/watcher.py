"""Noticing when any open file changes on disk."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ..core.formats.archives import archive_of
from ..core.formats.storage import name_files
from ..core.project import Notice, Run
from ..core.project.saving import hash_on_disk
from .background import Job
from .system_files import SystemFiles
from .workspace import Workspace

_SETTLING_MS = 400
_WATCHED_FILES = 200


class Watcher(QObject):
    """Saving checks the files again, so a missed notice loses nothing."""

    reload_requested = Signal()
    save_as_requested = Signal()

    def __init__(self, workspace: Workspace, systems: SystemFiles) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._systems = systems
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

    def _check(self) -> None:
        files, runs = self._workspace.keeper.files, self._workspace.project.runs
        paths = list(dict.fromkeys([*(path for run in runs for path in run.digests), *files.watched()]))
        touched = set(filter(self._touched, paths))
        # A file that is replaced by a rename drops out of the watcher, so its folder is watched too.
        stored = [archive_of(path) or path for path in paths[:_WATCHED_FILES]]
        wanted = {str(each) for path in stored for each in (path, path.parent) if each.exists()}
        if missing := wanted - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(sorted(missing))
        if changed := files.changed_on_disk(touched.intersection(files.watched())):
            if gone := [path for path in changed if path in files.digests and not path.exists()]:
                self._workspace.banner.say(
                    f"{name_files(gone)} is gone from the disk.", {"Save as…": self.save_as_requested.emit}
                )
            else:
                message = f"{name_files(sorted(changed))} changed on disk. Reload to add your unsaved edits to it."
                self._workspace.banner.say(message, {"Reload": self.reload_requested.emit})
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
