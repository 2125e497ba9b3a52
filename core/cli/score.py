import json
from pathlib import Path
from typing import Any

import click

from ..loading.project import open_project
from ..project.session import Session
from ..reports.results import results_of
from .common import PATH, count_slow_figures, request_from, task_options, vetted
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="SYSTEM...")
@task_options
@click.option("--all", "in_full", is_flag=True, help="Also print the figures by type and by error category.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def score(gold: Path, systems: tuple[Path, ...], in_full: bool, as_json: bool, **options: Any) -> None:
    """Score systems against a gold file or brat folder."""
    request = request_from(gold, systems, **options)
    project = open_project(request, keep_going=True)
    vetted(request, Session([project]))
    if as_json:
        click.echo(json.dumps(results_of(project).to_dict(), indent=1))
    else:
        from ..reports.terminal import print_scores  # JSON needs none of its imports.

        if in_full:
            sets = project.task.column_sets(project.first_matching, project.runs[0].total)
            count_slow_figures([project], (column for columns in sets.values() for column in columns))
        print_scores(project, in_full)
