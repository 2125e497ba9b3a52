from pathlib import Path
from typing import Any

import click

from ..io.writing import write_files
from ..loading.session import open_session
from ..project.input_files import input_files
from ..reports.html.sessions import system_names
from ..reports.table_view import TableView
from ..text.wording import quote
from .common import PATH, fail_for_unusable, guard_outputs, overwrite_option, request_from, task_options, warn
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--team", multiple=True, metavar="NAME", help="Only this system's figures. Repeatable.")
@click.option("--teams", is_flag=True, help="Write a report for each team into the folder that -o names.")
@click.option("--with-gold", is_flag=True, help="Show the team its errors, with the gold's text and labels.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="A .html file.")
@overwrite_option
def report(
    gold: Path,
    systems: tuple[Path, ...],
    team: tuple[str, ...],
    teams: bool,
    with_gold: bool,
    output: Path,
    overwrite: bool,
    **options: Any,
) -> None:
    """Write one HTML file with the leaderboard, plots and errors in context."""
    from ..reports.html.page import report_page, team_reports  # Jinja2 would delay every other command.

    if team and teams:
        raise click.UsageError("Give --team or --teams, not both.")
    if not teams and output.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("The output must end in .html.")
    request = request_from(gold, systems, **options)
    session = open_session(request, keep_going=True)
    fail_for_unusable(request, session)
    if teams:
        warn(session.problems)
        files = {output / name: page for name, page in team_reports(session, TableView(), with_gold).items()}
        guard_outputs(files, input_files(session.projects), overwrite)
        write_files(files)
        return
    guard_outputs([output], input_files(session.projects), overwrite)
    names = system_names(session)
    for name in team:
        if name not in names:
            known = f"The systems are {', '.join(f'“{each}”' for each in names)}." if names else "There is none."
            raise click.UsageError(f"No system is called {quote(name)}. {known}")
    warn(session.problems)
    write_files({output: report_page(session, TableView(), list(dict.fromkeys(team)), with_gold=with_gold)})
