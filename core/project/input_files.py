"""The files that a project was read from, which no export may replace."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from .project import Project


def input_files(projects: Iterable[Project]) -> Iterator[Path]:
    """The gold, its texts, the systems (usable or not), and the tables that the options name."""
    for project in projects:
        gold = project.gold
        yield from (gold.path, *gold.digests, *project.system_paths)
        yield from (path for path, _ in gold.text_files.values())
        yield from (path for run in project.runs for path in run.digests)
        yield from tables_of(project)


def tables_of(project: Project) -> Iterator[Path]:
    for value in project.task.options.given.values():
        yield from (each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, Path))
