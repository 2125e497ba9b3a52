from pathlib import Path

import click

from ..formats import FORMAT_NAMES, Reading, conversion, format_for_target, format_named, read
from ..formats.storage import in_the_way, write_files
from ..model import InputError
from .common import PATH, texts_option, warn


@click.command()
@click.argument("source", type=PATH, metavar="IN")
@click.argument("target", type=PATH, metavar="OUT")
@click.option(
    "--to",
    type=click.Choice([*FORMAT_NAMES, "jsonl"], case_sensitive=False),
    help="By default from OUT: .tbf, .jsonl (elevant), or a folder or .ann (brat).",
)
@texts_option
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
def convert(source: Path, target: Path, to: str | None, texts: Path | None, overwrite: bool) -> None:
    """Convert a file or brat folder, and list what the new format cannot hold."""
    target_format = format_named(to.replace("jsonl", "elevant")) if to else format_for_target(target)
    if target_format is None:
        raise click.UsageError(f"The name {target.name} does not tell the format; give --to.")
    corpus = read(source, Reading(texts=texts))
    warn(corpus.problems)
    result = conversion.convert(corpus, target_format, target)
    if not overwrite and (existing := in_the_way(result.files)):
        raise InputError("exists", "it exists already; give --overwrite to replace it", existing[0])
    write_files({path: data for path, data in result.files.items() if not _holds(path, data)})
    for loss in result.losses:
        click.echo(f"Warning: not kept in {target_format.title}: {loss}", err=True)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data
