"""The project files of a desk: one for each benchmark's edits, and the place where the view is remembered."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from ..model import InputError
from .desk import Desk
from .loading_stages import Request
from .project import Project
from .project_file import SUFFIX, InUseError, ProjectFile
from .safekeeping import Safekeeping, damage_of, open_unnamed


class DeskKeeping:
    def __init__(self, desk: Desk, named: Path | None = None) -> None:
        self.desk = desk
        self._named = named if desk.folder else None
        with ExitStack() as opened:
            self._folder_file = desk.folder and opened.enter_context(closing(_open_for_folder(desk.folder, named)))
            self.keepers = {
                project: opened.enter_context(closing(Safekeeping(project, self._journal(named, project.gold.path))))
                for project in desk.projects
            }
            self._opened = opened.pop_all()

    def _journal(self, named: Path | None, gold: Path) -> Path | None:
        """A folder's named project keeps each benchmark's history in a folder beside it, so that both can be moved."""
        return named.with_suffix(".history") / f"{gold.name}{SUFFIX}" if named and self.desk.folder else named

    @property
    def _only(self) -> Safekeeping:
        return self.keepers[self.desk.projects[0]]

    @property
    def named(self) -> Path | None:
        return self._named if self.desk.folder else self._only.named

    @property
    def damage(self) -> str:
        """Tells the user of project files that had to be passed over."""
        own = damage_of(self._folder_file) if self._folder_file else ""
        return "\n\n".join(filter(None, (own, *(keeper.damage for keeper in self.keepers.values()))))

    def request(self) -> Request:
        return self.desk.folder or self._only.request()

    def benchmarks(self) -> list[Request]:
        return [keeper.request() for keeper in self.keepers.values()]

    def unsaved(self) -> dict[Project, Safekeeping]:
        return {project: keeper for project, keeper in self.keepers.items() if keeper.files.unsaved_documents()}

    def recall(self, name: str) -> Any:
        return (self._folder_file or self._only.file).setting(name)

    def remember(self, **settings: Any) -> None:
        # A full disk must not keep the user from sorting a table.
        with suppress(InputError):
            (self._folder_file or self._only.file).store(**settings)

    def save_project_as(self, path: Path) -> None:
        if not (self.desk.folder and self._folder_file):
            self._only.save_project_as(path)
        elif not (self._named and self._named.resolve() == path.resolve()):
            file = self._opened.enter_context(closing(ProjectFile(path)))
            self._folder_file.copy_into(file)
            file.store_request(self.desk.folder)
            self._folder_file.close()
            self._folder_file, self._named = file, path
            for keeper in self.keepers.values():
                keeper.save_project_as(self._journal(path, keeper.files.path) or path)

    def close(self) -> None:
        self._opened.close()


def _open_for_folder(request: Request, named: Path | None) -> ProjectFile:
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
