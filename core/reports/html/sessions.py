"""The sessions that a report is made from."""

from collections.abc import Collection
from copy import copy

from msgspec.structs import replace

from ...model.ordering import natural_order
from ...project import Project
from ...project.session import Session


def system_names(session: Session) -> list[str]:
    names = {run.name for project in session.projects for run in project.runs}
    return sorted(names, key=lambda name: (natural_order(name.casefold()), name))


def snapshot(session: Session) -> Session:
    return Session([project.snapshot() for project in session.projects], session.folder, list(session.unusable))


def team_session(session: Session, team: Collection[str]) -> Session:
    """A session that holds nothing of the others' runs, so that a report made from it cannot give them away."""
    entered = (project for project in session.projects if any(run.name in team for run in project.runs))
    return Session([_alone(project, team, number) for number, project in enumerate(entered, 1)])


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
