"""What the user can do about a problem of a whole file. Each fix changes the options, and never the file."""

from enum import Enum, auto
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..checks.roles import EXCHANGED
from ..io.encodings import UNDECODABLE, lies_in
from ..model import Problem
from ..options import Options
from ..project.project import Project
from ..project.request import OpenRequest
from .repairs import REPAIRED, REPAIRS, with_repair, without_repair


class Kind(Enum):
    REPAIR = auto()
    TAKE_BACK = auto()
    EXCHANGE = auto()
    ENCODING = auto()


class QuickFix(Struct, frozen=True):
    kind: Kind
    title: str
    problem: Problem
    path: Path
    """The gold or the system that has to be read again."""


def quick_fix_for(problem: Problem, project: Project) -> QuickFix | None:
    if problem.repair:
        is_made = problem.code == REPAIRED
        kind, title = (Kind.TAKE_BACK, "Take the repair back") if is_made else (Kind.REPAIR, REPAIRS[problem.repair])
    elif problem.code == EXCHANGED:
        kind, title = Kind.EXCHANGE, "Exchange them"
    elif problem.code in UNDECODABLE:
        kind, title = Kind.ENCODING, "Choose the encoding…"
    else:
        return None
    owners = [(project.gold.path, project.gold.problems), *((run.path, run.problems) for run in project.runs)]
    owners += [(path, (fault,)) for path, fault in project.unusable.items()]
    path = next(
        (path for path, held in owners if any(replace(each, severity=problem.severity) == problem for each in held)),
        None,
    )
    return path and QuickFix(kind, title, problem, path)


def repaired_options(project: Project, options: Options, quick_fix: QuickFix) -> Options:
    if quick_fix.kind is Kind.REPAIR:
        return with_repair(options, quick_fix.path, quick_fix.problem.repair)
    files = [project.gold.path, *(run.path for run in project.runs), *project.unusable]
    return without_repair(options, quick_fix.path, quick_fix.problem.repair, files)


def with_encoding(options: Options, file: Path, owner: Path, name: str, for_all: bool) -> Options:
    """For the gold or system that the file is part of. A text that lies elsewhere stands for its folder."""
    if for_all:
        return options.changed(encoding=name, file_encodings=None)
    place = owner if lies_in(file, owner) else file.parent if file.suffix.lower() == ".txt" else file
    return options.changed(file_encodings=(*options.file_encodings, (place, name)))


def exchanged_request(request: OpenRequest, system: Path) -> OpenRequest:
    return replace(
        request, gold=system, systems=tuple(request.gold if each == system else each for each in request.systems)
    )
