from pathlib import Path

import click

from ...formats.parts.token_tables import TableLayout, TokenFolder
from ...formats.tbf.validation import Requirements, read_lengths, read_types, validate
from ...model import Severity
from ...text.wording import plural
from ..common import PATH, warn
from .shared import INVALID, guard, overwrite_flag, table_options, write_lines


@click.command()
@click.option("-s", "--system", type=PATH, required=True)
@click.option("-tm", "--token_mode", is_flag=True, help="Spans are token ids.")
@click.option("--eval_mode", type=click.Choice(["char", "token"]), help="The older way to say -tm.")
@click.option("-t", "--token_path", "--tokenPath", type=PATH, default=".", help="Token tables, for -tm.")
@click.option("-wc", "--word_count_file", type=PATH, help="A document id and its length per line.")
@click.option("-ty", "--type_file", type=PATH, help="The allowed types, one per line.")
@overwrite_flag
@table_options
def validator(
    system: Path,
    token_mode: bool,
    eval_mode: str | None,
    token_path: Path,
    word_count_file: Path | None,
    type_file: Path | None,
    overwrite: bool,
    extension: str,
    offset_columns: tuple[int, int],
) -> None:
    """Check a TBF file. Exits with 255 if it is invalid, and writes FILE.errlog in the current folder."""
    requirements = Requirements(
        TokenFolder(token_path, TableLayout(extension, offset_columns)) if token_mode or eval_mode == "token" else None,
        word_count_file and read_lengths(word_count_file),
        type_file and read_types(type_file),
    )
    problems = validate(system, requirements)
    log = Path(f"{system.name}.errlog")
    guard([log], (system, word_count_file, type_file), overwrite)
    write_lines(log, (f"[{problem.severity.upper()}] {problem}" for problem in problems))
    warn(problems)
    if errors := sum(problem.severity is Severity.ERROR for problem in problems):
        click.echo(f"{system.name} is invalid: {plural(errors, 'error')}, listed in {log}.")
        raise click.exceptions.Exit(INVALID)
    click.echo(f"{system.name} is valid.")
