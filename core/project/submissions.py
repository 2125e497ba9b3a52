"""Folders that stand for the annotation files in them."""

from collections.abc import Iterable
from pathlib import Path

from ..formats import Format, recognise
from ..model import InputError

SIDE_TABLES = ("entities.tsv", "surfaces.tsv", "titles.tsv")
_SIDE_FILES = ("eval_cases.jsonl", "eval_results.json", "metadata.json", "whitelist_types.tsv", *SIDE_TABLES)
_DEPTH = 2


def format_of(path: Path) -> Format | None:
    try:
        return recognise(path)
    except InputError:
        return None  # Loading it reports the cause.


def is_annotation(path: Path) -> bool:
    if path.name.lower().endswith(_SIDE_FILES):
        return False
    if (found := format_of(path)) is None:
        return path.is_file() and path.suffix.lower() == ".tbf"
    return path.suffix.lower() != ".json" or found.holds_only_answers or _has_lines(path)


def _has_lines(path: Path) -> bool:
    """JSON lines are often saved as .json, beside settings that are indented or have no text."""
    with path.open("rb") as file:
        return b'"text"' in file.readline()


def visible_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None


def annotations_in(folder: Path, depth: int = _DEPTH) -> list[Path]:
    """Also those of teams' own folders in it, and damaged files named like the others. None if it is a corpus."""
    if not (depth and folder.is_dir()) or format_of(folder):
        return []
    inside = visible_in(folder)
    fitting = set(filter(is_annotation, inside))
    suffixes = {path.suffix for path in fitting if path.is_file()} - {"", ".json"}
    found: list[Path] = []
    for path in inside:
        is_side_file = path.name.lower().endswith(_SIDE_FILES) or path.stem.lower().startswith(("readme", "licen"))
        is_damaged = path.is_file() and path.suffix in suffixes and not is_side_file
        found += [path] if path in fitting or is_damaged else annotations_in(path, depth - 1)
    return found


def submissions(paths: Iterable[Path], gold: Path | None) -> list[Path]:
    """The paths, with each folder of submissions replaced by those in it other than the gold."""
    own = gold and gold.resolve()
    found = ([each for each in annotations_in(path) if each.resolve() != own] or [path] for path in paths)
    return [path for inside in found for path in inside]
