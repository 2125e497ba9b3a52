"""From paths to a scored project."""

from msgspec.structs import replace

from ..formats import format_named, recognise
from ..model import InputError, Problem, Severity
from ..scoring.options import ALL_PEERS
from .batches import load_runs, take_long
from .guessing import evident_request
from .interpreter import collector_paused
from .loading_stages import Report, Request, no_report, open_gold, stage, try_gold_repairs
from .project import Project
from .reading_options import EVERY_FORMATS_OPTIONS, reading_for
from .run import Run
from .submissions import submissions


@collector_paused()
def open_project(
    request: Request, report: Report = no_report, keep_going: bool = False, may_wait: bool = False
) -> Project:
    """With `keep_going`, an unusable system file is noted instead of raising. One among a folder's others always is.

    With `may_wait`, the systems after the first are left waiting if they would take long.
    """
    named, request = request.gold, evident_request(request)
    gold_format = recognise(request.gold)
    reading = reading_for(request.options, request.texts)
    systems = submissions(request.systems, request.gold)
    if request.options.peers == ALL_PEERS and request.gold not in systems:
        systems.insert(0, request.gold)
    if is_own_system := not systems and gold_format.holds_answers_too(request.gold, reading):
        systems = [request.gold]
    now = systems[:1] if may_wait and not request.options.peers and take_long(systems[1:]) else systems
    steps = 1 + len(now)
    project = open_gold(request, systems, stage(report, f"Reading {request.gold.name}", 0, 1 / steps))
    taken = Problem("gold-chosen", "this file is taken as the folder's gold", request.gold, severity=Severity.NOTE)
    problems = (*[taken] * (named != request.gold), *project.gold.problems)
    project.gold = project.opened = replace(project.gold, problems=problems, is_own_system=is_own_system)
    project.waiting = systems[len(now) :]
    for path, outcome in load_runs(project, now, lambda doing, share: report(doing, (1 + share * len(now)) / steps)):
        if isinstance(outcome, Run):
            project.add_run(outcome)
        elif keep_going or not (path in (request.gold, *request.systems) or len(project.unusable) + 1 == len(systems)):
            project.unusable[path] = outcome
        else:
            raise InputError.of(outcome)
    if project.runs:
        try_gold_repairs(project, request)
    return project


def open_for_window(request: Request, report: Report) -> Project:
    """Also judges the first document, which the first paint would otherwise wait for."""
    project = open_project(request, report, keep_going=True, may_wait=True)
    run = next(iter(project.runs), None)
    project.any_cases(run, 0, project.first_matching)
    project.link_cases(run, 0, project.first_matching)
    return project


def options_heeded(project: Project) -> set[str]:
    """By its task, or by the format of one of its files."""
    formats = (project.format, *(format_named(run.format) for run in project.runs))
    return {
        "peers",
        *EVERY_FORMATS_OPTIONS,
        *project.task.option_names,
        *(name for each in formats for name in each.option_names),
    }
