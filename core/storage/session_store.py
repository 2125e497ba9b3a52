"""The project files of a session: one for each benchmark's edits, and the place where the view is remembered."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from ..loading.session import FolderMemory
from ..model import InputError
from ..project import ProjectEvent
from ..project.project import Project
from ..project.request import OpenRequest
from ..project.session import Session
from .journal import Journal, damage_of, open_unnamed, unnamed_path
from .project_file import SUFFIX, InUseError, ProjectFile


class SessionStore:
    """Holds the journals of a session open, and with them the locks on its golds."""

    def __init__(self, session: Session, named: Path | None = None) -> None:
        self.session = session
        self._named = named if session.folder else None
        with ExitStack() as opened:
            self._folder_file = session.folder and opened.enter_context(
                closing(_open_for_folder(session.folder, named))
            )
            self.journals = {
                project: opened.enter_context(closing(Journal(project, self._journal(named, project.gold.path))))
                for project in session.projects
            }
            self._opened = opened.pop_all()
        self._seen = session.seen | (_memory_in(self._folder_file).seen if self._folder_file else frozenset())
        if self._folder_file:
            self._remember_folder()
            for project in session.projects:
                project.subscribe(self._on_project_changed)
                self._opened.callback(project.unsubscribe, self._on_project_changed)

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.RUNS_CHANGED:
            self._remember_folder()

    @property
    def memory(self) -> FolderMemory:
        return FolderMemory(self.benchmarks(), self._seen)

    def _remember_folder(self) -> None:
        if file := self._folder_file:
            self._seen |= {path.resolve() for each in self.benchmarks() for path in each.systems}
            held = {
                each.gold.resolve(): each for each in (*_memory_in(file).benchmarks, *self.benchmarks())
            }  # One may be unusable for now.
            self.remember(
                benchmarks=list(map(file.encoded_request, held.values())), seen=sorted(map(file.relative, self._seen))
            )

    def _journal(self, named: Path | None, gold: Path) -> Path | None:
        """A folder's named project keeps each benchmark's history in a folder beside it, so that both can be moved."""
        return named.with_suffix(".history") / f"{gold.name}{SUFFIX}" if named and self.session.folder else named

    @property
    def _only(self) -> Journal:
        return self.journals[self.session.projects[0]]

    @property
    def named(self) -> Path | None:
        return self._named if self.session.folder else self._only.named

    @property
    def damage(self) -> str:
        """Tells the user of project files that had to be passed over."""
        own = damage_of(self._folder_file) if self._folder_file else ""
        return "\n\n".join(filter(None, (own, *(journal.damage for journal in self.journals.values()))))

    def request(self) -> OpenRequest:
        return self.session.folder or self._only.request()

    def benchmarks(self) -> list[OpenRequest]:
        return [journal.request() for journal in self.journals.values()]

    def unsaved(self) -> dict[Project, Journal]:
        return {project: journal for project, journal in self.journals.items() if journal.files.unsaved_documents()}

    def recall(self, name: str) -> Any:
        return (self._folder_file or self._only.file).setting(name)

    def remember(self, **settings: Any) -> None:
        # A full disk must not keep the user from sorting a table.
        with suppress(InputError):
            (self._folder_file or self._only.file).store(**settings)

    def save_project_as(self, path: Path) -> None:
        if not (self.session.folder and self._folder_file):
            self._only.save_project_as(path)
        elif not (self._named and self._named.resolve() == path.resolve()):
            file = self._opened.enter_context(closing(ProjectFile(path)))
            self._folder_file.copy_into(file)
            file.store_request(self.session.folder)
            self._folder_file.close()
            self._folder_file, self._named = file, path
            file.store(benchmarks=[])  # Their paths were counted from another folder.
            self._remember_folder()
            for journal in self.journals.values():
                journal.save_project_as(self._journal(path, journal.files.path) or path)

    def close(self) -> None:
        self._opened.close()


def recall_folder(request: OpenRequest, named: Path | None) -> FolderMemory:
    """Before a folder is opened. Why its project file cannot be used is told when the session is stored."""
    if request.gold.is_dir() and (named or unnamed_path(request.gold).is_file()):
        with suppress(InputError), closing(ProjectFile(named or unnamed_path(request.gold))) as file:
            return _memory_in(file)
    return FolderMemory()


def _memory_in(file: ProjectFile) -> FolderMemory:
    try:
        benchmarks = list(map(file.decoded_request, file.setting("benchmarks", [])))
        return FolderMemory(benchmarks, frozenset(map(file.absolute, file.setting("seen", []))))
    except (InputError, TypeError, KeyError, AttributeError, ValueError):
        return FolderMemory()  # The folder then opens as it is found.


def _open_for_folder(request: OpenRequest, named: Path | None) -> ProjectFile:
    if named:
        file = ProjectFile(named)
        with suppress(InputError):
            file.store_request(request)
        return file
    try:
        return open_unnamed(request.gold)
    except InUseError:
        raise
    except InputError:
        return ProjectFile(None)  # Each benchmark's keeper reports the cause.
