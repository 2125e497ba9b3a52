"""Following a gold that was renamed or moved, with the files that went along."""

import os
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ..io.writing import name_files
from ..model import Corpus, InputError
from ..project.request import OpenRequest


class GoneError(InputError):
    """A save would bring back files that were renamed, moved or removed outside."""

    def __init__(self, gone: list[Path], gold: Path) -> None:
        self.headline = f"{name_files(gone if gold.exists() else [gold])} is gone from the disk."
        self.is_one_file = gone == [gold]
        """The gold can be written again whole."""
        super().__init__("gone", "it was renamed, moved or removed after Goldsmith read it", gone[0])


def followed(path: Path, old: Path, new: Path) -> Path:
    """A path that is gone lies as near the new gold as it did to the old one, if a file is there."""
    if path == old:
        return new
    if path.exists() or path.resolve().drive != old.resolve().drive:
        return path
    moved = (new / os.path.relpath(path.resolve(), old.resolve())).resolve()
    return moved if moved.exists() else path


def relocated(request: OpenRequest, gold: Path) -> OpenRequest:
    def moved(value: Any) -> Any:
        if isinstance(value, Struct):
            return replace(value, **{name: moved(each) for name, each in asdict(value).items()})
        if isinstance(value, tuple):
            return tuple(map(moved, value))
        return followed(value, request.gold, gold) if isinstance(value, Path) else value

    return moved(request)


def check_same_gold(old: Corpus, new: Corpus) -> None:
    """The history must not go to another gold that was picked by mistake."""
    ours, theirs = ({each.text or each.id for each in corpus.documents} for corpus in (old, new))
    if old.format != new.format or 2 * len(ours & theirs) < min(len(ours), len(theirs)):
        raise InputError("other-gold", "this is another gold than the one that you are editing", new.path)
