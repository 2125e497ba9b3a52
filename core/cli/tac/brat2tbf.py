from pathlib import Path

import click

from ...formats import ReadOptions, format_named
from ...formats.brat.folder import read_files
from ...formats.conversion import convert
from ...formats.parts.token_tables import TableLayout, TokenFolder
from ...io.writing import write_files
from ...model import InputError
from ..common import PATH, warn, warn_of_losses
from .shared import files_by_name, guard, table_options


@click.command()
@click.option("-d", "--dir", "folder", type=PATH, help="A folder of brat files.")
@click.option("-f", "--file", type=PATH, help="One brat file.")
@click.option("-t", "--token_path", "--tokenPath", type=PATH, help="Token tables; selects token mode.")
@click.option("-o", "--out", default="converted", show_default=True, help="The output is this and -oe, joined.")
@click.option("-oe", "--ext", default=".tbf", show_default=True)
@click.option("-i", "--eid", default="brat_conversion", show_default=True, help="The run id.")
@click.option("-ae", "--annotation_extension", default=".ann", show_default=True)
@click.option("-w", "--overwrite", is_flag=True)
@table_options
def brat2tbf(
    folder: Path | None,
    file: Path | None,
    token_path: Path | None,
    out: str,
    ext: str,
    eid: str,
    annotation_extension: str,
    overwrite: bool,
    extension: str,
    offset_columns: tuple[int, int],
) -> None:
    """Convert brat's events to TBF."""
    source, target = folder or file, Path(out + ext)
    if source is None or (folder and file):
        raise click.UsageError("Give exactly one of -d and -f.")
    if target.exists() and not overwrite:
        raise InputError("exists", "it exists already; give -w to replace it", target)
    files = files_by_name(source, annotation_extension)
    guard([target], files.values(), overwrite)
    layout = TableLayout(extension, offset_columns)
    if tables := TokenFolder.named_or_beside(token_path, [], layout):
        # The official converter keeps the .tkn of a.tkn.ann in the id, and then fails to find a.tab.
        shorter = {name: Path(name).stem for name in files if not tables.path_of(name) and Path(name).stem not in files}
        files = {shorter[name] if tables.path_of(shorter.get(name, "")) else name: file for name, file in files.items()}
    reading = ReadOptions(tokens=token_path, table_layout=layout, without_texts=True)
    corpus = read_files(source, files, reading)
    warn(corpus.problems)
    result = convert(corpus, format_named("tbf"), target, in_tokens=token_path is not None, run_id=eid)
    write_files(result.files)
    warn_of_losses(result, "TBF")
