import json
from pathlib import Path
from typing import Any

import click
from msgspec import to_builtins

from ..io.writing import in_the_way, write_files
from ..loading.project import open_project
from ..model import InputError
from ..options import ALL_PEERS
from .common import PATH, request_from, task_options, warn
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE FILE...")
@task_options
@click.option("-o", "--output", type=PATH, metavar="OUT", help="Write what all agree on as a new gold.")
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def agree(files: tuple[Path, ...], output: Path | None, as_json: bool, **options: Any) -> None:
    """Measure how far two or more annotators agree."""
    from tabulate import tabulate

    from ..loading.parts import with_own_parts
    from ..reports.agreement_table import HEADER, LEGEND, agreement_rows
    from ..reviewing.agreement import agreement
    from ..storage.agreed_gold import agreed_files

    request = with_own_parts(request_from(files[0], files[1:], peers=ALL_PEERS, **options))
    if not request.systems:
        raise click.UsageError("Name the files of at least two annotators, or an export that holds them.")
    project = open_project(request)
    warn(dict.fromkeys(project.problems))
    result = agreement(project.review_input)
    if as_json:
        click.echo(json.dumps({"task": project.task.name, **to_builtins(result)}, indent=1))
    else:
        alignment = ("left", *["right"] * (len(HEADER) - 1))
        click.echo(f"{tabulate(agreement_rows(result), HEADER, disable_numparse=True, colalign=alignment)}\n\n{LEGEND}")
    if output:
        written = agreed_files(project.review_input, output, files, project.texts)
        if existing := in_the_way(written):
            raise InputError("exists", "it exists already; name a new file for the gold", existing[0])
        write_files(written)
        click.echo(
            f"Wrote what all agree on. To settle the rest: goldsmith --adjudicate {output} FILE FILE...", err=True
        )
