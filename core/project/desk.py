"""All that is open at once: one gold with its systems, or a folder of benchmarks with theirs."""

from msgspec import Struct

from ..model import InputError, Problem
from ..scoring import Task
from .loading_stages import Report, Request, no_report
from .opening import open_for_window, open_project
from .project import Project
from .results_folder import benchmarks_in


class Desk(Struct):
    projects: list[Project]
    """One for each benchmark, all of one task."""
    folder: Request | None = None
    """What opens it again, if it is a folder of benchmarks."""
    unusable: list[Problem] = []
    """Benchmarks that could not be loaded."""

    @property
    def task(self) -> Task:
        return self.projects[0].task

    @property
    def unusable_files(self) -> list[Problem]:
        return [*self.unusable, *(problem for project in self.projects for problem in project.unusable.values())]

    @property
    def problems(self) -> list[Problem]:
        return [*self.unusable, *(problem for project in self.projects for problem in project.problems)]


def open_desk(request: Request, report: Report = no_report, keep_going: bool = False) -> Desk:
    """In a folder of benchmarks, one unusable file never stops the others."""
    benchmarks = benchmarks_in(request)
    if not benchmarks:
        return Desk([open_project(request, report, keep_going)])
    if request.systems and len(benchmarks) > 1:
        message = f"it holds {len(benchmarks)} benchmarks with their systems; to score other files, name one benchmark"
        raise InputError("wrong-kind", message, request.gold)
    return open_benchmarks(request, benchmarks, report)


def open_desk_for_window(request: Request, report: Report) -> Desk:
    return open_desk(request, report) if benchmarks_in(request) else Desk([open_for_window(request, report)])


def open_benchmarks(folder: Request, benchmarks: list[Request], report: Report) -> Desk:
    desk, files, done = Desk([], folder), sum(1 + len(each.systems) for each in benchmarks), 0
    for each in benchmarks:
        size = 1 + len(each.systems)
        try:
            project = open_project(
                each, lambda doing, share, done=done, size=size: report(doing, (done + share * size) / files), True
            )
        except InputError as error:
            if len(desk.unusable) + 1 == len(benchmarks):
                raise
            desk.unusable.append(error.problem)
        else:
            if any(project.name == other.name for other in desk.projects):
                project.name += f" ({each.gold.name})"
            desk.projects.append(project)
        done += size
    return desk
