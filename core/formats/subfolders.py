"""Finding brat's files in a folder and its subfolders, and telling one such corpus from a folder of several."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..model import InputError
from .likeness import squeezed
from .text_files import head_of, list_files, natural_order, stem_of, suffix_of

SPLIT_SUFFIXES = (".a1", ".a2", ".co", ".rel")
"""Of the files that older corpora have in place of one .ann file."""
_SAMPLED_FILES = 20


def subfolders_of(folder: Path) -> list[Path]:
    """The visible ones, in natural order."""
    try:
        found = [path for path in folder.iterdir() if not path.name.startswith((".", "__")) and path.is_dir()]
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None
    return sorted(found, key=lambda path: natural_order(path.name))


def files_below(folder: Path) -> Iterator[Path]:
    """A folder's own files, then those of each subfolder. A link to a folder that was visited is not followed."""
    seen, waiting = set(folder.resolve().parents), [folder]
    while waiting:
        if (real := (current := waiting.pop()).resolve()) not in seen:
            seen.add(real)
            yield from list_files(current)
            waiting += reversed(subfolders_of(current))


def ann_files_below(folder: Path) -> Iterator[Path]:
    """For recognising a folder. Reading it reports a subfolder that cannot be listed."""
    with suppress(InputError):
        yield from (file for file in files_below(folder) if suffix_of(file) == ".ann")


def has_ann_files(folder: Path) -> bool:
    return next(ann_files_below(folder), None) is not None


def advice_without_ann_files(folder: Path) -> str:
    """For a folder in no format that Goldsmith reads."""
    with suppress(InputError):
        if split := sorted({suffix_of(file) for file in files_below(folder)}.intersection(SPLIT_SUFFIXES)):
            return (
                f"its annotations are split into {' and '.join(split)} files, which are not read. "
                "Join each document's into one .ann file"
            )
    return "name the gold file itself"


def brat_subfolders(folder: Path) -> list[Path]:
    """The subfolders with .ann files in or below them, if the folder has none of its own."""
    with suppress(InputError):
        if folder.is_dir() and not any(suffix_of(file) == ".ann" for file in list_files(folder)):
            return list(filter(has_ann_files, subfolders_of(folder)))
    return []


def are_copies(folders: list[Path]) -> bool:
    """Whether the same documents recur in them, as in systems' folders and unlike in train/, dev/ and test/."""
    places: dict[str, list[Path]] = defaultdict(list)
    for file in (file for folder in folders for file in ann_files_below(folder)):
        places[file.name].append(file)
    recurring = [files for files in places.values() if files[1:]]
    sampled = recurring[:_SAMPLED_FILES]
    if 2 * sum(_have_one_text(*files[:2]) for files in sampled) <= len(sampled):
        return False
    # A few documents that strayed into two parts of a corpus do not make the parts copies.
    names, folders_files = {files[0].name for files in recurring}, (list(ann_files_below(each)) for each in folders)
    return any(2 * sum(file.name in names for file in files) > len(files) for files in folders_files)


def _have_one_text(first: Path, second: Path) -> bool:
    """A system's folder may leave the texts out."""
    texts = [file.with_name(f"{stem_of(file)}.txt") for file in (first, second)]
    try:
        return len({squeezed(head_of(text))[:1000] for text in texts}) == 1
    except InputError:
        return True


def systems_in(folder: Path, gold: Path | None) -> list[Path]:
    """The folder itself if it is laid out as the gold is; else the folders in it that each hold a system."""
    inner = brat_subfolders(folder)
    if not inner or gold is None or mirrors(folder, gold):
        return [folder]
    if inner[1:] and not (gold.is_dir() and has_ann_files(gold)):
        return [folder]
    return [found for each in inner if each.resolve() != gold.resolve() for found in systems_in(each, gold)] or [folder]


def mirrors(folder: Path, gold: Path | None) -> bool:
    """Whether the folder has .ann files in subfolders where the gold has them too."""
    if gold is None or not gold.is_dir():
        return False
    files = (file for each in brat_subfolders(folder) for file in islice(ann_files_below(each), _SAMPLED_FILES))
    return any((gold / file.relative_to(folder)).is_file() for file in files)
