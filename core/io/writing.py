"""Putting files on disk so that each is either as it was or whole."""

import errno
import gzip
import json
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..model import InputError
from ..text.names import is_device_name
from ..text.wording import plural
from .held_files import is_project_file
from .text_files import digest, is_gzipped, read_stored, suffix_of

ANNOTATION_SUFFIXES = (".ann", ".tbf", ".nq", ".nquads")
"""Such files mean something even when they are empty or damaged."""
_STAGED, _GOING, _LISTED = ".saving", ".removing", ".unfinished-save"
_IN_USE_ON_WINDOWS = (5, 32)


class WriteError(InputError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__("unwritable", f"cannot be written: {cause}", path)


def write_files(
    files: Mapping[Path, bytes],
    on_replaced: Callable[[Path], None] | None = None,
    removed: Sequence[Path] = (),
    as_one: Path | None = None,
) -> None:
    """Every file is written in full before the first is put in place, so a full disk changes nothing.

    `as_one` names a corpus whose files fit only each other. If the work is cut off, `finish_writing` completes it.
    """
    staged: dict[Path, Path] = {}
    path, is_committed = Path(), False
    try:
        for path, data in files.items():
            if os.name == "nt" and (device := next(filter(is_device_name, path.parts), None)):
                raise OSError(errno.EINVAL, f"on Windows, “{device}” is a device, and cannot be a file's name")
            real = path.resolve()  # A link stays a link.
            if real.is_dir():
                raise OSError(errno.EISDIR, "it is a folder")
            if real.exists() and is_project_file(real):
                raise OSError(errno.EEXIST, "it is a Goldsmith project")
            if real.exists() and not os.access(real, os.W_OK):
                raise OSError(errno.EACCES, "it is read-only")
            if os.name == "nt" and ":" in real.name:  # It would go into a hidden stream of another file.
                raise OSError(errno.EINVAL, "on Windows, a name cannot hold “:”")
            real.parent.mkdir(parents=True, exist_ok=True)
            temporary = _beside(real, _STAGED)
            if temporary.exists() and any(map(temporary.samefile, staged.values())):
                raise OSError(errno.EEXIST, "on this disk it is the same file as another, perhaps but for case")
            staged[path] = temporary
            staged[path].unlink(missing_ok=True)
            with staged[path].open("xb") as file:
                file.write(gzip.compress(data, mtime=0) if is_gzipped(path) else data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, staged[path])
        # On some disks, a file whose name has only changed its case is the new one.
        going = [each for each in removed if each.exists() and not any(p.exists() and each.samefile(p) for p in files)]
        if as_one:
            for path in going:
                _beside(path, _GOING).touch()
            listed = {
                os.path.relpath(each, _list_of(as_one).parent): _stamp(each)
                for each in (*map(Path.resolve, files), *going)
            }
            write_files({_list_of(as_one): json.dumps(listed).encode()})
            is_committed = True
        for path, temporary in staged.items():
            temporary.replace(path.resolve())
            if on_replaced:
                on_replaced(path)
        for path in going:
            path.unlink()
            _beside(path, _GOING).unlink(missing_ok=True)
        if as_one:
            _list_of(as_one).unlink(missing_ok=True)
    except OSError as error:
        for temporary in () if is_committed else staged.values():
            with suppress(OSError):
                temporary.unlink()
        is_locked = os.name == "nt" and getattr(error, "winerror", None) in _IN_USE_ON_WINDOWS
        advice = "; if another program has it open, close it there" if is_locked else ""
        raise WriteError(path, (error.strerror or str(error)) + advice) from None


def finish_writing(corpus: Path) -> None:
    """Completes a save that was cut off between two files. A file that was changed since is left alone.

    A file is touched only if the save has left its own hidden file beside it, so a list from elsewhere does no harm.
    """
    with suppress(OSError, ValueError, AttributeError):
        for name, stamp in json.loads((listed := _list_of(corpus)).read_bytes()).items():
            path = listed.parent / name
            staged, going, is_unchanged = _beside(path, _STAGED), _beside(path, _GOING), _stamp(path) == stamp
            if is_unchanged and staged.exists():
                staged.replace(path)
            elif is_unchanged and going.exists():
                path.unlink()
            going.unlink(missing_ok=True)
        listed.unlink()


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}{ending}")


def _list_of(corpus: Path) -> Path:
    return corpus.resolve() / _LISTED if corpus.is_dir() else _beside(corpus.resolve(), _LISTED)


def _stamp(path: Path) -> str:
    return digest(path.read_bytes()) if path.is_file() else ""


def in_the_way(files: Mapping[Path, bytes]) -> list[Path]:
    """The files whose present content would be lost."""
    return [path for path, data in files.items() if path.is_file() and _would_be_lost(path, data)]


def _would_be_lost(path: Path, data: bytes) -> bool:
    if is_project_file(path.resolve()):
        return True
    held = read_stored(path)
    return held != data and (bool(held) or suffix_of(path) in ANNOTATION_SUFFIXES)


def name_files(paths: list[Path]) -> str:
    return paths[0].name + (f" and {plural(len(paths) - 1, 'more file')}" if len(paths) > 1 else "")
