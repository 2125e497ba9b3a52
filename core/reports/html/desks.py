"""The desks that a report is made from."""

from collections.abc import Collection
from copy import copy

from msgspec.structs import replace

from ...formats.text_files import natural_order
from ...project import Project
from ...project.desk import Desk


def system_names(desk: Desk) -> list[str]:
    names = {run.name for project in desk.projects for run in project.runs}
    return sorted(names, key=lambda name: (natural_order(name.casefold()), name))


def snapshot(desk: Desk) -> Desk:
    return Desk([project.snapshot() for project in desk.projects], desk.folder, list(desk.unusable))


def team_desk(desk: Desk, team: Collection[str]) -> Desk:
    """It holds nothing of the others' runs, so a report made from it cannot give them away."""
    entered = (project for project in desk.projects if any(run.name in team for run in project.runs))
    return Desk([_alone(project, team, number) for number, project in enumerate(entered, 1)])


def _alone(project: Project, team: Collection[str], number: int) -> Project:
    alone = copy(project)
    alone.runs, alone.unusable = [run for run in project.runs if run.name in team], {}
    others = [run for run in project.runs if run.name not in team]
    # Gold that is read from a system's file has that system's name and description.
    if any(run.path == project.gold.path for run in others):
        alone.gold = replace(project.gold, about={})
        if any(run.name in project.name or project.name in run.name for run in others):
            alone.name = f"Benchmark {number}"
    return alone
