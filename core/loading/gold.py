"""The stages of opening: the gold, and then each system, with the outcome of every repair on offer."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from ..checks.label_spellings import stray_spellings, types_in
from ..checks.unscored import unscored
from ..formats import Progress, format_named, no_progress
from ..formats.base import reading_for
from ..project import OpenRequest
from ..project.project import Project
from ..tasks import likeliest_task, task_class
from .repairs import REPAIRS, read_gold
from .submissions import format_of
from .system import check_fit


def open_gold(request: OpenRequest, systems: list[Path], progress: Progress = no_progress) -> Project:
    reading = reading_for(request.options, request.texts)
    gold = read_gold(request.gold, replace(reading, progress=progress), request.options.repairs_for(request.gold))
    telling, offers = gold, {problem.repair for problem in gold.problems if problem.repair == problem.code}
    if offers and not request.task:  # Lines that cannot be used yet may tell the task.
        telling = read_gold(request.gold, reading, REPAIRS)
    task_name = request.task or likeliest_task(telling, list(filter(None, map(format_of, systems))))
    check_fit(task_name, gold)
    gold, kind = format_named(gold.format).for_task(gold, task_name, reading), task_class(task_name).for_gold(gold)
    task = kind(kind.with_files_beside(request.options, request.gold, systems))
    types = Counter(name for document in gold.documents for name in types_in(document))
    are_distinct = len(set(map(task.comparable_type, types))) == len(types)
    strays = [finding.problem for finding in stray_spellings(gold, types)] if are_distinct else []
    project = Project(replace(gold, problems=(*gold.problems, *unscored(gold, task), *strays)), task, request.texts)
    project.first_matching = request.matching or project.first_matching
    return project
