import json
import sys
from collections.abc import Callable, Generator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..io.held_files import PROJECT_SUFFIX
from ..loading.project import open_project, options_heeded
from ..model.spans import describe
from ..project.session import Session
from ..text.wording import plural, quote
from .common import PATH, fail_for_unusable, refuse_unheeded, request_from, task_options, warn
from .declared import ScoringCommand

if TYPE_CHECKING:
    from ..encoder.models import Model

_SHOWN = 50


@click.command(cls=ScoringCommand)
@click.argument("gold", type=PATH)
@click.argument("systems", type=PATH, nargs=-1, metavar="[SYSTEM...]")
@task_options
@click.option("--top", type=click.IntRange(1), metavar="N", help=f"Only the first N: {_SHOWN}, or all with --json.")
@click.option("--json", "as_json", is_flag=True, help="Print the suspects as JSON.")
@click.option(
    "--model",
    metavar="default|NAME|FOLDER",
    help="Add the encoder's evidence. A named model is downloaded from Hugging Face if need be.",
)
def review(
    gold: Path, systems: tuple[Path, ...], top: int | None, as_json: bool, model: str | None, **options: Any
) -> None:
    """List the places where the gold is likeliest to be wrong."""
    from ..reviewing.queue import BY_HAND
    from ..services.model_download import model_folder
    from ..storage.review_queue import review_queue

    request = request_from(gold, systems, **options)
    project = open_project(request, keep_going=True)
    fail_for_unusable(request, Session([project]))
    refuse_unheeded(request.options, options_heeded(project), f"the task “{project.task.name}” on these files")
    warn(project.problems)
    folder = model_folder(model, _download) if model else None
    with _progress("Reading the texts", bool(folder)) as progress:
        queue = review_queue(project, gold if gold.suffix.lower() == PROJECT_SUFFIX else None, folder, progress)
    total, shown = len(queue), list(islice(iter(queue.next, None), top or (None if as_json else _SHOWN)))
    if as_json:
        click.echo(json.dumps({"suspects": shown}, indent=1))
        return
    for number, each in enumerate(shown, 1):
        place = " ".join(filter(None, (each["doc"], describe(each["span"]))))
        words = f" ({quote(each['text'])})" * (each["proposal"] == BY_HAND)
        click.echo(f"{number}. {place}: {each['proposal']}{words}")
        click.echo(f"   {each['reason']}")
    click.echo(f"{len(shown)} of {plural(total, 'suspect')}. Judge them in the window's Review workspace.", err=True)


def _download(model: "Model") -> None:
    """Naming the model is consent enough for a script. A person is asked."""
    from ..services.model_download import download

    words = f"{model.name} ({model.size / 1e6:.0f} MB) from Hugging Face"
    if sys.stdin.isatty():
        click.confirm(f"Download {words}?", abort=True, err=True)
    click.echo(f"Downloading {words}.", err=True)
    with _progress("Downloading") as progress:
        download(model, progress)


@contextmanager
def _progress(doing: str, is_shown: bool = True) -> Generator[Callable[[float], None]]:
    with click.progressbar(
        length=100, label=doing, file=sys.stderr, hidden=not (is_shown and sys.stderr.isatty())
    ) as bar:
        yield lambda done: bar.update(int(100 * done) - bar.pos)
