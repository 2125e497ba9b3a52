"""The command that collects a run from a participant's web service."""

import sys
from math import isnan
from pathlib import Path
from typing import Any

import click

from ..io.writing import write_files
from ..services import USUAL_TIMEOUT
from ..text.wording import plural
from .common import PATH, texts_option
from .file_flags import encoding_option
from .strip import given_option, gold_argument, prepared_gold, replace_option


@click.command()
@gold_argument
@click.argument("url")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE.ttl", help="The NIF file to write.")
@given_option
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=USUAL_TIMEOUT,
    metavar="SECONDS",
    help=f"For each document ({USUAL_TIMEOUT}).",
)
@texts_option
@encoding_option
@replace_option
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
    corpus, given = prepared_gold(gold, texts, given, output, overwrite, encodings)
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
