"""Project files, which only SQLite may open: on POSIX, closing any handle on a file frees the process's lock on it."""

import re
from pathlib import Path

PROJECT_SUFFIX = ".goldsmith"
_PROJECT_NAME = re.compile(rf"{re.escape(PROJECT_SUFFIX)}(-journal|-wal|-shm)?\Z", re.IGNORECASE)
_SIDE_FILE = re.compile(r"-(journal|wal|shm)\Z")
_held: dict[object, tuple[int, int]] = {}


def _identity(path: Path) -> tuple[int, int] | None:
    """The same under any name, and through any link."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else None


def hold(owner: object, path: Path) -> None:
    if identity := _identity(path):
        _held[owner] = identity


def release(owner: object) -> None:
    _held.pop(owner, None)


def is_held_by(owner: object, path: Path) -> bool:
    """False once that path leads to no file or to another one."""
    return path.is_file() and _held.get(owner) == _identity(path)


def is_project_file(path: Path) -> bool:
    """By its name, or because it is open as one. SQLite's side files count too."""
    if _PROJECT_NAME.search(path.name):
        return not path.is_dir()
    main = path.parent / _SIDE_FILE.sub("", path.name)
    return bool(_held) and _identity(main) in list(_held.values())
