"""All that is open at once: one gold with its systems, or a folder of benchmarks with theirs."""

from pathlib import Path

from msgspec import Struct

from ..model import Problem
from ..scoring import Task
from .project import Project
from .request import OpenRequest


class Session(Struct):
    """The projects that one window or one command has open."""

    projects: list[Project]
    """One for each benchmark, all of one task."""
    folder: OpenRequest | None = None
    """What opens it again, if it is a folder of benchmarks."""
    unusable: list[Problem] = []
    """Benchmarks that could not be loaded."""
    seen: frozenset[Path] = frozenset()
    """The submissions that the user has been asked about, also those that are left out on purpose."""

    @property
    def task(self) -> Task:
        return self.projects[0].task

    @property
    def is_shared_task(self) -> bool:
        """Whether it is a folder of test sets with the submissions for them."""
        return self.folder is not None and bool(self.folder.systems) and len(self.projects) + len(self.unusable) > 1

    @property
    def unusable_files(self) -> list[Problem]:
        return [*self.unusable, *(problem for project in self.projects for problem in project.unusable.values())]

    @property
    def problems(self) -> list[Problem]:
        return [*self.unusable, *(problem for project in self.projects for problem in project.problems)]
