"""From a path to a session: one project, or one for each benchmark of a folder."""

from ..model import InputError
from ..project.request import OpenRequest
from ..project.session import Session
from .elevant_folder import benchmarks_in
from .progress import ProgressCallback, ignore_progress
from .project import open_for_window, open_project


def open_session(request: OpenRequest, report: ProgressCallback = ignore_progress, keep_going: bool = False) -> Session:
    """In a folder of benchmarks, one unusable file never stops the others."""
    benchmarks = benchmarks_in(request)
    if not benchmarks:
        return Session([open_project(request, report, keep_going)])
    if request.systems and len(benchmarks) > 1:
        message = f"it holds {len(benchmarks)} benchmarks with their systems; to score other files, name one benchmark"
        raise InputError("wrong-kind", message, request.gold)
    return open_benchmarks(request, benchmarks, report)


def open_session_for_window(request: OpenRequest, report: ProgressCallback) -> Session:
    return open_session(request, report) if benchmarks_in(request) else Session([open_for_window(request, report)])


def open_benchmarks(folder: OpenRequest, benchmarks: list[OpenRequest], report: ProgressCallback) -> Session:
    session, files, done = Session([], folder), sum(1 + len(each.systems) for each in benchmarks), 0
    for each in benchmarks:
        size = 1 + len(each.systems)
        try:
            project = open_project(
                each, lambda doing, share, done=done, size=size: report(doing, (done + share * size) / files), True
            )
        except InputError as error:
            if len(session.unusable) + 1 == len(benchmarks):
                raise
            session.unusable.append(error.problem)
        else:
            if any(project.name == other.name for other in session.projects):
                project.name += f" ({each.gold.name})"
            session.projects.append(project)
        done += size
    return session
