"""The ways into a project: dialogs, drops, demos and recent files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ..core.editing.patches.file import is_patch
from ..core.formats.encodings import UNDECODABLE
from ..core.formats.held_files import is_project_file
from ..core.model import InputError
from ..core.project import Project, Request
from ..core.project.demos import demo_request
from ..core.project.desk import Desk, open_benchmarks, open_desk_for_window
from ..core.project.guessing import guess_request, lacks_gold, looks_like_gold
from ..core.project.loading_stages import Report
from ..core.project.project_file import SUFFIX, read_request
from ..core.project.relocating import relocated
from ..core.project.remedies import with_encoding
from ..core.project.repairs import REPAIRS, with_repair
from ..core.project.results_folder import benchmarks_in
from ..core.project.submissions import without_litter
from ..core.scoring.options import ALL_PEERS, Options
from .background import Job
from .converting import Converting
from .dialogs.encoding import EncodingDialog
from .dialogs.messages import ask, choose_paths, tell
from .dialogs.open_files import OpenDialog
from .handover import Handover
from .recent import Recent
from .workspace import Workspace

if TYPE_CHECKING:
    from .window import MainWindow


class Opener(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.converting = Converting(window, self.open)
        self._handover = Handover(window, self.converting)

    def choose(self, request: Request | None = None) -> OpenDialog:
        dialog = OpenDialog(self._window, request)
        if request and self._window.workspace and request == self._window.workspace.keeper.request():
            dialog.setWindowTitle("Files and options")
            dialog.open_button.setText("Apply")
        dialog.opened.connect(self._adopt_chosen)
        dialog.open()
        return dialog

    def _adopt_chosen(self, desk: Desk) -> None:
        current, project = self._window.workspace, desk.projects[0]
        if desk.folder or not (current and current.keeper.files.path.resolve() == project.gold.path.resolve()):
            self.leave(lambda: self._handover.adopt(desk, None))
        elif folder := current.keeping.desk.folder:
            self._apply_to_folder(current, folder, project)
        else:
            self._handover.adopt(desk, current.keeping.named, is_same_gold=True)

    def _apply_to_folder(self, current: Workspace, folder: Request, chosen: Project) -> None:
        """The task and its options hold for every benchmark; the systems are this one's."""

        def changed(request: Request) -> Request:
            options = replace(chosen.task.options, eval_cases=request.options.eval_cases)
            if request.gold == current.keeper.files.path:
                request = replace(request, systems=chosen.system_paths)
            return replace(request, task=chosen.task.name, options=options)

        work = partial(open_benchmarks, changed(folder), list(map(changed, current.keeping.benchmarks())))
        self._load(work, current.keeping.named, is_same_gold=True)

    def choose_peers(self) -> None:
        dialog = self.choose()
        dialog.setWindowTitle("Compare annotators: one as the gold, the others as systems")
        dialog.options.set(Options(peers=ALL_PEERS))
        dialog.options.show_for(None)

    def choose_folder(self) -> None:
        choose_paths(self._window, "Open a folder", QFileDialog.FileMode.Directory, self.take)

    def choose_project(self) -> None:
        choose_paths(
            self._window, "Open a project", QFileDialog.FileMode.ExistingFile, self.take, f"Projects (*{SUFFIX})"
        )

    def take(self, paths: Sequence[Path], given: Request | None = None) -> None:
        """Dropped paths: a project, benchmarks, more systems for the open gold, or a new gold with its systems.

        The task and options that are given hold for whatever is found.
        """
        paths = without_litter(paths)
        try:
            self._take(paths, replace(given or Request(paths[0]), gold=paths[0]))
        except InputError as error:
            self._handover.refuse(error)

    def _take(self, paths: Sequence[Path], given: Request) -> None:
        if not is_project_file(paths[0]) and is_patch(paths[0]):
            if workspace := self._window.workspace:
                workspace.patching.offer(paths[0])
            else:
                tell(self._window, "This is a patch.", "Open the gold that it is for, and then apply it.")
            return
        benchmarks = benchmarks_in(given) if len(paths) == 1 else []
        if paths[0].suffix.lower() == SUFFIX:
            self._open_project_file(paths[0])
        elif len(benchmarks) > 1:
            self.open(given)
        elif benchmarks and benchmarks[0].systems and benchmarks[0].gold not in benchmarks[0].systems:
            self.choose(benchmarks[0])
        elif self._window.systems and not any(map(looks_like_gold, paths)):
            self._window.systems.add(paths)
        elif lacks_gold(paths):
            dialog = self.choose(replace(given, systems=tuple(paths)))
            dialog.gold.set_path(None)
        elif request := guess_request(paths, given):
            self.choose(request)
        else:
            tell(self._window, "There is no gold here.", "To annotate plain texts, use File ▸ New gold.")

    def _open_project_file(self, path: Path) -> None:
        keeping = self._window.keeping
        if keeping and keeping.named and keeping.named.resolve() == path.resolve():
            self.reload()
        else:
            self.open(read_request(path), path)

    def open(self, request: Request, project_file: Path | None = None) -> None:
        failed = partial(self._offer_remedy, request, project_file)
        self.leave(lambda: self._load(partial(open_desk_for_window, request), project_file, failed=failed))

    def _offer_remedy(self, request: Request, project_file: Path | None, error: Exception) -> None:
        """For a gold that cannot be read as it is."""

        def again(options: Options) -> None:
            self.open(replace(request, options=options), project_file)

        problem = error.problem if isinstance(error, InputError) else None
        if problem and (file := problem.file) and problem.code in UNDECODABLE:
            self._window.end_loading()
            EncodingDialog(
                self._window,
                problem,
                lambda *choice: again(with_encoding(request.options, file, request.gold, *choice)),
            ).open()
        elif problem and problem.repair:
            self._window.end_loading()
            choices = {
                REPAIRS[problem.repair]: lambda: again(with_repair(request.options, request.gold, problem.repair))
            }
            ask(self._window, "This cannot be opened as it is.", str(error), choices | {"Cancel": None})
        elif project_file and not request.gold.exists():
            self._window.end_loading()
            then = partial(self.open, project_file=project_file)
            choices = {"Find it…": lambda: self._ask_for_place(request, not request.gold.suffix, then), "Cancel": None}
            ask(self._window, f"{request.gold.name} is gone from the disk.", str(error), choices)
        else:
            self._handover.refuse(error)

    def reopen(self, entry: Recent) -> None:
        if entry.project_file and entry.project_file.is_file():
            self.take([entry.project_file])
        else:
            self.open(entry.request)

    def demo(self, name: str) -> None:
        self.leave(lambda: self._load(lambda report: open_desk_for_window(demo_request(name), report), None))

    def relocate(self, saves: bool = False) -> None:
        """Asks where the gold has gone, and goes on with it there."""
        if keeping := self._window.keeping:
            is_folder = keeping.desk.projects[0].gold.path not in keeping.desk.projects[0].gold.digests
            self._ask_for_place(
                keeping.request(),
                is_folder,
                lambda moved: self._load(partial(open_desk_for_window, moved), None, is_same_gold=True, saves=saves),
            )

    def _ask_for_place(self, request: Request, is_folder: bool, then: Callable[[Request], object]) -> None:
        mode = QFileDialog.FileMode.Directory if is_folder else QFileDialog.FileMode.ExistingFile
        title = f"Where is {request.gold.name} now?"
        dialog = choose_paths(self._window, title, mode, lambda paths: then(relocated(request, paths[0])))
        dialog.setDirectory(str(next(filter(Path.is_dir, request.gold.resolve().parents), "")))

    def reload(self) -> None:
        """Reads the files again and makes the unsaved edits on them."""
        if keeping := self._window.keeping:
            folder = keeping.desk.folder
            work = (
                partial(open_benchmarks, folder, keeping.benchmarks())
                if folder
                else partial(open_desk_for_window, keeping.request())
            )
            self._load(work, keeping.named, is_same_gold=True)

    def leave(self, then: Callable[[], object]) -> None:
        self._handover.leave(then)

    def _load(
        self,
        work: Callable[[Report], Desk],
        project_file: Path | None,
        is_same_gold: bool = False,
        failed: Callable[[Exception], object] | None = None,
        saves: bool = False,
    ) -> None:
        job = Job(lambda job: work(job.report), self)
        page = self._window.show_loading()
        page.cancelled.connect(job.cancel)
        job.progressed.connect(page.show_progress)
        job.succeeded.connect(lambda desk: self._handover.adopt(desk, project_file, is_same_gold, saves))
        job.failed.connect(failed or self._handover.refuse)
        job.start()
