"""Adding, loading and removing systems."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

from ...core.io.encodings import UNDECODABLE
from ...core.loading.submissions import submissions
from ...core.loading.systems import load_runs
from ...core.loading.trials import load_run
from ...core.model import InputError, Problem
from ...core.project import Run
from ...core.storage.session_store import SessionStore
from ...core.text.wording import plural
from ..commands.entity_lookup import Lookup
from ..commands.registry import CommandRegistry
from ..dialogs.messages import choose_paths
from ..state.jobs import Job
from ..state.selection import Selection
from ..widgets import Banner


class SystemsController(QObject):
    loaded = Signal(object)
    all_loaded = Signal()
    """Those that were left waiting when the window opened."""
    refused = Signal(object)
    """The problem of a system that is listed, but not scored."""

    def __init__(
        self, selection: Selection, store: SessionStore, actions: CommandRegistry, banner: Banner, lookup: Lookup
    ) -> None:
        super().__init__(actions.page)
        self._selection, self._project, self._store = selection, selection.project, store
        self._actions, self._banner, self._lookup = actions, banner, lookup
        self._jobs: dict[Path, Job] = {}
        are_folders = self._project.task.adapter and self._project.gold.path.is_dir()
        mode = QFileDialog.FileMode.Directory if are_folders else QFileDialog.FileMode.ExistingFiles
        actions.add("add_systems", lambda: choose_paths(actions.page, "Add systems", mode, self.add))
        actions.add("remove_system", self._remove, lambda: "" if selection.run else "There is no system")
        if self._project.waiting:
            QTimer.singleShot(0, self, self._load_waiting)

    def _load_waiting(self) -> None:
        project, banner, paths = self._project, self._banner, self._project.waiting

        def stop() -> None:
            job.cancel()
            self._selection.set_loading(False)
            missing = plural(len(project.waiting), "system is", "systems are")
            banner.say(f"{missing} not loaded, and not ranked.", {"Load the rest": self._load_waiting})

        def say_progress() -> None:
            banner.say_progress(f"Loading {plural(len(project.waiting), 'more system')}. The ranks may change.", stop)

        def take(loaded: tuple[Path, Run | Problem]) -> None:
            path, outcome = loaded
            if path in project.waiting and isinstance(outcome, Run):
                self._actions.run_command(project.add_run, outcome)
            elif path in project.waiting:
                self._actions.run_command(project.refuse_run, path, outcome)
            say_progress()

        def work(job: Job) -> None:
            with closing(load_runs(project, paths, job.report)) as runs:
                for each in runs:
                    job.deliver(each)

        job = Job(work, self)
        job.delivered.connect(take)
        self._selection.set_loading(True)
        for signal in (
            partial(self._selection.set_loading, False),
            banner.end_progress,
            self._lookup.fetch_names,
            self.all_loaded.emit,
        ):
            job.succeeded.connect(lambda _, signal=signal: signal())
        say_progress()
        job.start()

    def add(self, paths: Sequence[Path]) -> None:
        """Adds systems' files, or folders and zip files of submissions, which take a while to look into."""
        job = Job(lambda _: submissions(paths, self._project.gold.path), self)
        job.succeeded.connect(self.load)
        job.failed.connect(lambda error: self._banner.say(f"{error}."))
        job.start()

    def _remove(self) -> None:
        if run := self._selection.run:
            self._project.remove_run(run)
            self._actions.status_message.emit(f"Removed {run.name} from the table. Its file is untouched.")

    def load(self, paths: list[Path], is_asked_for: bool = False) -> None:
        """One after the other. A system that is already open is replaced: by an error too, if that was asked for."""
        if not paths:
            return
        path = paths[0]
        if earlier := self._jobs.get(path):
            earlier.cancel()
        job = self._jobs[path] = Job(lambda job: load_run(self._project, path, job.report), self)
        job.progressed.connect(lambda doing, share: self._banner.say_progress(f"{doing}… {share:.0%}", job.cancel))
        job.succeeded.connect(lambda run: self._add(run, is_asked_for))
        job.failed.connect(lambda error: self._refuse(error, path, is_asked_for))
        for signal in (job.succeeded, job.failed):
            signal.connect(lambda: self.load(paths[1:], is_asked_for))
        job.start()

    def _add(self, run: Run, is_asked_for: bool) -> None:
        self._banner.end_progress()
        old = next((other for other in self._project.runs if other.path.resolve() == run.path.resolve()), None)
        self._actions.run_command(self._project.add_run, run, old)
        self._lookup.fetch_names()
        again = (
            f"{run.name} was read again. Its file is untouched."
            if is_asked_for
            else f"{run.name} changed on disk and was rescored."
        )
        self._actions.status_message.emit(again if old else f"Added {run.name}.")
        self.loaded.emit(run)

    def _refuse(self, error: Exception, path: Path, is_asked_for: bool) -> None:
        is_open = any(run.path == path for run in self._project.runs)
        problem = error.problem if isinstance(error, InputError) else None
        if problem and (is_asked_for or (not is_open and (problem.repair or problem.code in UNDECODABLE))):
            self._actions.run_command(self._project.refuse_run, path, problem)
            self.refused.emit(problem)
        else:
            self._banner.say(f"{error}." + (" Its scores are from the earlier version." if is_open else ""))
