"""From a system's file to its run."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..formats import Progress, Reading, format_named, no_progress
from ..formats.archives import as_named, on_disk
from ..formats.bare_answers import in_gold_texts
from ..formats.carrying import carried_over
from ..formats.likeness import composed, squeezed
from ..formats.text_files import digest, head_of, read_bytes, stem_of, suffix_of
from ..model import Corpus, InputError, Problem
from ..model.problems import quoted
from ..review.causes import Answers, Cause, other_ids, other_texts, reversed_alignments
from ..review.roles import exchanged
from ..review.spellings import other_spellings
from ..review.unscored import unscored
from ..scoring import Pairing, task_class
from .project import Project
from .reading_options import reading_for
from .repairs import Mender
from .run import Run


def read_run(
    project: Project, path: Path, wanted: set[str], reads: Progress = no_progress, scores: Progress = no_progress
) -> Run:
    """With the wanted repairs. It reads only what never changes in the project, so it may run on another thread."""
    try:
        system, pairing = _paired(project, on_disk(path), wanted, reads)
    except InputError as error:
        raise InputError.of(next(iter(_as_named([error.problem], path)))) from None
    digests = {as_named(file, path): known for file, known in system.digests.items()}
    system = replace(system, path=path, digests=digests, problems=_as_named(system.problems, path))
    return Run(system, project.opened, project.task, scores, pairing)


def _as_named(problems: Iterable[Problem], path: Path) -> tuple[Problem, ...]:
    return tuple(replace(problem, file=problem.file and as_named(problem.file, path)) for problem in problems)


def _paired(project: Project, path: Path, wanted: set[str], progress: Progress) -> tuple[Corpus, Pairing]:
    """The system holds all the problems."""
    gold, task, reading = project.opened, project.task, _system_reading(project, progress)
    if _is_empty_submission(path) and format_named("tbf").abilities.fit(task.name):
        problem = Problem("empty-file", "the file is empty, so it is scored as answering nothing", path, 1)
        digests = {path: digest(read_bytes(path, reading.encodings))}
        empty = Corpus(path, "tbf", stem_of(path), (), digests=digests)
        pairing = task.pair(gold, empty)
        return replace(empty, problems=(problem, *pairing.problems)), replace(pairing, problems=())
    mender = Mender(path, reading, wanted, partial(_prepared, project, reading))
    pairing, failure = _try_to_pair(project, mender.corpus)
    finders: list[Callable[[Answers], Iterable[Cause]]] = [
        lambda answers: other_ids(mender.corpus, gold, answers),
        lambda answers: mender.miscounts(gold, answers),
        lambda answers: () if mender.offers else other_texts(mender.corpus, gold, answers),
        lambda _: other_spellings(mender.corpus, gold, task),
    ]
    for find in finders:
        if mender.settle(find(pairing.answers)):
            pairing, failure = _try_to_pair(project, mender.corpus)
        if failure:
            offer = next(iter(mender.offers), None)
            raise InputError.of(replace(offer, message=f"No documents pair, but {offer.message}")) if offer else failure
    system = mender.corpus
    problems = [*system.problems, *pairing.problems, *reversed_alignments(system, gold, pairing.answers)]
    problems += (*_missing_documents(project, system, pairing), *unscored(system, task))
    problems += filter(None, [None if task.options.peers else exchanged(gold, system, reading)])
    answers = tuple(replace(answer, said=()) if answer and answer.said else answer for answer in pairing.answers)
    return replace(system, problems=mender.explained(problems)), Pairing(answers, (), pairing.stand_in)


def _try_to_pair(project: Project, system: Corpus) -> tuple[Pairing, InputError | None]:
    try:
        return project.task.pair(project.opened, system), None
    except InputError as error:
        if error.problem.code != "no-documents-pair":
            raise
        return Pairing((None,) * len(project.opened.documents)), error


def _missing_documents(project: Project, system: Corpus, pairing: Pairing) -> list[Problem]:
    pairs = [
        pair for pair in zip(project.opened.documents, pairing.answers, strict=True) if project.task.is_scored(pair[0])
    ]
    lacking = [document for document, answer in pairs if answer is None]
    if not lacking or any(problem.code == "missing-documents" for problem in pairing.problems):
        return []
    message = f"it answers {len(pairs) - len(lacking):,} of {len(pairs):,} documents; the first that it lacks is "
    return [Problem("missing-documents", message + quoted(lacking[0].label), system.path, doc=lacking[0].id)]


def _system_reading(project: Project, progress: Progress) -> Reading:
    gold, options = project.opened, project.task.options
    reading = reading_for(options, project.texts or (gold.path if gold.path.is_dir() else gold.path.parent))
    reading = replace(reading, tokens=None, progress=progress, expects_tokens=_has_numeric_token_ids(project))
    return reading if options.peers else replace(reading, as_system=True, gold=gold)


def _prepared(project: Project, reading: Reading, system: Corpus) -> Corpus:
    check_fit(project.task.name, system)
    system = format_named(system.format).for_task(system, project.task.name, reading)
    return _in_gold_spacing(project.opened, in_gold_texts(project.opened, _with_gold_ids(project.opened, system)))


def _with_gold_ids(gold: Corpus, system: Corpus) -> Corpus:
    """Ids that differ only in how their accents are encoded are the same."""
    ours, theirs = ({document.id for document in corpus.documents} for corpus in (gold, system))
    unanswered = {composed(name): name for name in ours - theirs}
    if not (names := {name: own for name in theirs - ours if (own := unanswered.get(composed(name)))}):
        return system
    return replace(system, documents=tuple(replace(d, id=names.get(d.id, d.id)) for d in system.documents))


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


def _is_empty_submission(path: Path) -> bool:
    """The TAC scorer takes an empty file for a system that found nothing."""
    return suffix_of(path) == ".tbf" and path.is_file() and not head_of(path).strip()


def check_fit(task_name: str, corpus: Corpus) -> None:
    if not (held_in := format_named(corpus.format)).abilities.fit(task_name):
        message = f"a file in {held_in.title} holds nothing to score for “{task_class(task_name).title}”"
        raise InputError("wrong-kind", message, corpus.path, 1)
