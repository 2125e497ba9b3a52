from pathlib import Path
from typing import Any

import click

from ..io.writing import in_the_way, write_files
from ..model import InputError
from ..text.wording import plural
from .common import PATH, scored_session, task_options
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="It gets ELEVANT's layout.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
def elevant(gold: Path, systems: tuple[Path, ...], output: Path, overwrite: bool, **options: Any) -> None:
    """Write ELEVANT's results, cases and system files for this gold."""
    from ..reports.elevant_files import Source, elevant_folder, refusal  # It loads the linking task.

    session = scored_session(gold, systems, options)
    if reason := refusal(session.projects):
        raise click.UsageError(f"{reason}.")
    folder = elevant_folder([Source.of(project) for project in session.projects], output)
    if not overwrite and (existing := in_the_way(folder.files)):
        others = f", like {plural(len(existing) - 1, 'more file')}" if existing[1:] else ""
        raise InputError("exists", f"it exists already{others}; give --overwrite to replace it", existing[0])
    write_files(folder.files)
    for note in folder.notes:
        click.echo(f"Warning: {note}", err=True)
    click.echo(f"Wrote {plural(len(folder.files), 'file')} for {plural(folder.runs, 'run')} to {output}.")
