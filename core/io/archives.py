"""Zip files of submissions. A file in one goes by a path such as runs.zip/team/run.tbf."""

import atexit
import shutil
import tempfile
import threading
from functools import cache
from pathlib import Path, PurePosixPath

from ..model import InputError
from ..text.wording import quote
from . import limits
from .held_files import is_project_file

_unpacking = threading.Lock()


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file() and not is_project_file(path)


def archive_of(path: Path) -> Path | None:
    """The zip file that the path names or leads into."""
    return next(filter(is_archive, (*reversed(path.parents), path)), None) if ".zip" in str(path).lower() else None


def on_disk(path: Path) -> Path:
    """What is in an archive is unpacked to a temporary folder, which goes when the program ends."""
    if (archive := archive_of(path)) is None:
        return path
    status = archive.stat()
    with _unpacking:
        return _unpacked(archive.resolve(), status.st_mtime_ns, status.st_size) / path.relative_to(archive)


def as_named(unpacked: Path, named: Path) -> Path:
    """The way back from `on_disk`, for any file of the archive that `named` leads into."""
    archive = archive_of(named)
    if archive is None or unpacked == archive.resolve():
        return archive or unpacked
    return archive / unpacked.relative_to(folder) if unpacked.is_relative_to(folder := on_disk(archive)) else unpacked


@cache
def _unpacked(archive: Path, changed: int, size: int) -> Path:
    scratch = Path(tempfile.mkdtemp(prefix="goldsmith-")).resolve()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    folder, unpacker = scratch / (archive.stem.strip(".") or "archive"), _Unpacker(archive)
    try:
        # Teams often hand in a zip each. One further down stays packed.
        for inner in list(filter(is_archive, unpacker.unpack(archive, folder))):
            unpacker.unpack_in_place(inner, scratch.with_name(f"{scratch.name}.zip"))
    except InputError:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    return folder


class _Unpacker:
    """The limits hold for an archive together with those in it. zipfile never writes more than a header declares."""

    def __init__(self, archive: Path) -> None:
        self._archive = archive
        self._bytes = self._files = 0

    def unpack(self, packed: Path, folder: Path) -> list[Path]:
        import zipfile

        try:
            with zipfile.ZipFile(packed) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                self._admit([(member.filename, member.file_size) for member in members])
                folder.mkdir()
                return [Path(archive.extract(member, folder)) for member in members]
        except InputError:
            raise
        except Exception as error:  # Each kind of compression has an error of its own.
            cause = getattr(error, "strerror", None) or error
            cause = "it needs a password" if "password" in str(cause) else cause
            raise InputError("bad-archive", f"the zip file cannot be unpacked: {cause}", self._archive) from None

    def unpack_in_place(self, inner: Path, aside: Path) -> None:
        """A damaged one is left as it is, so that it is reported by its own name and the others are read."""
        inner.replace(aside)
        try:
            self.unpack(aside, inner)
        except InputError:
            shutil.rmtree(inner, ignore_errors=True)
            aside.replace(inner)
        aside.unlink(missing_ok=True)

    def _admit(self, members: list[tuple[str, int]]) -> None:
        advice, names = "unpack it yourself if that is meant", set[PurePosixPath]()
        for written, size in members:
            name = PurePosixPath(written.replace("\\", "/"))
            if name.is_absolute() or ".." in name.parts or name in names:
                fault = "is in it twice" if name in names else "would lie outside its folder"
                raise InputError("bad-archive", f"the file {quote(written)} {fault}", self._archive)
            if size > limits.PACKED_FILE_BYTES:
                raise limits.too_large(f"{quote(written)} unpacks to", limits.PACKED_FILE_BYTES, self._archive, advice)
            names.add(name)
        total, files = self._bytes + sum(size for _, size in members), self._files + len(members)
        if total > limits.ARCHIVE_BYTES:
            raise limits.too_large("it unpacks to", limits.ARCHIVE_BYTES, self._archive, advice)
        if files > limits.ARCHIVE_FILES:
            message = f"it holds more than the limit of {limits.ARCHIVE_FILES:,} files; {advice}"
            raise InputError("too-large", message, self._archive)
        self._bytes, self._files = total, files
