"""A folder in ELEVANT's layout for the gold as it is now: benchmark, system files, cases and results."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..formats.elevant.cases import CASES_ENDING, METADATA_ENDING, RESULTS_ENDING, Candidates, companion, read_cases
from ..formats.elevant.metadata import BENCHMARK, LINKED, FileName
from ..formats.elevant.refreshing import Benchmark, benchmark_of, linked_articles, refreshed
from ..io.text_files import digest, read_bytes
from ..loading.progress import ProgressCallback, ignore_progress
from ..loading.repairs import repairs_made
from ..model import Corpus, InputError
from ..project import Project, Run
from ..scoring import Scores, Tally
from ..storage.gold_files import same_annotations
from ..tasks.linking import Linking
from ..tasks.linking.side_files import EVAL_CASES
from ..text.wording import plural

_RESULTS = "evaluation-results"


class Source(Struct, frozen=True):
    """What edits leave alone, so that the files can be made on another thread."""

    gold: Corpus
    path: Path
    """Where the gold is saved."""
    is_saved: bool
    task: Linking
    runs: list[tuple[Run, list[Tally]]]
    """Each with its tallies."""
    names: dict[str, str]

    @classmethod
    def of(cls, project: Project, path: Path | None = None, is_saved: bool = True) -> "Source":
        assert isinstance(project.task, Linking)
        runs = [(run, list(run.tallies)) for run in project.runs]
        names = {key: entity.name for key, entity in project.entities.items()}
        return cls(project.gold, path or project.gold.path, is_saved, project.task, runs, names)


class Folder(Struct):
    files: dict[Path, bytes] = {}
    """Without those that are on disk as they should be."""
    runs: int = 0
    notes: list[str] = []
    """On figures that are null or approximate."""


def refusal(projects: Sequence[Project]) -> str:
    if not isinstance(task := projects[0].task, Linking):
        return f"ELEVANT's files are for entity linking, and the task is “{task.title}”"
    return "" if any(project.runs for project in projects) else "ELEVANT's files are about systems; add one first"


def is_outdated(project: Project) -> bool:
    """Whether ELEVANT's files for its systems lie there, and the gold has changed since it was opened."""
    paths = [run.path for run in project.runs if run.path != project.gold.path]
    beside = (companion(run.path, ending) for run in project.runs for ending in (CASES_ENDING, RESULTS_ENDING))
    has_files = any(FileName.of(path).kind == LINKED for path in paths) or any(map(Path.is_file, beside))
    now, opened = project.gold.documents, project.baseline_gold.documents
    return has_files and not (len(now) == len(opened) and all(map(same_annotations, now, opened)))


def elevant_folder(sources: Sequence[Source], root: Path, report: ProgressCallback = ignore_progress) -> Folder:
    folder, count = Folder(), sum(len(source.runs) for source in sources)
    for source in sources:
        bench, benchmark, name_of = _benchmark_name(source.path), benchmark_of(source.gold), _namer(source)
        # A system file that serves as the gold needs no benchmark file.
        if FileName.of(source.path).kind != LINKED:
            target = root / "benchmarks" / f"{bench}.{BENCHMARK}.jsonl"
            folder.files |= {target: benchmark.data} | _metadata(source.path, target)
        for run, tallies in source.runs:
            report(f"Evaluating {run.name}", folder.runs / count)
            target = _place(root, run, source.gold.path, bench, folder.files)
            scores = _full_scores(source, run, tallies)
            folder.files |= _run_files(source, benchmark, run, target, name_of) | _metadata(run.path, target)
            folder.files[companion(target, RESULTS_ENDING)] = json.dumps(_nested(scores)).encode()
            folder.notes += (f"{companion(target, RESULTS_ENDING).name}: {note}" for note in _notes(scores))
            folder.runs += 1
    folder.files = {path: data for path, data in folder.files.items() if not _holds(path, data)}
    targets = {path.resolve() for path in folder.files}
    if unsaved := next((each for each in sources if not each.is_saved and each.path.resolve() in targets), None):
        message = "this is the gold that you are editing; save it first, or choose another folder"
        raise InputError("bad-target", message, unsaved.path)
    return folder


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and read_bytes(path) == data


def _plain(name: str) -> str:
    """Dots part the names in ELEVANT's file names."""
    return re.sub(r"[^\w-]", "_", name)


def _benchmark_name(path: Path) -> str:
    name = FileName.of(path)
    return {BENCHMARK: name.stem, LINKED: name.stem.rpartition(".")[2]}.get(name.kind) or _plain(path.resolve().stem)


def _place(root: Path, run: Run, gold: Path, bench: str, taken: Iterable[Path]) -> Path:
    name, home = FileName.of(run.path), run.path.resolve().parent
    ending = f".{_benchmark_name(gold)}"
    experiment = name.stem.removesuffix(ending) if name.stem.endswith(ending) else name.stem.rpartition(".")[0]
    experiment = experiment if experiment and name.kind == LINKED else _plain(run.name)
    linker = "" if home.name == _RESULTS else home.name if home.parent.name == _RESULTS else _plain(experiment)
    while (path := root / _RESULTS / linker / f"{experiment}.{bench}.{LINKED}.jsonl") in taken:
        experiment += "_"
    return path


def _metadata(original: Path, copy: Path) -> dict[Path, bytes]:
    path = companion(original, METADATA_ENDING)
    return {companion(copy, METADATA_ENDING): read_bytes(path)} if path.is_file() else {}


def _namer(source: Source) -> Callable[[str], str]:
    names = source.names | {key: entity.name for key, entity in source.task.entities.items()}
    for path in source.task.options[EVAL_CASES] or ():
        with suppress(InputError):  # No score needs these names.
            candidates = (each for case in read_cases(path, Candidates) for each in case.candidates)
            names = {each.entity_id: each.name for each in candidates if each.entity_id and each.name} | names
    return lambda entity_id: names.get(entity_id, "Unknown")


def _run_files(
    source: Source, benchmark: Benchmark, run: Run, target: Path, name_of: Callable[[str], str]
) -> dict[Path, bytes]:
    if run.format != "elevant" or repairs_made(run.problems):
        linked = linked_articles(run.predictions, benchmark)
    elif run.path == source.gold.path:  # Saving may have changed this file, but not its predictions.
        linked = refreshed(benchmark.data, run.path, run.predictions, benchmark)
    else:
        if digest(data := read_bytes(run.path, source.task.options.encodings)) != run.digests[run.path]:
            raise InputError("changed-on-disk", "it changed on disk after Goldsmith read it; try again", run.path)
        linked = refreshed(data, run.path, run.predictions, benchmark)
    lines = []
    for line in linked.lines:
        cases = []
        if line and (answer := run.predictions[line.index]):
            gold, labels = source.gold.documents[line.index], benchmark.labels[line.index]
            cases = source.task.records(gold, answer, labels, line.linkers, name_of)
        lines.append(json.dumps(cases) + "\n")
    return {target: linked.data, companion(target, CASES_ENDING): "".join(lines).encode()}


def _full_scores(source: Source, run: Run, tallies: list[Tally]) -> Scores:
    total = Tally()
    for tally, gold, answer in zip(tallies, source.gold.documents, run.predictions, strict=True):
        total.update({**tally, **source.task.slow_tally(gold, answer)})  # A run may have its slow counts already.
    return source.task.scores(total)


def _nested(scores: Scores) -> dict[str, Any]:
    results: dict[str, Any] = {}
    for key, value in scores.values.items():
        *parents, last = key.split(".")
        inner = results
        for name in parents:
            inner = inner.setdefault(name, {})
        inner[last] = value
    return results


def _notes(scores: Scores) -> list[str]:
    """The file has no place for them. Without candidates, ELEVANT writes nulls too."""
    causes = Counter(
        ("null", scores.reason(key)) if value is None else ("approximate", scores.approximate[key])
        for key, value in scores.values.items()
        if key in scores.approximate or (value is None and not key.endswith("candidates"))
    )
    return [f"{plural(number, 'figure')} {state}: {why}" for (state, why), number in causes.items()]
