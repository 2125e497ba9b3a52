"""Which files of a folder and its subfolders are a brat corpus's documents, and what their ids are."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ...io.text_files import list_files, stem_of, suffix_of
from ...model import Corpus, InputError, Problem
from ..base import unread
from ..parts.subfolders import JOIN_SPLIT_FILES, copies_below, folders_below, split_suffixes

_SECOND_EXTENSION = re.compile(r"(?<=.)\.(tkn|txt)$", re.IGNORECASE)


def ids_by_place(gold: Corpus | None) -> dict[Path, str]:
    """The ids of a brat folder's documents, by the paths of their .ann files in it."""
    if gold is None or gold.format != "brat" or not gold.path.is_dir():
        return {}
    return {each.source.path.relative_to(gold.path): each.id for each in gold.documents if each.source}


def corpus_files(path: Path, gold_places: Iterable[Path], problems: list[Problem]) -> list[Path]:
    """All that the folder holds, without the subfolders that repeat its documents."""
    wanted = {path / place.parent for place in gold_places} - {path}
    copies = {copy: original for copy, original in copies_below(path) if copy not in wanted}
    for copy, original in copies.items():
        cause = f"{copy.relative_to(path).as_posix()} holds the same documents as"
        if original != path:
            message = f"{cause} {original.relative_to(path).as_posix()}; name one of the folders in it"
            raise InputError("several-corpora", message, path)
        problems.append(Problem("repeated-folder", f"{cause} the folder itself, and is not read", path))
    return [file for folder in folders_below(path) if folder not in copies for file in list_files(folder)]


def unread_split_files(path: Path, files: list[Path]) -> list[Problem]:
    suffixes = split_suffixes(files)
    counts = Counter(f"{suffix_of(file)} files" for file in files if suffix_of(file) in suffixes and file != path)
    return unread(path, counts, JOIN_SPLIT_FILES)


def by_id(folder: Path, files: list[Path], gold_ids: dict[Path, str]) -> dict[str, Path]:
    """An id is the file's name. In a subfolder, it starts with that subfolder if the name is also used elsewhere."""
    stems = {(file.parent, stem_of(file)) for file in files}
    names: dict[Path, str] = {}
    for file in files:
        shortened = _SECOND_EXTENSION.sub("", stem_of(file))
        names[file] = stem_of(file) if (file.parent, shortened) in stems else shortened
        stems.add((file.parent, names[file]))
    homes = Counter(name for _, name in {(file.parent, name) for file, name in names.items()})
    found: dict[str, Path] = {}
    for file, name in names.items():
        place = file.relative_to(folder)
        own = (place.parent / name).as_posix() if homes[name] > 1 else name
        own = gold_ids.get(place, own)
        found[place.as_posix() if own in found else own] = file
    return found
