"""ELEVANT's layout: benchmarks, and for each linker a folder of results that name their benchmark."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from ..formats.elevant.metadata import BENCHMARK, LINKED, FileName
from ..io.text_files import is_passed_over, suffix_of
from ..model.ordering import natural_order
from ..project.request import OpenRequest

_HALVES = ("benchmarks", "evaluation-results")


def benchmarks_in(request: OpenRequest) -> list[OpenRequest]:
    """A request for each benchmark in the folder; none if it has another layout. Given options hold for all."""
    folder = request.gold
    if not folder.is_dir():
        return []
    root = folder.resolve().parent if folder.resolve().name in _HALVES else folder
    names = {path: FileName.of(path) for path in _json_lines(root)}
    golds = {name.stem: path for path, name in reversed(names.items()) if name.kind == BENCHMARK}
    systems: dict[str, list[Path]] = defaultdict(list)
    for path, name in names.items():
        if name.kind == LINKED:
            # A benchmark's own name may hold dots.
            fitting = (bench for bench in golds if name.stem.endswith(f".{bench}"))
            systems[max(fitting, key=len, default=name.stem.rpartition(".")[2])].append(path)
    tables = {
        name: request.options.given.get(name) or next(iter(sorted(_beside(root, f"{name}.tsv"))), None)
        for name in ("entities", "surfaces")
    }
    requests = []
    for bench in sorted({*golds, *systems}, key=natural_order):
        runs = systems[bench]
        cases = (path.with_name(f"{names[path].stem}.eval_cases.jsonl") for path in runs)
        options = request.options.changed(**tables, eval_cases=tuple(filter(Path.is_file, cases)) or None)
        # With no benchmark file, the labels inside the first result are the gold, as they are for ELEVANT.
        gold = golds.get(bench) or runs[0]
        requests.append(replace(request, gold=gold, systems=(*runs, *request.systems), options=options))
    return requests


def _beside(root: Path, name: str) -> list[Path]:
    return [path for folder in (root, *(root / half for half in _HALVES)) if (path := folder / name).is_file()]


def _json_lines(root: Path) -> list[Path]:
    patterns = ("*", "benchmarks/*", "evaluation-results/*", "evaluation-results/*/*")
    found = (path for pattern in patterns for path in sorted(root.glob(pattern)))
    return [path for path in found if suffix_of(path) == ".jsonl" and not is_passed_over(path)]
