from pathlib import Path

import click

from ...formats import ReadOptions, format_named
from ...formats.parts.text_fit import fitted
from ...io.text_files import read_text
from ...io.writing import in_the_way, write_files
from ...model import InputError
from ..common import PATH, warn
from .shared import files_by_name


@click.command()
@click.option("-t", "--text", "text_folder", type=PATH, required=True, help="The folder of texts.")
@click.option("-e", "--extension", default="txt", show_default=True, help="Of the texts.")
@click.option("-a", "--annotation", "ann_folder", type=PATH, help="brat files; tokens are cut where their spans lie.")
@click.option("-o", "--output", type=PATH, required=True, help="The folder for the tables.")
@click.option("-s", "--separators", default="/-\\", show_default=True, help="Characters to split at and drop.")
@click.option("-w", "--overwrite", is_flag=True, help="Replace tables that exist.")
def tokenize(
    text_folder: Path, extension: str, ann_folder: Path | None, output: Path, separators: str, overwrite: bool
) -> None:
    """Make token tables. The ids differ from those of the official maker, so prefer supplied tables."""
    from ...text import tokenizing  # Its patterns would slow down every other command's start.

    annotations = files_by_name(ann_folder, ".ann") if ann_folder else {}
    tables = {}
    for name, path in files_by_name(text_folder, extension).items():
        text, marked = read_text(path), []
        if name in annotations:
            corpus = format_named("brat").read(annotations[name], ReadOptions(as_system=True, without_texts=True))
            mentions, problems = corpus.documents[0].mentions, list(corpus.problems)
            text = fitted(text, [(mention.span, mention.text) for mention in mentions], path, name, problems)
            warn(problems)
            marked = [fragment for mention in mentions for fragment in mention.span]
        tables[output / f"{name}.tab"] = tokenizing.table_of(text, tokenizing.tokenize(text, marked, separators))
    if not overwrite and (existing := in_the_way(tables)):
        raise InputError(
            "exists", "it exists already, and other ids would change scores; give -w to replace it", existing[0]
        )
    write_files(tables)
