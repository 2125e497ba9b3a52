from pathlib import Path
from typing import Any

import click

from ..formats.storage import write_files
from ..model.problems import quoted
from ..project.desk import open_desk
from ..reports.html.desks import system_names
from ..reports.table_view import TableView
from .common import PATH, fail_for_unusable, request_from, task_options, warn


@click.command()
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--team", multiple=True, metavar="NAME", help="Only this system, and nothing of the others. Repeatable.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="A .html file.")
def report(gold: Path, systems: tuple[Path, ...], team: tuple[str, ...], output: Path, **options: Any) -> None:
    """Write one HTML file with the leaderboard, plots and errors in context."""
    from ..reports.html.page import report_page  # Jinja2 would delay every other command.

    if output.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("The output must end in .html.")
    request = request_from(gold, systems, **options)
    desk = open_desk(request, keep_going=True)
    fail_for_unusable(request, desk)
    names = system_names(desk)
    for name in team:
        if name not in names:
            known = f"The systems are {', '.join(f'“{each}”' for each in names)}." if names else "There is none."
            raise click.UsageError(f"No system is called {quoted(name)}. {known}")
    warn(desk.problems)
    write_files({output: report_page(desk, TableView(), list(dict.fromkeys(team)))})
