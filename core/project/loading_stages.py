"""The stages of opening: the gold, and then each system, with the outcome of every repair on offer."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, Progress, format_named, no_progress
from ..model import Corpus, InputError, Problem
from ..review.label_spellings import stray_spellings, types_in
from ..review.roles import EXCHANGED
from ..review.unscored import unscored
from ..scoring import Options, recognise_task, task_class
from .interpreter import collector_paused
from .loading import check_fit, read_run
from .project import Project
from .reading_options import reading_for
from .repairs import REPAIRS, read_gold, repairs_made, with_repair
from .run import Run
from .submissions import format_of

Report = Callable[[str, float], None]
"""Told what is being done and the share of the work that is behind. It may raise to cancel the work."""


def no_report(doing: str, share: float) -> None:
    """The default for callers that show no progress."""


class Request(Struct, frozen=True):
    gold: Path
    systems: tuple[Path, ...] = ()
    texts: Path | None = None
    task: str | None = None
    options: Options = Options()
    matching: str | None = None
    """The one to show first."""


@collector_paused()
def load_run(project: Project, path: Path, report: Report = no_report) -> Run:
    """Each repair on offer is tried, so as to say what it would give."""
    wanted = project.task.options.repairs_for(path)

    def with_outcome(problem: Problem, run: Run | None) -> Problem:
        if problem.code == EXCHANGED:
            request = Request(path, (project.opened.path,), project.texts, project.task.name, project.task.options)
            return _with_outcome(
                problem, run, lambda: read_run(open_gold(request, []), project.opened.path, set()), project
            )
        if problem.code != problem.repair:
            return problem
        trying = stage(report, f"Trying a repair of {path.name}", 1, 0)
        return _with_outcome(
            problem, run, lambda: read_run(project, path, {*wanted, problem.code}, trying, trying), project
        )

    try:
        reads, scores = stage(report, f"Reading {path.name}", 0, 0.5), stage(report, f"Scoring {path.name}", 0.5, 0.5)
        run = read_run(project, path, wanted, reads, scores)
    except InputError as error:
        raise InputError.of(with_outcome(error.problem, None)) from None
    run.problems = tuple(with_outcome(problem, run) for problem in run.problems)
    if made := repairs_made(run.problems):
        run.about = {**run.about, "Repaired on reading": ", ".join(made)}
    return run


def _with_outcome(
    problem: Problem, run: Run | None, repaired: Callable[[], Run], project: Project, whose: str = ""
) -> Problem:
    how = f"With --repair {problem.repair}" if problem.repair else "The other way round"
    try:
        other = repaired()
    except InputError as error:
        return replace(problem, message=f"{problem.message}. {how}, there is another fault: {error.problem.message}")
    key = project.task.ranking_key(project.first_matching)
    before, after = (None if each is None else each.scores.figure(key) for each in (run, other))
    if after is None:
        return replace(problem, message=f"{problem.message}. {how}, it can be scored")
    change = f"be {100 * after:.2f}" if before is None else f"go from {100 * before:.2f} to {100 * after:.2f}"
    return replace(problem, message=f"{problem.message}. {how}, {whose}F1 would {change}")


def open_gold(request: Request, systems: list[Path], progress: Progress = no_progress) -> Project:
    reading = reading_for(request.options, request.texts)
    gold = read_gold(request.gold, replace(reading, progress=progress), request.options.repairs_for(request.gold))
    telling, offers = gold, {problem.repair for problem in gold.problems if problem.repair == problem.code}
    if offers and not request.task:  # Lines that cannot be used yet may tell the task.
        telling = read_gold(request.gold, reading, REPAIRS)
    task_name = request.task or _likeliest_task(telling, list(filter(None, map(format_of, systems))))
    check_fit(task_name, gold)
    gold, kind = format_named(gold.format).for_task(gold, task_name, reading), task_class(task_name)
    task = kind(kind.with_files_beside(request.options, request.gold, systems))
    types = Counter(name for document in gold.documents for name in types_in(document))
    are_distinct = len(set(map(task.comparable_type, types))) == len(types)
    strays = [finding.problem for finding in stray_spellings(gold, types)] if are_distinct else []
    project = Project(replace(gold, problems=(*gold.problems, *unscored(gold, task), *strays)), task, request.texts)
    project.first_matching = request.matching or project.first_matching
    return project


def try_gold_repairs(project: Project, request: Request) -> None:
    """With the first system."""
    run = project.runs[0]

    def repaired(code: str) -> Run:
        options = with_repair(project.task.options, request.gold, code)
        other = open_gold(replace(request, task=project.task.name, options=options), [run.path])
        return read_run(other, run.path, options.repairs_for(run.path))

    if any(problem.code == problem.repair for problem in project.gold.problems):
        problems = (
            _with_outcome(each, run, partial(repaired, each.code), project, f"{run.name}'s ")
            if each.code == each.repair
            else each
            for each in project.gold.problems
        )
        project.gold = project.opened = replace(project.gold, problems=tuple(problems))


def _likeliest_task(gold: Corpus, systems: list[Format]) -> str:
    """Systems that hold nothing but spans are scored for spans, whatever else the gold holds."""
    own = format_named(gold.format)
    name = own.usual_task or recognise_task(gold, [system.name for system in systems])
    have_only_spans = systems and all(each.usual_task == "spans" and not each.abilities.fit(name) for each in systems)
    return name if own.abilities.fit(name) and not have_only_spans else "spans"


def stage(report: Report, doing: str, start: float, length: float) -> Progress:
    return lambda done, total: report(doing, start + length * done / total)
