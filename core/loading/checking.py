"""All that is wrong with some files: what `goldsmith check` prints, and the Problems panel shows."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..checks.diagnosis import OFFSET_SYMPTOMS
from ..checks.findings import Finding, graded
from ..checks.gold import check_gold, superseded
from ..formats import format_named, recognise
from ..formats.base import reading_for
from ..io.archives import as_named, on_disk
from ..io.encodings import Encodings
from ..io.text_files import BOM, SPACES_FOR_TABS, read_stored
from ..model import Corpus, InputError, Problem, Severity
from ..model.problems import LEFT_OUT, NO_MENTIONS
from ..options import Options
from ..project.request import OpenRequest
from ..project.run import Run
from .gold import open_gold
from .project import open_project
from .repairs import read_gold
from .submissions import submissions

_SEARCHED_BYTES, _SHOWN = 8_000_000, 150


def findings_of(read: Iterable[Problem], gold: Corpus, checked: Iterable[Finding]) -> list[Finding]:
    """The problems from reading, and those of the gold as it is now."""
    kept = [Finding(problem) for problem in dict.fromkeys(read) if not superseded(problem, gold)]
    is_miscounted = any(problem.repair == problem.code != SPACES_FOR_TABS for problem in gold.problems)
    kept += (each for each in checked if not (is_miscounted and each.problem.code in OFFSET_SYMPTOMS))
    return [replace(each, problem=graded(each.problem)) for each in kept]


def validated_run(run: Run, options: Options) -> list[Problem]:
    """What the official validator says besides. It reads the file again."""
    in_tokens = any(answer.in_tokens for answer in run.predictions if answer)
    return format_named(run.format).validated(run.path, in_tokens, run.problems, options)


def written_line(path: Path, number: int, encodings: Encodings) -> str:
    """The start of a line, with tabs made visible. Empty if it lies too far into the file to be found at once."""
    try:
        lines = re.split(
            r"\r\n?|\n", read_stored(path, _SEARCHED_BYTES).decode(encodings.of(path), "replace"), maxsplit=number
        )
    except (InputError, UnicodeError):
        return ""
    line = lines[number - 1].lstrip(BOM) if number <= len(lines) else ""
    return "".join(filter(str.isprintable, line[:_SHOWN].replace("\t", " ⇥ "))) + "…" * (len(line) > _SHOWN)


def check_against(request: OpenRequest) -> list[Problem]:
    """The systems' problems. Of the gold's own, only why it cannot be used or what it holds that is not scored."""
    try:
        project = open_project(request, keep_going=True)
    except InputError as error:
        return [error.problem]
    found = (problem for run in project.runs for problem in (*run.problems, *validated_run(run, request.options)))
    left_out = (problem for problem in project.gold.problems if problem.code in LEFT_OUT)
    return list(map(graded, dict.fromkeys((*project.unusable.values(), *left_out, *found))))


def check_alone(paths: Sequence[Path], texts: Path | None, options: Options, task: str | None = None) -> list[Problem]:
    problems: list[Problem] = []
    for path in submissions(paths, None):
        try:
            repairs = tuple((None, code) for code in options.repairs_for(path))
            found = _check_file(OpenRequest(on_disk(path), (), texts, task, options.changed(repairs=repairs)))
        except InputError as error:
            found = [error.problem]
        problems += (graded(replace(each, file=each.file and as_named(each.file, path))) for each in found)
    return problems


def _check_file(request: OpenRequest) -> list[Problem]:
    """A file may hold labels, answers or both. Its labels are opened as `score` and the window open a gold."""
    path, options = request.gold, request.options
    reading, answers = reading_for(options, request.texts), None
    if recognise(path).holds_answers_too(path, reading):
        answers = read_gold(path, replace(reading, as_system=True), options.repairs_for(path))
    problems = list(answers.problems) if answers else []
    has_answers = answers is not None and any(document.labels for document in answers.documents)
    try:
        gold = open_gold(request, []).gold
    except InputError as error:
        if not (has_answers and error.problem.code == "bad-article"):
            raise
        message = f"it can be scored as a system, but is no gold: {error.problem.message}"
        return [*problems, replace(error.problem, code="only-answers", message=message, severity=Severity.NOTE)]
    problems += (each for each in gold.problems if not (has_answers and each.code in ("no-labels", NO_MENTIONS)))
    problems += format_named(gold.format).validated(path, gold.in_tokens, gold.problems, options)
    return [finding.problem for finding in findings_of(problems, gold, check_gold(gold))]
