"""What the user can do about a problem of a whole file. Each remedy changes the options, and never the file."""

from enum import Enum, auto
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..formats.encodings import UNDECODABLE, lies_in
from ..model import Problem
from ..review.roles import EXCHANGED
from ..scoring import Options
from .loading_stages import Request
from .project import Project
from .repairs import REPAIRED, REPAIRS, with_repair, without_repair


class Kind(Enum):
    REPAIR = auto()
    TAKE_BACK = auto()
    EXCHANGE = auto()
    ENCODING = auto()


class Remedy(Struct, frozen=True):
    kind: Kind
    title: str
    problem: Problem
    path: Path
    """The gold or the system that has to be read again."""


def remedy_for(problem: Problem, project: Project) -> Remedy | None:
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
    return path and Remedy(kind, title, problem, path)


def repaired_options(project: Project, options: Options, remedy: Remedy) -> Options:
    if remedy.kind is Kind.REPAIR:
        return with_repair(options, remedy.path, remedy.problem.repair)
    files = [project.gold.path, *(run.path for run in project.runs), *project.unusable]
    return without_repair(options, remedy.path, remedy.problem.repair, files)


def with_encoding(options: Options, file: Path, owner: Path, name: str, for_all: bool) -> Options:
    """For the gold or system that the file is part of. A text that lies elsewhere stands for its folder."""
    if for_all:
        return replace(options, encoding=name, file_encodings=None)
    place = owner if lies_in(file, owner) else file.parent if file.suffix.lower() == ".txt" else file
    return replace(options, file_encodings=(*(options.file_encodings or ()), (place, name)))


def exchanged_request(request: Request, system: Path) -> Request:
    return replace(
        request, gold=system, systems=tuple(request.gold if each == system else each for each in request.systems)
    )
