"""The commands of the command line that need Qt. It is imported only once they are called."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from ...core.cli.common import PATH, guard_outputs, overwrite_option, request_from, task_options, warn
from ...core.cli.declared import ScoringCommand
from ...core.cli.tac.shared import table_options
from ...core.formats import recognise
from ...core.formats.parts.token_tables import TableLayout
from ...core.gc_tuning import collector_paused
from ...core.loading.demos import DEMOS, demo_request
from ...core.loading.project import open_project
from ...core.loading.shared_task import is_shared_task
from ...core.loading.submissions import format_of
from ...core.loading.tac_comparison import comparison_request
from ...core.options import ALL_PEERS, OTHER_PEERS
from ...core.project import OpenRequest
from ...core.project.input_files import input_files
from . import qt_check


@click.command("open", cls=ScoringCommand)
@click.argument("paths", type=PATH, nargs=-1, metavar="[GOLD [SYSTEM...] | FOLDER | FILE.goldsmith]")
@task_options
@click.option("--peers", is_flag=True, help="All the files are annotators'. Shows how far they agree.")
@click.option("--adjudicate", is_flag=True, help="The files after the gold are annotators'. Reviews their differences.")
@click.option("--as-dropped", is_flag=True, help="As if dropped on the window, which also shows any error.")
def open_window(paths: tuple[Path, ...], peers: bool, adjudicate: bool, as_dropped: bool, **options: Any) -> None:
    """Open the window. The word `open` may be left out."""
    options["peers"] = OTHER_PEERS if adjudicate else ALL_PEERS if peers else None
    first = next(iter(paths), None)
    if as_dropped:
        paths = tuple(path.absolute() for path in paths)
        os.chdir(Path.home())  # File dialogs start here, and a menu starts the program in its own folder.
        _show_window(request_from(paths[0], paths[1:], **options) if paths else None, is_loose=True)
    elif first is None:
        _show_window(None)
    elif first.suffix.lower() == ".goldsmith":
        from ...core.storage.project_file import read_request

        if len(paths) > 1 or any(value is not None for value in options.values()):
            raise click.UsageError("A project names its own systems and options; change them in the window.")
        _show_window(read_request(first), first)
    elif len(paths) == 1 and first.is_dir() and format_of(first) is None:
        _show_window(request_from(first, (), **options), is_loose=True)
    else:
        request = request_from(first, paths[1:], **options)
        if not is_shared_task(request):
            recognise(first)
        _show_window(request)


@click.command()
@click.argument("sample", type=click.Choice(list(DEMOS)), default=next(iter(DEMOS)))
def demo(sample: str) -> None:
    """Open a sample to try things on."""
    _show_window(demo_request(sample))


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--doc", metavar="ID", help="The document to draw; the first by default.")
@click.option("--view", type=click.Choice(["overlay", "labels"]), default="labels", show_default=True)
@click.option("--width", type=click.IntRange(200, 10_000), default=900, show_default=True, help="In pixels.")
@click.option("--dark", is_flag=True, help="Light text on a dark ground.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="A .png, .svg or .pdf file.")
@overwrite_option
def render(
    gold: Path,
    systems: tuple[Path, ...],
    doc: str | None,
    view: str,
    width: int,
    dark: bool,
    output: Path,
    overwrite: bool,
    **options: Any,
) -> None:
    """Draw a document, with one system or two side by side. Needs no screen."""
    if output.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.UsageError("The output must end in .png, .svg or .pdf.")
    project = open_project(request_from(gold, systems, **options))
    guard_outputs([output], input_files([project]), overwrite)
    warn(project.problems)
    if len(systems) > 2:
        click.echo("Warning: only the first two systems are drawn.", err=True)
    if sys.platform == "linux":  # Elsewhere the native platform needs no screen either, and knows the fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if advice := qt_check.missing_library_advice():
        raise click.ClickException(advice)
    from ..canvas.render import render as draw
    from ..widgets.application import application

    application()
    draw(project, output, doc=doc, view=view, dark=dark, width=width)


@click.command()
@click.option("-d", "--comparison_output", "comparison", type=PATH, required=True, help="Written by the scorer's -d.")
@click.option("-t", "--token_path", "--tokenPath", "tokens", type=PATH, help="Token tables, for token mode.")
@click.option("-x", "--text", "texts", type=PATH, help="The folder of texts.")
@click.option("-se", "--source_file_extension", "text_ending", default=".txt", show_default=True)
@click.option("-v", "--visualization_html_path", expose_value=False, help="Accepted; the window needs no web pages.")
@table_options
def visualize(
    comparison: Path,
    tokens: Path | None,
    texts: Path | None,
    text_ending: str,
    offset_columns: tuple[int, int],
    extension: str,
) -> None:
    """Open a comparison file in the window."""
    layout = TableLayout(extension=extension, offset_columns=offset_columns)
    _show_window(comparison_request(comparison, tokens, texts, layout, text_ending))


def _show_window(request: OpenRequest | None, project_file: Path | None = None, is_loose: bool = False) -> None:
    if advice := qt_check.screen_advice():
        raise click.ClickException(advice)
    with collector_paused():
        from .run import run_window

    run_window(request, project_file, is_loose)
