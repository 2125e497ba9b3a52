import json
from pathlib import Path
from typing import Any

import click

from ..comparison.table import complete_table
from ..loading.project import open_project
from ..project.session import Session
from ..reports.all_cases import as_data, as_rows
from ..reports.tables import rows_text
from .common import PATH, request_from, task_options, vetted
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="SYSTEM...")
@task_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of TSV.")
def cases(gold: Path, systems: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """List each gold item and each false alarm, with every system's answer."""
    request = request_from(gold, systems, **options)
    project = open_project(request, keep_going=True)
    vetted(request, Session([project]))
    table = complete_table(project, project.runs, project.first_matching)
    click.echo(
        json.dumps(as_data(table), indent=1) if as_json else rows_text(*as_rows(table, table.rows()), "tsv"), nl=as_json
    )
