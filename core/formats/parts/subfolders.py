"""Finding brat's files in a folder and its subfolders, and telling one such corpus from a folder of several."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...io.text_files import head_of, is_passed_over, list_files, stem_of, suffix_of
from ...model import InputError
from ...model.ordering import natural_order
from ...text.likeness import squeezed

SPLIT_SUFFIXES = (".a1", ".a2", ".co", ".rel")
"""Of the files that older corpora have in place of one .ann file."""
JOIN_SPLIT_FILES = "beside .ann files, only those are read"
_SAMPLED_FILES = 10


def subfolders_of(folder: Path) -> list[Path]:
    """The visible ones, in natural order."""
    try:
        found = [path for path in folder.iterdir() if path.is_dir() and not is_passed_over(path)]
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None
    return sorted(found, key=lambda path: natural_order(path.name))


def folders_below(folder: Path) -> Iterator[Path]:
    """The folder, then each subfolder with those in it. A link to a folder that was visited is not followed."""
    seen, waiting = set(folder.resolve().parents), [folder]
    while waiting:
        if (real := (current := waiting.pop()).resolve()) not in seen:
            seen.add(real)
            yield current
            waiting += reversed(subfolders_of(current))


def ann_files_in(folder: Path) -> list[Path]:
    return [file for file in list_files(folder) if suffix_of(file) == ".ann"]


def ann_folders(folder: Path) -> Iterator[Path]:
    """The folders at or below this one that hold .ann files. One that cannot be listed is passed over."""
    with suppress(InputError):
        yield from filter(ann_files_in, folders_below(folder))


def split_suffixes(files: list[Path]) -> list[str]:
    """The suffixes of BioNLP's annotation files that belong to a text beside them."""
    texts = {file.with_name(stem_of(file)) for file in files if suffix_of(file) == ".txt"}
    split = (file for file in files if suffix_of(file) in SPLIT_SUFFIXES)
    return sorted({suffix_of(f) for f in split if suffix_of(f) in (".a1", ".a2") or f.with_name(stem_of(f)) in texts})


def has_split_files(folder: Path) -> bool:
    """Whether BioNLP's .a1 or .a2 files are in or below it."""
    with suppress(InputError):
        return any(suffix_of(file) in SPLIT_SUFFIXES[:2] for each in folders_below(folder) for file in list_files(each))
    return False


def brat_subfolders(folder: Path) -> list[Path]:
    """The subfolders with .ann files in or below them, if the folder has none of its own."""
    with suppress(InputError):
        if folder.is_dir() and not ann_files_in(folder):
            return [each for each in subfolders_of(folder) if any(ann_folders(each))]
    return []


def copies_below(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each folder that repeats an earlier one's documents, as systems do and train/ and test/ do not, with that one."""
    homes: dict[str, list[Path]] = {}
    sizes: dict[Path, int] = {}
    for each in ann_folders(folder):
        files = ann_files_in(each)
        sizes[each] = len(files)
        shared = Counter(home for file in files for home in homes.get(file.name, ()))
        # A few documents that strayed into two parts of a corpus do not make the parts copies.
        for home in (home for home, number in shared.items() if 2 * number > min(len(files), sizes[home])):
            sampled = [file for file in files if home in homes.get(file.name, ())][:_SAMPLED_FILES]
            if 2 * sum(_have_one_text(file, home / file.name) for file in sampled) > len(sampled):
                yield each, home
                break
        else:
            for file in files:
                homes.setdefault(file.name, []).append(each)


def _have_one_text(*files: Path) -> bool:
    """A system's folder may leave the texts out."""
    starts = set()
    for file in files:
        texts = (folder / f"{stem_of(file)}.txt" for folder in (file.parent, file.parent.parent / "txt"))
        if text := next(filter(Path.is_file, texts), None):
            starts.add(squeezed(head_of(text))[:1000])
    return len(starts) < 2


def mirrors(folder: Path, gold: Path | None) -> bool:
    """Whether the folder has .ann files in a subfolder where the gold has them too."""
    if gold is None or not (gold.is_dir() and folder.is_dir()):
        return False
    twins = (gold / each.relative_to(folder) for each in ann_folders(folder) if each != folder)
    return any(twin.is_dir() and ann_files_in(twin) for twin in twins)
