from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from ..formats import FORMAT_NAMES, conversion, format_for_target, format_named
from ..formats.conll.tags import TAGGINGS
from ..formats.references import has_own_ids
from ..project.new_gold import read_starting_point
from ..project.reading_options import EVERY_FORMATS_OPTIONS, reading_for
from ..project.repairs import read_gold
from ..scoring import Options
from .common import (
    PATH,
    entities_option,
    reading_options,
    refuse_unheeded,
    texts_option,
    tokens_option,
    warn,
    warn_of_losses,
    write_output,
)


@click.command()
@click.argument("source", type=PATH, metavar="IN")
@click.argument("target", type=PATH, metavar="OUT")
@click.option(
    "--to",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    help="By default from OUT: .tbf, .jsonl, .conll, .tsv, .xml, .pubtator, or a folder or .ann (brat).",
)
@texts_option
@tokens_option
@click.option(
    "--mode",
    type=click.Choice(["char", "token"]),
    help="Of TBF output. By default TBF keeps its mode, and other formats give token mode if --tokens is given.",
)
@click.option(
    "--tagging", type=click.Choice(TAGGINGS, case_sensitive=False), help="Of CoNLL output: the input's, or else IOB2."
)
@reading_options
@entities_option
@click.option("--detag", is_flag=True, help="From LDC XML: turn the markup in the texts into spaces.")
@click.option("--overwrite", is_flag=True, help="Replace files that exist.")
def convert(
    source: Path,
    target: Path,
    to: str | None,
    texts: Path | None,
    tokens: Path | None,
    mode: str | None,
    detag: bool,
    overwrite: bool,
    tagging: str | None,
    **given: Any,
) -> None:
    """Convert a file or folder, and list what the new format cannot hold."""
    if not (to or format_for_target(target)):
        raise click.UsageError(f"The name {target.name} does not tell the format; give --to.")
    options = Options(tokens=tokens, **given)
    reading = replace(reading_for(options, texts), expects_tokens=tokens is not None and mode != "token")
    corpus = read_gold(source, reading, options.repairs_for(source))
    source_format = format_named(corpus.format)
    target_format = (None if to else format_for_target(target, corpus)) or format_named(to)
    heeded = (
        *EVERY_FORMATS_OPTIONS,
        *source_format.option_names,
        *["entities"] * ("titles" in source_format.option_names),
    )
    refuse_unheeded(Options(**given), heeded, source_format.title)
    if tagging and not target_format.taggings:
        raise click.UsageError(f"--tagging does not apply to {target_format.title}.")
    is_unlabelled = any(problem.code == "no-labels" for problem in corpus.problems)
    if is_unlabelled and corpus.format != target_format.name and source_format.holds_answers_too(source, reading):
        click.echo(f"{source.name} has no gold labels, so its predictions are converted.", err=True)
        corpus = read_starting_point(source, reading, {})
    warn(corpus.problems)
    if detag:
        if corpus.format != "ldc":
            raise click.UsageError("--detag applies only to LDC XML.")
        from ..formats.ldc import with_detagged_texts

        corpus = with_detagged_texts(corpus)
    in_tokens = mode == "token" if mode else corpus.in_tokens if corpus.format == "tbf" else tokens is not None
    result = conversion.convert(corpus, target_format, target, in_tokens=in_tokens, tagging=tagging)
    write_output(result.files, overwrite)
    warn_of_losses(result, target_format.title)
    if "custom_kb" in target_format.option_names and has_own_ids(corpus):
        click.echo(f"The entities are not Wikidata's, so read {target.name} with --custom-kb.", err=True)
