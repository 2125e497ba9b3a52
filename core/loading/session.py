"""From a path to a session: one project, or one for each benchmark of a folder."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..model import InputError, Problem
from ..options import Options
from ..project.request import OpenRequest
from ..project.session import Session
from .elevant_folder import benchmarks_in
from .progress import ProgressCallback, ignore_progress
from .project import open_for_window, open_project
from .shared_task import is_shared_task, paired_test_sets, telling_words

UNPAIRED = "unpaired-submission"
_REMEMBERED = ("repairs", "file_encodings", "encoding")


class FolderMemory(Struct, frozen=True):
    """What the user has made of a folder of benchmarks."""

    benchmarks: Sequence[OpenRequest] = ()
    seen: frozenset[Path] = frozenset()
    """The systems' files that it has known, resolved. One that no benchmark has now was taken out on purpose."""

    def applied_to(self, found: OpenRequest) -> OpenRequest:
        """With the user's systems and repairs, and with the files that are new in the folder."""
        own = next(
            (each for each in self.benchmarks if each.gold.resolve() == found.gold.resolve()), OpenRequest(found.gold)
        )
        spelled = {path.resolve(): path for path in found.systems}
        kept = [
            spelled.get(path.resolve(), path)
            for path in own.systems
            if path.resolve() in spelled or path.exists() or any(map(Path.is_file, path.parents))
        ]
        new = [path for path in found.systems if path.resolve() not in self.seen and path not in kept]
        options = Options(**{name: own.options.given.get(name) for name in _REMEMBERED}).changed(**found.options.given)
        return replace(found, systems=(*kept, *new), options=options)


NO_MEMORY = FolderMemory()


def open_session(
    request: OpenRequest,
    report: ProgressCallback = ignore_progress,
    keep_going: bool = False,
    memory: FolderMemory = NO_MEMORY,
) -> Session:
    """In a folder of benchmarks, one unusable file never stops the others."""
    benchmarks, unpaired = benchmarks_in(request), list[Path]()
    if request.systems and len(benchmarks) > 1:
        message = f"it holds {len(benchmarks)} benchmarks with their systems; to score other files, name one benchmark"
        raise InputError("wrong-kind", message, request.gold)
    if not benchmarks and is_shared_task(request):
        benchmarks, unpaired = paired_test_sets(request, report)
    if not benchmarks:
        return Session([open_project(request, report, keep_going)])
    session = open_benchmarks(request, list(map(memory.applied_to, benchmarks)), report)
    message = "neither its text nor its name tells which test set it answers"
    session.unusable += (Problem(UNPAIRED, message, path) for path in unpaired if path.resolve() not in memory.seen)
    session.seen = memory.seen
    return session


def open_session_for_window(
    request: OpenRequest, report: ProgressCallback, memory: FolderMemory = NO_MEMORY
) -> Session:
    if benchmarks_in(request) or is_shared_task(request):
        return open_session(request, report, memory=memory)
    return Session([open_for_window(request, report)])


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
            if session.projects and project.task.name != session.task.name:
                message = f"its task is “{project.task.name}”, and that of the other test sets is “{session.task.name}”"
                session.unusable.append(Problem("other-task", message, each.gold))
                continue
            if any(project.name == other.name for other in session.projects):
                project.name += f" ({each.gold.name})"
            session.projects.append(project)
        done += size
    if session.is_shared_task:
        _name_runs_alike(session)
    return session


def _name_runs_alike(session: Session) -> None:
    """Takes the test set out of each run's name."""
    telling = telling_words([project.gold.path for project in session.projects])
    for project in session.projects:
        project.words_of_test_set, runs, project.runs = (
            frozenset(word for word in telling[project.gold.path] if not word.isdecimal()),
            project.runs,
            [],
        )
        for run in runs:
            project.add_run(run)
