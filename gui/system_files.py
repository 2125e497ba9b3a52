"""Adding and removing systems, and noticing when any open file changes on disk."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

from ..core.formats.archives import archive_of
from ..core.formats.encodings import UNDECODABLE
from ..core.formats.storage import name_files
from ..core.model import InputError
from ..core.project import Notice, Run
from ..core.project.opening import load_run
from ..core.project.saving import hash_on_disk
from ..core.project.submissions import submissions
from .background import Job
from .dialogs.messages import choose_paths
from .participants import Participants
from .workspace import Workspace

_SETTLING_MS = 400
_WATCHED_FILES = 200


class SystemFiles(QObject):
    loaded = Signal(object)
    refused = Signal(object)
    """The problem of a system that is listed, but not scored."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._project = workspace.project
        self._jobs: dict[Path, Job] = {}
        editor, selection = workspace.editor, workspace.selection
        are_folders = self._project.task.phrasing and self._project.gold.path.is_dir()
        mode = QFileDialog.FileMode.Directory if are_folders else QFileDialog.FileMode.ExistingFiles
        editor.command("add_systems", lambda: choose_paths(workspace, "Add systems", mode, self.add))
        editor.command("remove_system", self._remove, lambda: "" if selection.run else "There is no system")
        self._participants = Participants(editor, self.load)
        editor.refresh()

    def add(self, paths: Sequence[Path]) -> None:
        """Also folders and zip files of submissions, which take a while to look into."""
        job = Job(lambda _: submissions(paths, self._project.gold.path), self)
        job.succeeded.connect(self.load)
        job.failed.connect(lambda error: self._workspace.banner.say(f"{error}."))
        job.start()

    def _remove(self) -> None:
        if run := self._workspace.selection.run:
            self._project.remove_run(run)
            self._workspace.said.emit(f"Removed {run.name} from the table. Its file is untouched.")

    def load(self, paths: list[Path], is_asked_for: bool = False) -> None:
        """One after the other. A system that is already open is replaced: by an error too, if that was asked for."""
        if not paths:
            return
        path = paths[0]
        if earlier := self._jobs.get(path):
            earlier.cancel()
        job = self._jobs[path] = Job(lambda job: load_run(self._project, path, job.report), self)
        job.progressed.connect(
            lambda doing, share: self._workspace.banner.say_progress(f"{doing}… {share:.0%}", job.cancel)
        )
        job.succeeded.connect(lambda run: self._add(run, is_asked_for))
        job.failed.connect(lambda error: self._refuse(error, path, is_asked_for))
        for signal in (job.succeeded, job.failed):
            signal.connect(lambda: self.load(paths[1:], is_asked_for))
        job.start()

    def _add(self, run: Run, is_asked_for: bool) -> None:
        self._workspace.banner.end_progress()
        old = next((other for other in self._project.runs if other.path.resolve() == run.path.resolve()), None)
        self._workspace.editor.guarded(self._project.add_run, run, old)
        self._workspace.lookup.fetch_names()
        until = (
            " until the folder is closed; to keep it, put its file in there"
            if self._workspace.keeping.desk.folder
            else ""
        )
        again = (
            f"{run.name} was read again. Its file is untouched."
            if is_asked_for
            else f"{run.name} changed on disk and was rescored."
        )
        self._workspace.said.emit(again if old else f"Added {run.name}{until}.")
        self.loaded.emit(run)

    def _refuse(self, error: Exception, path: Path, is_asked_for: bool) -> None:
        is_open = any(run.path == path for run in self._project.runs)
        problem = error.problem if isinstance(error, InputError) else None
        if problem and (is_asked_for or (not is_open and (problem.repair or problem.code in UNDECODABLE))):
            self._workspace.editor.guarded(self._project.refuse_run, path, problem)
            self.refused.emit(problem)
        else:
            self._workspace.banner.say(f"{error}." + (" Its scores are from the earlier version." if is_open else ""))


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
        stale = [
            run.path
            for run in runs
            if run.path != self._workspace.project.gold.path
            and any(path in touched and hash_on_disk(path, encodings) != known for path, known in run.digests.items())
        ]
        self._systems.load(stale)
