"""Folders that stand for the annotation files in them."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ..checks.roles import SYSTEM_NAME
from ..formats import Format, recognise
from ..formats.parts.subfolders import ann_folders, brat_subfolders, copies_below, mirrors, split_suffixes
from ..io.archives import as_named, is_archive, on_disk
from ..io.text_files import head_of, is_passed_over, list_files, plain_name, suffix_of
from ..model import InputError

SIDE_TABLES = ("entities.tsv", "surfaces.tsv", "titles.tsv")
_SIDE_FILES = ("eval_cases.jsonl", "eval_results.json", "metadata.json", "whitelist_types.tsv", *SIDE_TABLES)
_DEPTH, _DEPTH_IN_ARCHIVES = 2, 5


def format_of(path: Path) -> Format | None:
    """None for a folder of several corpora, too."""
    try:
        return None if _holds_several(on_disk(path)) else recognise(on_disk(path))
    except InputError:
        return None  # Loading it reports the cause.


def _holds_several(folder: Path) -> bool:
    """Whether its subfolders of .ann files stand for themselves, unlike the train/ and test/ of one corpus."""
    if not (parts := brat_subfolders(folder)) or recognise(folder).name != recognise(parts[0]).name:
        return False
    has_roles = any(SYSTEM_NAME.search(part.name) or part.name.lower() == "gold" for part in parts)
    if len(parts) == 1 or has_roles or any(copies_below(folder)):
        return True
    others = (each for each in visible_in(folder) if each not in parts and not _is_side_file(each))
    return any(is_annotation(each) or annotations_in(each) for each in others)


def _is_side_file(path: Path) -> bool:
    return plain_name(path).name.lower().endswith(_SIDE_FILES) or path.stem.lower().startswith(("readme", "licen"))


def is_annotation(path: Path) -> bool:
    if plain_name(path).name.lower().endswith(_SIDE_FILES):
        return False
    if is_archive(path):
        return True
    if (found := format_of(path)) is None:
        return path.is_file() and suffix_of(path) == ".tbf"
    return suffix_of(path) != ".json" or found.holds_only_answers or _has_lines(path)


def _has_lines(path: Path) -> bool:
    """JSON lines are often saved as .json, beside settings that are indented or have no text."""
    return '"text"' in head_of(path, 16_000_000).partition("\n")[0]


def visible_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not (is_passed_over(path) or path.name.startswith("__")))
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None


def without_litter(paths: Iterable[Path]) -> list[Path]:
    """A shell's * or a drop of all that a folder holds brings it along. What is named alone stays, and is reported."""
    named = list(paths)
    # A hidden file that the user names is meant, unless it is a file manager's.
    meant = [path for path in named if not is_passed_over(path) or _is_hidden_annotation(path)]
    return meant or named


def _is_hidden_annotation(path: Path) -> bool:
    return path.name.startswith(".") and not path.name.startswith("._") and path.name != ".DS_Store"


def annotations_in(folder: Path, depth: int = _DEPTH) -> list[Path]:
    """The annotation files in a folder and its teams' folders, damaged ones too. None if it is one corpus."""
    if not (depth and folder.is_dir()) or format_of(folder) or split_suffixes(list_files(folder)):
        return []
    inside = visible_in(folder)
    fitting = set(filter(is_annotation, inside))
    suffixes = {suffix_of(path) for path in fitting if path.is_file()} - {"", ".json"}
    found: list[Path] = []
    for path in inside:
        is_damaged = path.is_file() and suffix_of(path) in suffixes and not _is_side_file(path)
        found += [path] if path in fitting or is_damaged else annotations_in(path, depth - 1)
    return found


def submissions(paths: Iterable[Path], gold: Path | None) -> list[Path]:
    """The paths, with each folder of submissions replaced by those in it other than the gold."""
    own = gold and gold.resolve()
    held = ((path, _systems_in(path, gold, _DEPTH)) for path in without_litter(paths))
    found = ([each for each in inside if each.resolve() != own] or [path] for path, inside in held)
    return [each for inside in found for path in inside for each in _in_archive(path, gold)]


def _systems_in(path: Path, gold: Path | None, depth: int) -> list[Path]:
    """None if it is one system. Its subfolders are parts of that if the gold has them, and not if the gold has none."""
    if mirrors(path, gold):
        return []
    is_flat = gold is not None and gold.is_dir() and list(islice(ann_folders(gold), 2)) == [gold]
    inside = annotations_in(path, depth) or (brat_subfolders(path) if is_flat else [])
    if not is_flat:
        # A system that has the gold's subfolders can look like several, if it lacks the texts.
        inside = list(
            dict.fromkeys(each.parent if each.is_dir() and mirrors(each.parent, gold) else each for each in inside)
        )
    own = format_of(gold) if gold and path.is_dir() and not inside else None
    return own.systems_in(path, gold) if own and gold else inside


def _in_archive(path: Path, gold: Path | None) -> list[Path]:
    """The path itself if it is no archive, holds one system, or cannot be unpacked; loading it says why."""
    try:
        folder = on_disk(path) if is_archive(path) else None
        inside = folder and _systems_in(folder, gold, _DEPTH_IN_ARCHIVES)
    except InputError:
        return [path]
    return [as_named(each, path) for each in inside or ()] or [path]
