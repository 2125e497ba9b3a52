import json
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from ..project import open_project
from ..reports.results import results_of
from .common import PATH, request_from, task_options, warn


@click.command()
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="SYSTEM...")
@task_options
@click.option("--doc", metavar="ID", help="events: score this document alone.")
@click.option("--all", "in_full", is_flag=True, help="Also print the figures by type and by error category.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def score(gold: Path, systems: tuple[Path, ...], in_full: bool, as_json: bool, **options: Any) -> None:
    """Score systems against a gold file or brat folder."""
    request = request_from(gold, systems, **options)
    project = open_project(request)
    if not project.runs:
        raise click.UsageError(f"{gold} holds no predictions of its own; name at least one SYSTEM.")
    for name, value in asdict(request.options).items():
        if value is not None and name not in project.task.option_names:
            raise click.UsageError(f"--{name.replace('_', '-')} does not apply to the task “{project.task.name}”.")
    warn(project.problems)
    if project.gold.left_out:
        click.echo(f"Warning: {project.gold.left_out}.", err=True)
    if as_json:
        click.echo(json.dumps(results_of(project).to_dict(), indent=1))
    else:
        from ..reports.terminal import print_scores  # Rich takes a tenth of a second to import.

        print_scores(project, in_full)
