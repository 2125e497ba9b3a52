"""From a system's file to its run."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..checks.diagnosis import Answers, Cause, other_ids, other_texts
from ..checks.roles import exchanged
from ..checks.spellings import other_spellings
from ..checks.unscored import unscored
from ..formats import Progress, ReadOptions, format_if_empty, format_named, no_progress
from ..formats.base import reading_for
from ..formats.parts.bare_answers import in_gold_texts
from ..io.archives import as_named, on_disk
from ..io.text_files import digest, read_bytes, stem_of
from ..model import Corpus, InputError, Problem
from ..options import TOKENS
from ..project.project import Project
from ..project.run import Run
from ..scoring import Pairing
from ..scoring.task import Task
from ..tasks import task_class
from ..text.carrying import carried_over
from ..text.likeness import composed, squeezed
from ..text.wording import quote
from .parts import is_part
from .repairs import RepairingReader


def read_run(
    project: Project, path: Path, wanted: set[str], reads: Progress = no_progress, scores: Progress = no_progress
) -> Run:
    """With the wanted repairs. It reads only what never changes in the project, so it may run on another thread."""
    editions = [each for each in project.earlier_editions if any(name == path.name for name, _ in each.systems)]
    for edition in editions:
        with suppress(InputError):
            system, pairing = _paired(project, edition.gold, on_disk(path), wanted, reads)
            if (path.name, content_hash(system.digests)) in edition.systems:
                return Run(_named(system, path), project.baseline_gold, project.task, scores, pairing, edition.gold)
    try:
        system, pairing = _paired(project, gold := project.saved_edition, on_disk(path), wanted, reads)
    except InputError as error:
        raise InputError.of(next(iter(_as_named([error.problem], path)))) from None
    return Run(_named(system, path), project.baseline_gold, project.task, scores, pairing, gold)


def content_hash(digests: Mapping[Path, str]) -> str:
    """Of all of a system's files, wherever they are."""
    return digest(" ".join(sorted(digests.values())).encode())


def _named(system: Corpus, path: Path) -> Corpus:
    digests = {as_named(file, path): known for file, known in system.digests.items()}
    return replace(system, path=path, digests=digests, problems=_as_named(system.problems, path))


def _as_named(problems: Iterable[Problem], path: Path) -> tuple[Problem, ...]:
    return tuple(replace(problem, file=problem.file and as_named(problem.file, path)) for problem in problems)


def _paired(project: Project, gold: Corpus, path: Path, wanted: set[str], progress: Progress) -> tuple[Corpus, Pairing]:
    """The system holds all the problems."""
    task, reading = project.task, _system_reading(project, gold, progress)
    if is_part(path):
        path, reading = path.parent, replace(reading, part=path.name)
    if (own := format_if_empty(path)) and task.fits(own.capabilities):
        problem = Problem("empty-file", "the file is empty, so it is scored as answering nothing", path, 1)
        digests = {path: digest(read_bytes(path, reading.encodings))}
        empty = Corpus(path, own.name, stem_of(path), (), digests=digests)
        pairing = task.pair(gold, empty)
        return replace(empty, problems=(problem, *pairing.problems)), replace(pairing, problems=())
    reader = RepairingReader(path, reading, wanted, partial(_prepared, task, gold, reading))
    pairing, failure = _try_to_pair(task, gold, reader.corpus)
    finders: list[Callable[[Answers], Iterable[Cause]]] = [
        lambda answers: other_ids(reader.corpus, gold, answers),
        lambda answers: reader.miscounts(gold, answers),
        lambda answers: () if reader.offers else other_texts(reader.corpus, gold, answers),
        lambda _: other_spellings(reader.corpus, gold, task),
    ]
    for find in finders:
        if reader.apply_repairs(find(pairing.predictions)):
            pairing, failure = _try_to_pair(task, gold, reader.corpus)
        if failure:
            offer = next(iter(reader.offers), None)
            raise InputError.of(replace(offer, message=f"No documents pair, but {offer.message}")) if offer else failure
    system = reader.corpus
    problems = [*system.problems, *pairing.problems]
    problems += (*_missing_documents(task, gold, system, pairing), *unscored(system, task))
    problems += filter(None, [None if task.options.peers else exchanged(gold, system, reading)])
    answers = tuple(
        replace(answer, written_spans=()) if answer and answer.written_spans else answer
        for answer in pairing.predictions
    )
    return replace(system, problems=reader.explained(problems)), Pairing(answers, (), pairing.missing_as)


def _try_to_pair(task: Task, gold: Corpus, system: Corpus) -> tuple[Pairing, InputError | None]:
    try:
        return task.pair(gold, system), None
    except InputError as error:
        if error.problem.code != "no-documents-pair":
            raise
        return Pairing((None,) * len(gold.documents)), error


def _missing_documents(task: Task, gold: Corpus, system: Corpus, pairing: Pairing) -> list[Problem]:
    pairs = [pair for pair in zip(gold.documents, pairing.predictions, strict=True) if task.is_scored(pair[0])]
    lacking = [document for document, answer in pairs if answer is None]
    if not lacking or any(problem.code == "missing-documents" for problem in pairing.problems):
        return []
    message = f"it answers {len(pairs) - len(lacking):,} of {len(pairs):,} documents; the first that it lacks is "
    return [Problem("missing-documents", message + quote(lacking[0].label), system.path, doc=lacking[0].id)]


def _system_reading(project: Project, gold: Corpus, progress: Progress) -> ReadOptions:
    options = project.task.options
    reading = reading_for(options, project.texts or (gold.path if gold.path.is_dir() else gold.path.parent))
    reading = replace(reading, tokens=None, progress=progress, expects_tokens=_has_numeric_token_ids(project))
    return reading if options.peers else replace(reading, as_system=True, gold=gold)


def _prepared(task: Task, gold: Corpus, reading: ReadOptions, system: Corpus) -> Corpus:
    check_fit(task.name, system)
    system = format_named(system.format).for_task(system, task.name, reading)
    return _in_gold_spacing(gold, in_gold_texts(gold, _with_gold_ids(gold, system)))


def _with_gold_ids(gold: Corpus, system: Corpus) -> Corpus:
    """Ids that differ only in how their accents are encoded are the same."""
    ours, theirs = ({document.id for document in corpus.documents} for corpus in (gold, system))
    unanswered = {composed(name): name for name in ours - theirs}
    if not (names := {name: own for name in theirs - ours if (own := unanswered.get(composed(name)))}):
        return system
    return replace(system, documents=tuple(replace(d, id=names.get(d.id, d.id)) for d in system.documents))


def _in_gold_spacing(gold: Corpus, system: Corpus) -> Corpus:
    """A file of tokens has no spacing of its own, so offsets must not differ because of it."""
    if not any(format_named(corpus.format).capabilities.token_rows for corpus in (gold, system)):
        return system
    own = {document.text for document in gold.documents}
    if all(answer.text is None or answer.text in own for answer in system.documents):
        return system
    texts = {squeezed(document.text): document.text for document in gold.documents if document.text}
    found = ((each, None if each.text in own else texts.get(squeezed(each.text or ""))) for each in system.documents)
    return replace(system, documents=tuple(carried_over(answer, text) if text else answer for answer, text in found))


def _has_numeric_token_ids(project: Project) -> bool:
    """Whether a system's `3,5` is likely to be two token ids."""
    documents = project.baseline_gold.documents
    if written := next(
        (token for document in documents for mention in document.mentions for token in mention.tokens), ""
    ):
        return written.isdecimal()
    table = next((document.tokens for document in documents if document.tokens), None)
    return project.task.options[TOKENS] is not None and table is not None and table.has_numeric_ids


def check_fit(task_name: str, corpus: Corpus) -> None:
    if not task_class(task_name).fits((held_in := format_named(corpus.format)).capabilities):
        message = f"a file in {held_in.title} holds nothing to score for “{task_class(task_name).title}”"
        raise InputError("wrong-kind", message, corpus.path, 1)
