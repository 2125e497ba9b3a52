from pathlib import Path
from typing import Any

import click

from ..formats.storage import write_files
from ..model.problems import quoted
from ..project.desk import open_desk
from ..project.inputs import input_files
from ..reports.html.desks import system_names
from ..reports.table_view import TableView
from .common import PATH, fail_for_unusable, guard_outputs, overwrite_option, request_from, task_options, warn


@click.command()
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--team", multiple=True, metavar="NAME", help="Only this system's figures. Repeatable.")
@click.option("--with-gold", is_flag=True, help="Show the team its errors, with the gold's text and labels.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="A .html file.")
@overwrite_option
def report(
    gold: Path,
    systems: tuple[Path, ...],
    team: tuple[str, ...],
    with_gold: bool,
    output: Path,
    overwrite: bool,
    **options: Any,
) -> None:
    """Write one HTML file with the leaderboard, plots and errors in context."""
    from ..reports.html.page import report_page  # Jinja2 would delay every other command.

    if output.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("The output must end in .html.")
    request = request_from(gold, systems, **options)
    desk = open_desk(request, keep_going=True)
    fail_for_unusable(request, desk)
    guard_outputs([output], input_files(desk.projects), overwrite)
    names = system_names(desk)
    for name in team:
        if name not in names:
            known = f"The systems are {', '.join(f'“{each}”' for each in names)}." if names else "There is none."
            raise click.UsageError(f"No system is called {quoted(name)}. {known}")
    warn(desk.problems)
    write_files({output: report_page(desk, TableView(), list(dict.fromkeys(team)), with_gold=with_gold)})
