"""Opening a project file that the user did not name, whose damage must not keep the gold from opening."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from ..model import InputError
from .project_file import DAMAGED, ProjectFile


def open_intact(path: Path) -> ProjectFile:
    file = ProjectFile(path)
    try:
        file.verify()
    except InputError:
        file.close()
        raise
    return file


def open_or_replace(path: Path) -> ProjectFile:
    """A damaged file is set aside, and a new one gets what can still be read of it."""
    try:
        return open_intact(path)
    except InputError as error:
        if error.problem.code not in (DAMAGED, "wrong-kind"):
            raise
        names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            path.rename(aside)
            with suppress(FileNotFoundError):
                Path(f"{path}-journal").rename(f"{aside}-journal")
        except OSError:
            raise error from None
    file = ProjectFile(path)
    file.salvage(aside)
    return file
