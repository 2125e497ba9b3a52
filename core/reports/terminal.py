"""Score tables for a terminal."""

from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..project import Project
from ..project.signature import signature
from ..scoring import Column
from .cells import Cell
from .standings import Standing, ranked

_NO_WRAPPING = 10_000


def print_scores(project: Project, in_full: bool) -> None:
    """A row per system and group of figures, so that the table is narrow however many there are."""
    task = project.task
    console = Console(highlight=False, markup=False, emoji=False, width=_NO_WRAPPING)
    shown: set[str] = set()
    notes: dict[str, None] = {}
    for matching, matching_title in task.matchings.items():
        standings = ranked(project, project.runs, None, task.ranking_key(matching))
        runs = [each.run for each in standings]
        for position, (set_title, columns) in enumerate(task.column_sets(matching, runs[0].total).items()):
            columns = [column for column in columns if column.matching == matching and column.key not in shown]
            if not columns or (position and not in_full):
                continue
            shown.update(column.key for column in columns)
            console.print(Text(f"{matching_title}: {set_title.lower()}" if position else matching_title, "bold"))
            console.print((_by_figure if position else _by_system)(standings, columns))
            for run in runs:
                for column in columns:
                    if reason := run.scores.reason(column.key):
                        notes[f"-  {run.name}: {reason}"] = None
                    elif caveat := run.scores.approximate.get(column.key):
                        notes[f"~  {run.name}: {caveat}"] = None
                    if note := run.scores.notes.get(column.key):
                        notes[f"*  {run.name}: {note}"] = None
    for note in notes:
        console.print(note)
    console.print(signature(project))


def _cell(standing: Standing, column: Column) -> str:
    cell = Cell(standing, column)
    return "-" if cell.value is None else cell.text


def _by_system(standings: list[Standing], columns: list[Column]) -> Table:
    table = Table("#", "System", box=box.SIMPLE_HEAD, padding=0)
    several_groups = len({column.group for column in columns if column.is_ratio}) > 1
    for group, members in groupby(columns, key=lambda column: column.group):
        for position, column in enumerate(members):
            heading = f"{group}\n" if position == 0 and column.is_ratio and several_groups else ""
            table.add_column(Text(heading + column.title), justify="right", min_width=6)
    for each in standings:
        name = f"{each.run.name} ({each.coverage_text})" if each.coverage_text else each.run.name
        table.add_row(str(each.rank or "-"), Text(name), *(_cell(each, column) for column in columns))
    return table


def _by_figure(standings: list[Standing], columns: list[Column]) -> Table:
    table = Table("", "", box=box.SIMPLE_HEAD)
    for each in standings:
        table.add_column(Text(each.run.name), justify="right")
    for group, members in groupby(columns, key=lambda column: column.group):
        for position, column in enumerate(members):
            table.add_row(Text("" if position else group), column.title, *(_cell(each, column) for each in standings))
    return table
