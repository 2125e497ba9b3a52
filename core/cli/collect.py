"""The commands for a challenge whose participants run web services."""

import sys
from math import isnan
from pathlib import Path
from typing import Any

import click

from ..formats import read
from ..formats.base import reading_for
from ..formats.stripping import GIVEN, stripped
from ..io.writing import write_files
from ..model import Corpus, InputError
from ..options import Options
from ..services import USUAL_TIMEOUT
from ..tasks import likeliest_task, task_class
from ..text.wording import plural
from .common import PATH, texts_option, write_output
from .file_flags import encoding_option

_gold = click.argument("gold", type=PATH)
_given = click.option(
    "--given", type=click.Choice(list(GIVEN)), help="What stays of the mentions. Default: entities for OKE task 2."
)
_overwrite = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")


def _prepared(
    gold: Path, texts: Path | None, given: str | None, output: Path, overwrite: bool, encodings: dict[str, Any]
) -> tuple[Corpus, str]:
    corpus = read(gold, reading_for(Options(**encodings), texts))
    if output.exists() and output.samefile(gold):
        raise InputError("exists", "this is the gold itself; name another file", output)
    if output.is_file() and not overwrite:
        raise InputError("exists", "it exists already; give --overwrite to replace it", output)
    return corpus, given or task_class(likeliest_task(corpus, [])).usually_given


@click.command()
@_gold
@click.option("-o", "--output", type=PATH, required=True, help="In the gold's format, unless its name tells another.")
@_given
@texts_option
@encoding_option
@_overwrite
def strip(gold: Path, output: Path, given: str | None, texts: Path | None, overwrite: bool, **encodings: Any) -> None:
    """Write a gold without its annotations."""
    corpus, given = _prepared(gold, texts, given, output, overwrite, encodings)
    write_output(stripped(corpus, given, output), overwrite)
    click.echo(f"Wrote {plural(len(corpus.documents), 'document')} to {output}.")


@click.command()
@_gold
@click.argument("url")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE.ttl", help="The NIF file to write.")
@_given
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=USUAL_TIMEOUT,
    metavar="SECONDS",
    help=f"For each document ({USUAL_TIMEOUT}).",
)
@texts_option
@encoding_option
@_overwrite
def collect(
    gold: Path,
    url: str,
    output: Path,
    given: str | None,
    timeout: float,
    texts: Path | None,
    overwrite: bool,
    **encodings: Any,
) -> None:
    """Post each document to a NIF web service, and write its answers as a run."""
    from ..services.nif_client import Collection, url_fault

    if fault := url_fault(url) or ("The time-out is not a number" if isnan(timeout) else ""):
        raise click.UsageError(f"{fault}.")
    corpus, given = _prepared(gold, texts, given, output, overwrite, encodings)
    collection, is_watched = Collection(corpus, url, given), sys.stderr.isatty()
    try:
        with click.progressbar(corpus.documents, label="Collecting", file=sys.stderr, hidden=not is_watched) as bar:
            collection.collect(timeout, lambda done, _: bar.update(done - bar.pos))
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
    for index, cause in sorted(collection.failures.items()):
        click.echo(f"Failed: {corpus.documents[index].label}: {cause}", err=True)
    answered, asked = len(collection.answers), len(corpus.documents)
    if not answered:
        raise click.ClickException("No document was answered, so nothing was written.")
    write_files({output: collection.as_file(output)})
    click.echo(f"Wrote the answers for {answered:,} of {plural(asked, 'document')} to {output}.")
    if answered < asked:
        raise SystemExit(1)
