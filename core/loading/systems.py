"""Loading many systems, one after the other."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from ..formats.parts.subfolders import folders_below
from ..gc_tuning import collector_paused
from ..io.archives import on_disk
from ..io.text_files import list_files
from ..model import Document, InputError, Problem
from ..project.project import Project
from ..project.run import Run
from .progress import ProgressCallback
from .trials import load_run

LONG_LOAD_BYTES = 10_000_000
"""This much takes a few seconds."""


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
    is_large = take_long(paths)
    for done, path in enumerate(paths):
        try:
            with collector_paused():
                run = load_run(
                    project, path, lambda doing, share, done=done: report(doing, (done + share) / len(paths))
                )
                if is_large:
                    _ = run.repeats_gold  # Or the window would wait for it.
                    run.share_spans(_with_gold_spans)
        except InputError as error:
            yield path, error.problem
        else:
            yield path, run


def _with_gold_spans(answer: Document, gold: Document) -> Document:
    """Most of a system's spans are the gold's, as is its text. They would take half of its memory."""
    spans = {mention.span: mention.span for mention in gold.mentions}
    mentions = tuple([replace(m, span=spans.get(m.span, m.span)) for m in answer.mentions])
    return replace(answer, mentions=mentions, text=gold.text if answer.text == gold.text else answer.text)
