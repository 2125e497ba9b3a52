"""The ways into a project: dialogs, drops, demos and recent files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.editing.patches.file import is_patch
from ...core.io.encodings import UNDECODABLE
from ...core.io.held_files import is_project_file
from ...core.loading.demos import demo_request
from ...core.loading.detect_roles import guess_request, lacks_gold, looks_like_gold
from ...core.loading.progress import ProgressCallback
from ...core.loading.quick_fixes import with_encoding
from ...core.loading.repairs import REPAIRS, with_repair
from ...core.loading.session import FolderMemory, benchmarks_in, open_benchmarks, open_session_for_window
from ...core.loading.shared_task import is_shared_task, shared_task_in
from ...core.loading.submissions import without_litter
from ...core.model import InputError
from ...core.options import ALL_PEERS, Options
from ...core.project import OpenRequest, Project
from ...core.project.session import Session
from ...core.storage.project_file import SUFFIX, read_request
from ...core.storage.relocating import relocated
from ...core.storage.session_store import recall_folder
from ..dialogs.encoding import EncodingDialog
from ..dialogs.form import FormDialog
from ..dialogs.messages import ask, choose_paths, tell
from ..dialogs.open_files import OpenDialog
from ..dialogs.path_field import FOLDER, PathField
from ..state.jobs import Job
from ..state.recent import Recent
from .convert import ConvertController
from .host import Host, OpenGold
from .session import SessionController


class OpenController(QObject):
    def __init__(self, window: QWidget, host: Host) -> None:
        super().__init__(window)
        self._window, self._host = window, host
        self.converting = ConvertController(window, host, self.open)
        self._sessions = SessionController(window, host, self.converting)

    def choose(self, request: OpenRequest | None = None) -> OpenDialog:
        dialog = OpenDialog(self._window, request)
        if request and self._host.opened and request == self._host.opened.journal.request():
            dialog.setWindowTitle("Files and options")
            dialog.open_button.setText("Apply")
        dialog.opened.connect(self._adopt_chosen)
        dialog.open()
        return dialog

    def _adopt_chosen(self, session: Session) -> None:
        current, project = self._host.opened, session.projects[0]
        if session.folder or not (current and current.journal.files.path.resolve() == project.gold.path.resolve()):
            self.leave(lambda: self._sessions.adopt(session, None))
        elif folder := current.store.session.folder:
            self._apply_to_folder(current, folder, project)
        else:
            self._sessions.adopt(session, current.store.named, is_same_gold=True)

    def _apply_to_folder(self, current: OpenGold, folder: OpenRequest, chosen: Project) -> None:
        """The task and its options hold for every benchmark; the systems are this one's."""

        found_beside = [each.name for each in chosen.task.declared_options if not each.has_field]

        def changed(request: OpenRequest) -> OpenRequest:
            options = chosen.task.options.changed(**{name: request.options.given.get(name) for name in found_beside})
            if request.gold == current.journal.files.path:
                request = replace(request, systems=chosen.system_paths)
            return replace(request, task=chosen.task.name, options=options)

        work = partial(open_benchmarks, changed(folder), list(map(changed, current.store.benchmarks())))
        self._load(work, current.store.named, is_same_gold=True)

    def choose_peers(self) -> None:
        dialog = self.choose()
        dialog.setWindowTitle("Compare annotators: one as the gold, the others as systems")
        dialog.options.set(Options(peers=ALL_PEERS))
        dialog.options.show_for(None)

    def choose_folder(self) -> None:
        choose_paths(self._window, "Open a folder", QFileDialog.FileMode.Directory, self.take)

    def choose_shared_task(self) -> None:
        golds, systems = (
            PathField("Test sets", "The folder of the golds", FOLDER),
            PathField("Submissions", "The folder of the runs", FOLDER),
        )

        def request() -> OpenRequest:
            return OpenRequest(golds.path() or Path(), (systems.path() or Path(),))

        def refusal() -> str:
            if not all((path := each.path()) and path.is_dir() for each in (golds, systems)):
                return "Name two folders."
            return (
                ""
                if is_shared_task(request())
                else "The first folder must hold several test sets. For one, use File ▸ Open."
            )

        hint = "Each submission is paired with a test set by its text or its name. You can correct that afterwards."
        fields = {"&Test sets": golds, "&Submissions": systems}
        FormDialog(self._window, "Open a shared task", hint, fields, lambda: self.open(request()), refusal).open()

    def choose_project(self) -> None:
        choose_paths(
            self._window, "Open a project", QFileDialog.FileMode.ExistingFile, self.take, f"Projects (*{SUFFIX})"
        )

    def take(self, paths: Sequence[Path], given: OpenRequest | None = None) -> None:
        """Dropped paths: a project, benchmarks, more systems for the open gold, or a new gold with its systems.

        The task and options that are given hold for whatever is found.
        """
        paths = without_litter(paths)
        try:
            self._take(paths, replace(given or OpenRequest(paths[0]), gold=paths[0]))
        except InputError as error:
            self._sessions.refuse(error)

    def _take(self, paths: Sequence[Path], given: OpenRequest) -> None:
        if not is_project_file(paths[0]) and is_patch(paths[0]):
            if opened := self._host.opened:
                opened.patches.offer(paths[0])
            else:
                tell(self._window, "This is a patch.", "Open the gold that it is for, and then apply it.")
            return
        benchmarks = benchmarks_in(given) if len(paths) == 1 else []
        if paths[0].suffix.lower() == SUFFIX:
            self._open_project_file(paths[0])
        elif len(benchmarks) > 1:
            self.open(given)
        elif not benchmarks and (shared := shared_task_in(paths, given)):
            self.open(shared)
        elif benchmarks and benchmarks[0].systems and benchmarks[0].gold not in benchmarks[0].systems:
            self.choose(benchmarks[0])
        elif self._host.opened and not any(map(looks_like_gold, paths)):
            self._host.opened.systems.add(paths)
        elif lacks_gold(paths):
            dialog = self.choose(replace(given, systems=tuple(paths)))
            dialog.gold.set_path(None)
        elif request := guess_request(paths, given):
            self.choose(request)
        else:
            tell(self._window, "There is no gold here.", "To annotate plain texts, use File ▸ New gold.")

    def _open_project_file(self, path: Path) -> None:
        store = self._host.opened and self._host.opened.store
        if store and store.named and store.named.resolve() == path.resolve():
            self.reload()
        else:
            self.open(read_request(path), path)

    def open(self, request: OpenRequest, project_file: Path | None = None) -> None:
        failed = partial(self._offer_quick_fix, request, project_file)

        def load() -> None:
            store = self._host.opened and self._host.opened.store
            is_open = store and store.session.folder and store.session.folder.gold.resolve() == request.gold.resolve()
            memory = store.memory if store and is_open else recall_folder(request, project_file)
            self._load(partial(open_session_for_window, request, memory=memory), project_file, failed=failed)

        self.leave(load)

    def pair_anew(self, memory: FolderMemory) -> None:
        if store := self._host.opened and self._host.opened.store:
            self._load(partial(open_session_for_window, store.request(), memory=memory), store.named, is_same_gold=True)

    def show_layer_of_all(self, layer: str) -> None:
        """The test sets of a shared task are always scored on one layer."""
        if (opened := self._host.opened) and (folder := opened.store.session.folder):
            named = {each.name: None for each in opened.project.format.declared_options if each.names_a_layer}
            request = replace(folder, options=folder.options.changed(layer=layer, **named))
            self._load(
                partial(open_session_for_window, request, memory=opened.store.memory),
                opened.store.named,
                is_same_gold=True,
            )

    def _offer_quick_fix(self, request: OpenRequest, project_file: Path | None, error: Exception) -> None:
        """For a gold that cannot be read as it is."""

        def again(options: Options) -> None:
            self.open(replace(request, options=options), project_file)

        problem = error.problem if isinstance(error, InputError) else None
        if problem and (file := problem.file) and problem.code in UNDECODABLE:
            self._host.end_loading()
            EncodingDialog(
                self._window,
                problem,
                lambda *choice: again(with_encoding(request.options, file, request.gold, *choice)),
            ).open()
        elif problem and problem.repair:
            self._host.end_loading()
            choices = {
                REPAIRS[problem.repair]: lambda: again(with_repair(request.options, request.gold, problem.repair))
            }
            ask(self._window, "This cannot be opened as it is.", str(error), choices | {"Cancel": None})
        elif project_file and not request.gold.exists():
            self._host.end_loading()
            then = partial(self.open, project_file=project_file)
            choices = {"Find it…": lambda: self._ask_for_place(request, not request.gold.suffix, then), "Cancel": None}
            ask(self._window, f"{request.gold.name} is gone from the disk.", str(error), choices)
        else:
            self._sessions.refuse(error)

    def reopen(self, entry: Recent) -> None:
        if entry.project_file and entry.project_file.is_file():
            self.take([entry.project_file])
            return
        try:
            self.open(entry.request)
        except InputError as error:
            self._sessions.refuse(error)

    def demo(self, name: str) -> None:
        self.leave(lambda: self._load(lambda report: open_session_for_window(demo_request(name), report), None))

    def relocate(self, saves: bool = False) -> None:
        """Asks where the gold has gone, and goes on with it there."""
        if store := self._host.opened and self._host.opened.store:
            is_folder = store.session.projects[0].gold.path not in store.session.projects[0].gold.digests
            self._ask_for_place(
                store.request(),
                is_folder,
                lambda moved: self._load(partial(open_session_for_window, moved), None, is_same_gold=True, saves=saves),
            )

    def _ask_for_place(self, request: OpenRequest, is_folder: bool, then: Callable[[OpenRequest], object]) -> None:
        mode = QFileDialog.FileMode.Directory if is_folder else QFileDialog.FileMode.ExistingFile
        title = f"Where is {request.gold.name} now?"
        dialog = choose_paths(self._window, title, mode, lambda paths: then(relocated(request, paths[0])))
        dialog.setDirectory(str(next(filter(Path.is_dir, request.gold.resolve().parents), "")))

    def reload(self) -> None:
        """Reads the files again and makes the unsaved edits on them."""
        if store := self._host.opened and self._host.opened.store:
            folder = store.session.folder
            work = (
                partial(open_benchmarks, folder, store.benchmarks())
                if folder
                else partial(open_session_for_window, store.request())
            )
            self._load(work, store.named, is_same_gold=True)

    def leave(self, then: Callable[[], object]) -> None:
        self._sessions.leave(then)

    def _load(
        self,
        work: Callable[[ProgressCallback], Session],
        project_file: Path | None,
        is_same_gold: bool = False,
        failed: Callable[[Exception], object] | None = None,
        saves: bool = False,
    ) -> None:
        job = Job(lambda job: work(job.report), self)
        page = self._host.show_loading()
        page.cancelled.connect(job.cancel)
        job.progressed.connect(page.show_progress)
        job.succeeded.connect(lambda session: self._sessions.adopt(session, project_file, is_same_gold, saves))
        job.failed.connect(failed or self._sessions.refuse)
        job.start()
