from pathlib import Path
from typing import Any

import click

from ..formats.storage import in_the_way, write_files
from ..model import InputError
from ..model.problems import counted
from .common import PATH, scored_desk, task_options


@click.command()
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="It gets ELEVANT's layout.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
def elevant(gold: Path, systems: tuple[Path, ...], output: Path, overwrite: bool, **options: Any) -> None:
    """Write ELEVANT's results, cases and system files for this gold."""
    from ..reports.elevant_files import Source, elevant_folder, refusal  # It loads the linking task.

    desk = scored_desk(gold, systems, options)
    if reason := refusal(desk.projects):
        raise click.UsageError(f"{reason}.")
    folder = elevant_folder([Source.of(project) for project in desk.projects], output)
    if not overwrite and (existing := in_the_way(folder.files)):
        others = f", like {counted(len(existing) - 1, 'more file')}" if existing[1:] else ""
        raise InputError("exists", f"it exists already{others}; give --overwrite to replace it", existing[0])
    write_files(folder.files)
    for note in folder.notes:
        click.echo(f"Warning: {note}", err=True)
    click.echo(f"Wrote {counted(len(folder.files), 'file')} for {counted(folder.runs, 'run')} to {output}.")
