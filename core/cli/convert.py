from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ..formats import conversion, format_for_target, format_named, writable_names
from ..formats.base import reading_for
from ..loading.new_gold import read_starting_point
from ..loading.repairs import read_gold
from ..options import GENERAL_OPTIONS, TOKENS, Options
from .common import (
    PATH,
    reading_options,
    refuse_unheeded,
    warn,
    warn_of_losses,
    write_output,
)
from .declared import ReadingCommand


@click.command(cls=ReadingCommand)
@click.argument("source", type=PATH, metavar="IN")
@click.argument("target", type=PATH, metavar="OUT")
@click.option(
    "--to",
    type=click.Choice(writable_names(), case_sensitive=False),
    help="By default from OUT: .tbf, .jsonl, .conll, .tsv, .xml, .pubtator, or a folder or .ann (brat).",
)
@click.option(
    "--mode",
    type=click.Choice(["char", "token"]),
    help="Of TBF output. By default TBF keeps its mode, and other formats give token mode if --tokens is given.",
)
@click.option("--tagging", metavar="NAME", help="Of CoNLL output: IOB2, IOB1, BIOES or BILOU. By default the input's.")
@reading_options
@click.option("--detag", is_flag=True, help="From LDC XML: turn the markup in the texts into spaces.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
def convert(
    source: Path,
    target: Path,
    to: str | None,
    texts: Path | None,
    mode: str | None,
    detag: bool,
    overwrite: bool,
    tagging: str | None,
    **given: Any,
) -> None:
    """Convert a file or folder, and list what the new format cannot hold."""
    if not (to or format_for_target(target)):
        raise click.UsageError(f"The name {target.name} does not tell the format; give --to.")
    options = Options(**given)
    tokens = options[TOKENS]
    reading = replace(reading_for(options, texts), expects_tokens=tokens is not None and mode != "token")
    corpus = read_gold(source, reading, options.repairs_for(source))
    source_format = format_named(corpus.format)
    target_format = (None if to else format_for_target(target, corpus)) or format_named(to)
    heeded = (*GENERAL_OPTIONS, TOKENS.name, *(each.name for each in source_format.declared_options))
    refuse_unheeded(options, heeded, source_format.title)
    if tagging and not target_format.taggings:
        raise click.UsageError(f"--tagging does not apply to {target_format.title}.")
    if tagging and (tagging := tagging.upper()) not in target_format.taggings:
        raise click.UsageError(f"--tagging must be one of {', '.join(target_format.taggings)}.")
    is_unlabelled = any(problem.code == "no-labels" for problem in corpus.problems)
    if is_unlabelled and corpus.format != target_format.name and source_format.holds_answers_too(source, reading):
        click.echo(f"{source.name} has no gold labels, so its predictions are converted.", err=True)
        corpus = read_starting_point(source, reading, {})
    warn(corpus.problems)
    if detag:
        if not source_format.has_markup:
            raise click.UsageError(f"--detag does not apply to {source_format.title}.")
        corpus = source_format.without_markup(corpus)
    in_tokens = (
        mode == "token" if mode else corpus.in_tokens if source_format.capabilities.token_mode else tokens is not None
    )
    result = conversion.convert(corpus, target_format, target, in_tokens=in_tokens, tagging=tagging)
    write_output(result.files, overwrite)
    warn_of_losses(result, target_format.title)
    for name in target_format.options_for(corpus):
        click.echo(f"To get the same labels from {target.name}, read it with --{name.replace('_', '-')}.", err=True)
