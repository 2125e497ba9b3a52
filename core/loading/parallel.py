"""Loading many systems at once, in worker processes where that pays."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from .. import gc_tuning
from ..formats.parts.subfolders import folders_below
from ..gc_tuning import collector_paused
from ..io.archives import on_disk
from ..io.text_files import list_files
from ..model import Document, InputError, Problem
from ..project.project import Project
from ..project.request import OpenRequest
from ..project.run import Run
from .gold import open_gold
from .progress import ProgressCallback
from .trials import load_run

LONG_LOAD_BYTES = 10_000_000
"""This much takes a few seconds, which is ten times the start of a worker."""


def take_long(paths: Iterable[Path]) -> bool:
    size = 0
    for path in paths:
        with suppress(OSError, InputError):  # Loading it will say why.
            path = on_disk(path)
            files = chain.from_iterable(map(list_files, folders_below(path))) if path.is_dir() else (path,)
            size += sum(file.stat().st_size for file in files)
    return size > LONG_LOAD_BYTES


def load_runs(
    project: Project, paths: Sequence[Path], report: ProgressCallback
) -> Generator[tuple[Path, Run | Problem]]:
    """In order. What a worker could not do is done here, so an error is the same with and without them."""
    done = 0

    def tell(doing: str, share: float) -> None:
        report(doing, (done + share) / len(paths))

    with closing(_from_workers(project, paths, lambda: tell(f"Scoring {paths[done].name}", 0))) as runs:
        for done, path in enumerate(paths):  # noqa: B007
            try:
                outcome = next(runs, None) or load_run(project, path, tell)
            except InputError as error:
                outcome = error.problem
            yield path, outcome


def _from_workers(project: Project, paths: Sequence[Path], poll: Callable[[], None]) -> Generator[Run | None]:
    if not (gc_tuning.is_own and paths[1:] and not project.task.options.peers and take_long(paths)):
        return
    if project.earlier_editions or project.saved_edition is not project.baseline_gold:
        return
    from .workers import in_processes, last_unpacked  # Few calls get here, and the imports take a while.

    gold, task, shared = project.baseline_gold, project.task, _shared(project)
    request = OpenRequest(gold.path, (), project.texts, task.name, task.options, project.first_matching)
    work = partial(_packed_run, (gold.digests, gold.text_files))
    with (
        suppress(OSError, RuntimeError),
        closing(in_processes(partial(_open_again, request), work, paths, poll)) as sent,
    ):
        for data in sent:
            with collector_paused():
                run = last_unpacked(data, shared) if data else None
            yield run


def _shared(project: Project) -> list[object]:
    documents = project.baseline_gold.documents
    spans = (mention.span for each in documents for mention in each.mentions)
    return [
        project.task,
        project.baseline_gold,
        documents,
        *documents,
        *(part for each in documents for part in (each.text, each.tokens)),
        *spans,
    ]


def _with_gold_spans(answer: Document, gold: Document) -> Document:
    """Most of a system's spans are the gold's, and would take a third of its memory."""
    spans = {mention.span: mention.span for mention in gold.mentions}
    return replace(answer, mentions=tuple([replace(m, span=spans.get(m.span, m.span)) for m in answer.mentions]))


@collector_paused()
def _open_again(request: OpenRequest) -> Project | None:
    with suppress(InputError):
        return open_gold(request, [])


@collector_paused()
def _packed_run(digests: object, project: Project | None, path: Path) -> bytes:
    """Nothing if the gold on disk is no longer the one that was opened."""
    from .workers import packed

    if project is None or digests != (project.baseline_gold.digests, project.baseline_gold.text_files):
        return b""
    run = load_run(project, path)
    run.share_spans(_with_gold_spans)
    return packed((*run.predictions, *run.tallies, run), _shared(project))
