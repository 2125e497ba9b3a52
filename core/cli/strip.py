"""The command that writes a gold without its labels."""

from pathlib import Path
from typing import Any

import click

from ..formats import read
from ..formats.base import reading_for
from ..formats.stripping import GIVEN, stripped
from ..model import Corpus, InputError
from ..options import Options
from ..tasks import likeliest_task, task_class
from ..text.wording import plural
from .common import PATH, texts_option, write_output
from .file_flags import encoding_option

gold_argument = click.argument("gold", type=PATH)
given_option = click.option(
    "--given", type=click.Choice(list(GIVEN)), help="What stays of the mentions. Default: entities for OKE task 2."
)
replace_option = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")


def prepared_gold(
    gold: Path, texts: Path | None, given: str | None, output: Path, overwrite: bool, encodings: dict[str, Any]
) -> tuple[Corpus, str]:
    corpus = read(gold, reading_for(Options(**encodings), texts))
    if output.exists() and output.samefile(gold):
        raise InputError("exists", "this is the gold itself; name another file", output)
    if output.is_file() and not overwrite:
        raise InputError("exists", "it exists already; give --overwrite to replace it", output)
    return corpus, given or task_class(likeliest_task(corpus, [])).usually_given


@click.command()
@gold_argument
@click.option("-o", "--output", type=PATH, required=True, help="In the gold's format, unless its name tells another.")
@given_option
@texts_option
@encoding_option
@replace_option
def strip(gold: Path, output: Path, given: str | None, texts: Path | None, overwrite: bool, **encodings: Any) -> None:
    """Write a gold without its annotations."""
    corpus, given = prepared_gold(gold, texts, given, output, overwrite, encodings)
    write_output(stripped(corpus, given, output), overwrite)
    click.echo(f"Wrote {plural(len(corpus.documents), 'document')} to {output}.")
