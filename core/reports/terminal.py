"""Score tables for a terminal."""

from collections.abc import Sequence
from itertools import groupby

import click
from tabulate import tabulate

from ..loading.signature import signature
from ..project import Project
from ..scoring import Column
from .cells import Cell
from .standings import Standing, ranked


def print_scores(project: Project, in_full: bool) -> None:
    """A row per system and group of figures, so that the table is narrow however many there are."""
    task = project.task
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
            click.secho(f"{matching_title}: {set_title.lower()}" if position else matching_title, bold=True)
            click.echo(f"\n{(_by_figure if position else _by_system)(standings, columns)}\n")
            for run in runs:
                for column in columns:
                    if reason := run.scores.reason(column.key):
                        notes[f"-  {run.name}: {reason}"] = None
                    elif caveat := run.scores.approximate.get(column.key):
                        notes[f"~  {run.name}: {caveat}"] = None
                    if note := run.scores.notes.get(column.key):
                        notes[f"*  {run.name}: {note}"] = None
    for note in notes:
        click.echo(note)
    click.echo(signature(project))


def _cell(standing: Standing, column: Column) -> str:
    cell = Cell(standing, column)
    return "-" if cell.value is None else cell.text


def _by_system(standings: list[Standing], columns: list[Column]) -> str:
    has_groups, header = len({column.group for column in columns if column.is_ratio}) > 1, ["#", "System"]
    for group, members in groupby(columns, key=lambda column: column.group):
        header += (f"{group}\n{c.title}" if not n and c.is_ratio else f"\n{c.title}" for n, c in enumerate(members))
    header = [title if "\n" in title else f"\n{title}" for title in header]
    rows = [
        [each.rank or "-", f"{each.run.name} ({each.coverage_text})" if each.coverage_text else each.run.name]
        + [_cell(each, column) for column in columns]
        for each in standings
    ]
    return _table(rows, header if has_groups else [title.rpartition("\n")[2] for title in header])


def _by_figure(standings: list[Standing], columns: list[Column]) -> str:
    rows = [
        ["" if position else group, column.title, *(_cell(each, column) for each in standings)]
        for group, members in groupby(columns, key=lambda column: column.group)
        for position, column in enumerate(members)
    ]
    return _table(rows, ["", "", *(each.run.name for each in standings)])


def _table(rows: Sequence[Sequence[object]], header: list[str]) -> str:
    return tabulate(rows, header, disable_numparse=True, colalign=("left", "left", *["right"] * (len(header) - 2)))
