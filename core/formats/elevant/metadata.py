"""The names in an ELEVANT file's name, and the optional metadata beside it."""

import json
from pathlib import Path

from msgspec import Struct

from ...io.text_files import stem_of

BENCHMARK, LINKED = "benchmark", "linked_articles"
_HEADINGS = {
    "description": "Description",
    "experiment_description": "Description",
    "linker_name": "Linker",
    "timestamp": "Made",
}


class FileName(Struct, frozen=True):
    """`BENCH.benchmark.jsonl` or `EXPERIMENT.BENCH.linked_articles.jsonl`."""

    kind: str
    stem: str

    @classmethod
    def of(cls, path: Path) -> "FileName":
        stem, _, kind = stem_of(path).rpartition(".")
        return cls(kind.lower(), stem)


def read_metadata(path: Path) -> tuple[str, dict[str, str]]:
    """The name to show, and what else is known. Metadata is optional, so a damaged file is passed over."""
    name = FileName.of(path)
    if name.kind not in (BENCHMARK, LINKED):
        return stem_of(path), {}
    is_run = name.kind == LINKED
    try:
        fields = dict(json.loads(path.with_name(f"{name.stem}.metadata.json").read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        fields = {}
    texts = {key: value for key, value in fields.items() if isinstance(value, str) and value}
    about = {heading: texts[key] for key, heading in _HEADINGS.items() if key in texts}
    if isinstance(seconds := fields.get("linking_time"), int | float):
        about["Linking time"] = f"{seconds:,.1f} s"
    fallback = (name.stem.rpartition(".")[0] if is_run else "") or name.stem
    return texts.get("experiment_name" if is_run else "name", fallback), about
