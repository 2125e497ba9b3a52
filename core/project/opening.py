"""From paths to a scored project."""

import gc
from collections.abc import Callable, Generator, Mapping
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, Progress, Reading, format_named, read, recognise
from ..formats.bare_answers import in_gold_texts
from ..formats.text_files import digest, read_bytes
from ..model import Corpus, Entity, InputError, Problem
from ..scoring import Options, recognise_task, task_class
from ..scoring.options import ALL_PEERS
from ..scoring.spans.alignment import carried_over, squeezed
from .project import Project
from .run import Run
from .submissions import format_of, submissions

Report = Callable[[str, float], None]
"""Told what is being done and the share of the work that is behind. It may raise to cancel the work."""


def no_report(doing: str, share: float) -> None:
    """The default for callers that show no progress."""


class Request(Struct, frozen=True):
    gold: Path
    systems: tuple[Path, ...] = ()
    texts: Path | None = None
    task: str | None = None
    options: Options = Options()
    matching: str | None = None
    """The one to show first."""


def reading_for(options: Options, texts: Path | None = None) -> Reading:
    def entities() -> Mapping[str, Entity]:
        return task_class("linking")(Options(entities=options.entities)).entities if options.entities else {}

    return Reading(
        texts=texts,
        tokens=options.tokens,
        expects_tokens=options.tokens is not None,
        strict_tags=options.scheme == "strict",
        column=options.column,
        system_column=options.system_column,
        titles=options.titles,
        custom_kb=bool(options.custom_kb),
        split=options.split,
        entities=entities,
    )


@contextmanager
def _collector_paused() -> Generator[None]:
    """Loading makes many objects and no cycles. Searching for some takes up to a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def open_project(request: Request, report: Report = no_report, keep_going: bool = False) -> Project:
    """With `keep_going`, an unusable system file is noted instead of raising. One among a folder's others always is."""
    gold_format = recognise(request.gold)
    reading = reading_for(request.options, request.texts)
    systems = submissions(request.systems, request.gold)
    if request.options.peers == ALL_PEERS and request.gold not in systems:
        systems.insert(0, request.gold)
    if not systems and gold_format.holds_answers_too(request.gold, reading):
        systems = [request.gold]
    steps = 1 + len(systems)
    progress = _stage(report, f"Reading {request.gold.name}", 0, 1 / steps)
    gold = gold_format.read(request.gold, replace(reading, progress=progress))
    task_name = request.task or _likeliest_task(gold, list(filter(None, map(format_of, systems))))
    check_fit(task_name, gold)
    gold, task = gold_format.for_task(gold, task_name, reading), task_class(task_name)
    project = Project(gold, task(task.with_files_beside(request.options, request.gold, systems)), request.texts)
    project.first_matching = request.matching or project.first_matching
    for step, path in enumerate(systems, 1):
        try:
            project.add_run(
                load_run(project, path, lambda doing, share, step=step: report(doing, (step + share) / steps))
            )
        except InputError as error:
            if not keep_going and (
                path in (request.gold, *request.systems) or len(project.unusable) + 1 == len(systems)
            ):
                raise
            project.unusable[path] = error.problem
    return project


def open_for_window(request: Request, report: Report) -> Project:
    """Also judges the first document, which the first paint would otherwise wait for."""
    project = open_project(request, report, keep_going=True)
    run = next(iter(project.runs), None)
    project.any_cases(run, 0, project.first_matching)
    project.link_cases(run, 0, project.first_matching)
    return project


@_collector_paused()
def load_run(project: Project, path: Path, report: Report = no_report) -> Run:
    """Reads only what never changes in the project, so it may run on another thread."""
    texts = project.texts or (project.opened.path if project.opened.path.is_dir() else project.opened.path.parent)
    if is_empty_submission(path) and format_named("tbf").abilities.fit(project.task.name):
        problem = Problem("empty-file", "the file is empty, so it is scored as answering nothing", path, 1)
        empty = Corpus(path, "tbf", path.stem, (), problems=(problem,), digests={path: digest(read_bytes(path))})
        return Run(empty, project.opened, project.task)
    expects_tokens = _has_numeric_token_ids(project)
    progress = _stage(report, f"Reading {path.name}", 0, 0.5)
    reading = replace(reading_for(project.task.options, texts), as_system=True, gold=project.opened, tokens=None)
    if project.task.options.peers:
        reading = replace(reading, as_system=False, gold=None)
    system = read(path, replace(reading, progress=progress, expects_tokens=expects_tokens))
    check_fit(project.task.name, system)
    system = format_named(system.format).for_task(system, project.task.name, reading)
    system = _in_gold_spacing(project.opened, in_gold_texts(project.opened, system))
    return Run(system, project.opened, project.task, _stage(report, f"Scoring {system.name}", 0.5, 0.5))


def _in_gold_spacing(gold: Corpus, system: Corpus) -> Corpus:
    """A file of tokens has no spacing of its own, so offsets must not differ because of it."""
    if not any(format_named(corpus.format).abilities.token_rows for corpus in (gold, system)):
        return system
    own = {document.text for document in gold.documents}
    if all(answer.text is None or answer.text in own for answer in system.documents):
        return system
    texts = {squeezed(document.text): document.text for document in gold.documents if document.text}
    found = ((each, None if each.text in own else texts.get(squeezed(each.text or ""))) for each in system.documents)
    return replace(system, documents=tuple(carried_over(answer, text) if text else answer for answer, text in found))


def _has_numeric_token_ids(project: Project) -> bool:
    """Whether a system's `3,5` is likely to be two token ids."""
    documents = project.opened.documents
    if written := next(
        (token for document in documents for mention in document.mentions for token in mention.tokens), ""
    ):
        return written.isdecimal()
    table = next((document.tokens for document in documents if document.tokens), None)
    return project.task.options.tokens is not None and table is not None and table.has_numeric_ids


def is_empty_submission(path: Path) -> bool:
    """The TAC scorer takes an empty file for a system that found nothing."""
    return path.suffix.lower() == ".tbf" and path.is_file() and not read_bytes(path, 4096).strip()


def check_fit(task_name: str, corpus: Corpus) -> None:
    if not (held_in := format_named(corpus.format)).abilities.fit(task_name):
        message = f"a file in {held_in.title} holds nothing to score for “{task_class(task_name).title}”"
        raise InputError("wrong-kind", message, corpus.path, 1)


def _likeliest_task(gold: Corpus, systems: list[Format]) -> str:
    """Systems that hold nothing but spans are scored for spans, whatever else the gold holds."""
    own = format_named(gold.format)
    name = own.usual_task or recognise_task(gold, [system.name for system in systems])
    have_only_spans = systems and all(each.usual_task == "spans" and not each.abilities.fit(name) for each in systems)
    return name if own.abilities.fit(name) and not have_only_spans else "spans"


def options_heeded(project: Project) -> set[str]:
    """By its task, or by the format of one of its files."""
    formats = (project.format, *(format_named(run.format) for run in project.runs))
    return {"peers", *project.task.option_names, *(name for each in formats for name in each.option_names)}


def _stage(report: Report, doing: str, start: float, length: float) -> Progress:
    return lambda done, total: report(doing, start + length * done / total)
