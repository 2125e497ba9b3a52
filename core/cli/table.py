from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ..io.writing import write_files
from ..model import InputError
from ..reports.leaderboard import Leaderboard
from ..reports.table_view import Grouping, TableView
from ..reports.tables import TABLE_FORMATS, table_text
from ..tasks import declared_options
from ..text.wording import quote
from .common import PATH, count_slow_figures, scored_session, task_options
from .declared import ScoringCommand


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH, metavar="GOLD|FOLDER")
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--to", type=click.Choice(list(TABLE_FORMATS), case_sensitive=False), help="From FILE, or else tsv.")
@click.option("--columns", metavar="SET", help="A set of columns as the window names it, such as “Error categories”.")
@click.option(
    "--matching",
    "matchings",
    metavar="NAME",
    multiple=True,
    help="Such as REQUIRED or typing. Default: the task's first. For oke it may be given again, as strong or weak.",
)
@click.option("--group", type=click.Choice([each.value for each in Grouping]), help="For a folder (benchmark).")
@click.option("--common", is_flag=True, help="Use only the documents that all systems answer.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="A .tsv, .csv, .tex or .md file. Default: print it.")
@click.option("--overwrite", is_flag=True, help="Replace a file that exists.")
def table(
    gold: Path,
    systems: tuple[Path, ...],
    to: str | None,
    columns: str | None,
    matchings: tuple[str, ...],
    group: str | None,
    common: bool,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    """Print or write the leaderboard as TSV, CSV, LaTeX or Markdown."""
    by_suffix = {each.suffix: name for name, each in TABLE_FORMATS.items()}
    format_name = to or by_suffix.get(output.suffix.lower() if output else ".tsv")
    if format_name is None:
        raise click.UsageError(f"The name {output} does not tell the format; give --to.")
    if output and output.exists() and not overwrite:
        raise InputError("exists", "it exists already; give --overwrite to replace it", output)
    declared = declared_options()["matching"].choices if matchings else ()
    of_spans = next((name for name in matchings[::-1] if name in declared), None)
    matching = next((name for name in matchings[::-1] if name not in declared), None)
    session = scored_session(gold, systems, options | {"matching": of_spans})
    view = TableView(
        _one_of(matching, session.task.matchings, "--matching"),
        grouping=Grouping(group or Grouping.BENCHMARK),
        common_only=common,
    )
    view = replace(view, column_set=_one_of(columns, Leaderboard(session, view).column_sets, "--columns"))
    count_slow_figures(session.projects, [heading.column for heading in Leaderboard(session, view).headings])
    leaderboard = Leaderboard(session, view)
    text = table_text(leaderboard, format_name)
    if output:
        write_files({output: text.encode()})
    else:
        click.echo(text, nl=False)
    cells = (line.cell(heading) for line in leaderboard.lines for heading in leaderboard.headings)
    for remark in dict.fromkeys(cell.remark for cell in cells if cell and cell.value is None and cell.remark):
        click.echo(f"Empty cells: {remark}", err=True)


def _one_of(wanted: str | None, names: Iterable[str], flag: str) -> str:
    known = {name.casefold(): name for name in names}
    if wanted is not None and wanted.casefold() not in known:
        listed = ", ".join(f"“{name}”" for name in known.values())
        raise click.BadParameter(f"{quote(wanted)} is none of {listed}.", param_hint=flag)
    return known[wanted.casefold()] if wanted else ""
