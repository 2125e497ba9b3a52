"""From paths to a scored project."""

from typing import Any

from msgspec.structs import replace

from ..formats import format_named, recognise
from ..formats.base import reading_for
from ..gc_tuning import collector_paused
from ..io.writing import finish_writing
from ..model import InputError, Problem, Severity
from ..options import ALL_PEERS, GENERAL_OPTIONS, Option
from ..project.project import Project
from ..project.request import OpenRequest
from ..project.run import Run
from .detect_roles import evident_request
from .gold import open_gold
from .parts import is_part, with_own_parts
from .progress import ProgressCallback, ignore_progress, stage
from .submissions import submissions
from .systems import load_runs, take_long
from .trials import try_gold_repairs


@collector_paused()
def open_project(
    request: OpenRequest, report: ProgressCallback = ignore_progress, keep_going: bool = False, may_wait: bool = False
) -> Project:
    """With `keep_going`, an unusable system file is noted instead of raising. One among a folder's others always is.

    With `may_wait`, the systems after the first are left waiting if they would take long.
    """
    finish_writing(request.gold)
    named, request = request.gold, with_own_parts(evident_request(request))
    gold_format = recognise(request.gold)
    reading = reading_for(request.options, request.texts)
    systems = submissions(request.systems, request.gold)
    if request.options.peers == ALL_PEERS and request.gold not in systems and not any(map(is_part, systems[:1])):
        systems.insert(0, request.gold)
    if is_own_system := not systems and gold_format.holds_answers_too(request.gold, reading):
        systems = [request.gold]
    now = systems[:1] if may_wait and not request.options.peers and take_long(systems[1:]) else systems
    steps = 1 + len(now)
    project = open_gold(request, systems, stage(report, f"Reading {request.gold.name}", 0, 1 / steps))
    taken = Problem("gold-chosen", "this file is taken as the folder's gold", request.gold, severity=Severity.NOTE)
    problems = (*[taken] * (named != request.gold), *project.gold.problems)
    project.gold = project.baseline_gold = replace(project.gold, problems=problems, is_own_system=is_own_system)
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


def open_for_window(request: OpenRequest, report: ProgressCallback) -> Project:
    """Opens a project and judges its first document, which the first paint would otherwise wait for."""
    project = open_project(request, report, keep_going=True, may_wait=True)
    run = next(iter(project.runs), None)
    project.places.prepare()
    project.any_cases(run, 0, project.first_matching)
    project.link_cases(run, 0, project.first_matching)
    return project


def options_heeded(project: Project) -> set[str]:
    """The names of those that bear on it."""
    return {*GENERAL_OPTIONS, *(each.name for each in (*project.task.declared_options, *format_options(project)))}


def format_options(project: Project) -> list[Option[Any]]:
    """The options that the formats of the project's files declare."""
    formats = (project.format, *(format_named(run.format) for run in project.runs))
    return list(dict.fromkeys(option for each in formats for option in each.declared_options))


def load_waiting(project: Project, report: ProgressCallback = ignore_progress) -> None:
    """Loads the systems that are waiting, and notes those that cannot be used."""
    paths = project.waiting
    for path, outcome in load_runs(project, paths, report):
        if isinstance(outcome, Run):
            project.add_run(outcome)
        else:
            project.refuse_run(path, outcome)


def with_layer(project: Project, layer: str, report: ProgressCallback = ignore_progress) -> Project:
    """A copy for `Project.take_view`, with every system read again for the layer. It may be made on another thread."""
    twin = project.showing(layer)
    twin.waiting = list(project.system_paths)
    load_waiting(twin, report)
    return twin
