"""Loading a system, and trying each repair on offer so as to say what it would give."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..checks.roles import EXCHANGED
from ..gc_tuning import collector_paused
from ..model import InputError, Problem
from ..project import OpenRequest
from ..project.project import Project
from ..project.run import Run
from .gold import open_gold
from .progress import ProgressCallback, ignore_progress, stage
from .repairs import repairs_made, with_repair
from .system import read_run


@collector_paused()
def load_run(project: Project, path: Path, report: ProgressCallback = ignore_progress) -> Run:
    """Each repair on offer is tried, so as to say what it would give."""
    wanted = project.task.options.repairs_for(path)

    def with_outcome(problem: Problem, run: Run | None) -> Problem:
        if problem.code == EXCHANGED:
            request = OpenRequest(
                path, (project.baseline_gold.path,), project.texts, project.task.name, project.task.options
            )
            return _with_outcome(
                problem, run, lambda: read_run(open_gold(request, []), project.baseline_gold.path, set()), project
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
    before, after = (None if each is None else each.totals().figure(key) for each in (run, other))
    if after is None:
        return replace(problem, message=f"{problem.message}. {how}, it can be scored")
    change = f"be {100 * after:.2f}" if before is None else f"go from {100 * before:.2f} to {100 * after:.2f}"
    return replace(problem, message=f"{problem.message}. {how}, {whose}F1 would {change}")


def try_gold_repairs(project: Project, request: OpenRequest) -> None:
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
        project.gold = project.baseline_gold = replace(project.gold, problems=tuple(problems))
