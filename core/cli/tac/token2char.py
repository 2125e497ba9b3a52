from pathlib import Path

import click

from ...formats import ReadOptions, format_named
from ...formats.conversion import convert
from ...formats.parts.token_tables import TableLayout
from ...io.text_files import list_files
from ...io.writing import in_the_way, write_files
from ..common import PATH, warn, warn_of_losses
from .shared import guard, overwrite_flag, table_options


@click.command()
@click.option("-s", "--source", type=PATH, required=True, help="A TBF file.")
@click.option("-t", "--token_path", "--tokenPath", type=PATH, required=True, help="Token tables.")
@click.option("-o", "--output", type=PATH, required=True)
@click.option("-m", "--mode", type=click.Choice(["2char", "2token"]), default="2char", show_default=True)
@overwrite_flag
@table_options
def token2char(
    source: Path,
    token_path: Path,
    output: Path,
    mode: str,
    overwrite: bool,
    extension: str,
    offset_columns: tuple[int, int],
) -> None:
    """Turn token ids into character offsets, or back."""
    tbf, layout = format_named("tbf"), TableLayout(extension, offset_columns)
    corpus = tbf.read(source, ReadOptions(tokens=token_path, table_layout=layout, in_tokens=mode == "2char"))
    warn(corpus.problems)
    result = convert(corpus, tbf, output, in_tokens=mode == "2token")
    guard(in_the_way(result.files), (source, *list_files(token_path)), overwrite)
    write_files(result.files)
    warn_of_losses(result, "TBF")
