"""Reading files as UTF-8, and as lines that join up to the same bytes."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from ..model import InputError, Problem
from ..model.ordering import natural_order
from . import limits
from .archives import is_archive, on_disk
from .encodings import ALL_UTF8, UTF8, Encodings, decode, undecodable
from .held_files import is_project_file

BOM = "\ufeff"
SPACES_FOR_TABS = "spaces-for-tabs"
_HEAD_BYTES = 65_536
_LITTER = frozenset(("desktop.ini", "thumbs.db", "ehthumbs.db", "__macosx", "icon\r", "$recycle.bin", "@eadir"))


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def plain_name(path: Path) -> Path:
    """Without .gz."""
    return path.with_suffix("") if is_gzipped(path) else path


def suffix_of(path: Path) -> str:
    return plain_name(path).suffix.lower()


def stem_of(path: Path) -> str:
    return plain_name(path).stem


def read_stored(path: Path, limit: int = -1) -> bytes:
    """Unpacked, and in the file's own encoding."""
    real = path if is_archive(path) else on_disk(path)
    if is_project_file(real):
        raise InputError("wrong-kind", "this is a Goldsmith project, which holds no annotations; open it alone", path)
    try:
        with gzip.open(real) if is_gzipped(path) else real.open("rb") as file:
            if limit < 0 and real.stat().st_size > limits.FILE_BYTES:
                raise limits.too_large("it holds", limits.FILE_BYTES, path, "split it")
            # Seeking unpacks without keeping anything.
            if limit < 0 and is_gzipped(path) and file.seek(limits.PACKED_FILE_BYTES + 1) > limits.PACKED_FILE_BYTES:
                raise limits.too_large("it unpacks to", limits.PACKED_FILE_BYTES, path, "unpack it yourself")
            if is_gzipped(path):
                file.seek(0)
            return file.read(limit)
    except FileNotFoundError:
        raise InputError("missing-file", "there is no such file or folder", path) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError("bad-archive", f"its name ends in .gz, but it cannot be unpacked: {error}", path) from None
    except OSError as error:
        raise InputError("unreadable", f"cannot be read: {error.strerror}", path) from None


def read_bytes(path: Path, encodings: Encodings = ALL_UTF8) -> bytes:
    """As UTF-8."""
    stored = read_stored(path)
    if b"\0" in stored[:4] and encodings.of(path) == UTF8:
        raise undecodable(path, UTF8, "it has zero bytes, as UTF-16 does", 1)
    return encodings.to_utf8(stored, path)


def head_of(path: Path, size: int = _HEAD_BYTES) -> str:
    """Enough to tell a format by: in any encoding, the ASCII characters are right."""
    return read_stored(path, size).decode("utf-8-sig", "replace").replace("\0", "").lstrip("\ufffd")


def is_passed_over(path: Path) -> bool:
    """Whether a file or folder is no part of the data around it: hidden, left by a file manager, or a project."""
    return path.name.startswith((".", "~$")) or path.name.lower() in _LITTER or is_project_file(path)


def list_files(folder: Path) -> list[Path]:
    """Visible files in natural order."""
    try:
        files = [path for path in folder.iterdir() if path.is_file() and not is_passed_over(path)]
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None
    return sorted(files, key=lambda path: natural_order(stem_of(path)))


def read_text(path: Path, encodings: Encodings = ALL_UTF8) -> str:
    """Exactly as stored: offsets count a BOM and both characters of CRLF."""
    return decode(read_bytes(path, encodings), path)


def read_text_file(path: Path, encodings: Encodings) -> tuple[str, tuple[Path, str]]:
    """The text, and its entry for `Corpus.text_files`."""
    data = read_bytes(path, encodings)
    return decode(data, path), (path, digest(data))


def read_lines(path: Path, encodings: Encodings = ALL_UTF8) -> list[str]:
    return split_lines(read_bytes(path, encodings), path)[0]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content(line: str) -> str:
    return line.rstrip("\r\n")


def ending(line: str) -> str:
    return line[len(content(line)) :]


def spaces_for_tabs(title: str, path: Path, line: int) -> InputError:
    message = f"the line has spaces where {title} needs tabs"
    return InputError.of(Problem(SPACES_FOR_TABS, message, path, line, repair=SPACES_FOR_TABS))


class Layout(Struct, frozen=True):
    """The habits of a text file, which new lines follow."""

    bom: str = ""
    newline: str = "\n"
    final_newline: bool = True
    head: str = ""
    """Lines that always come first, such as a header."""

    def join(self, lines: Iterable[str]) -> bytes:
        text = self.head + "".join(line if ending(line) else line + self.newline for line in lines)
        if not self.final_newline:
            text = text.removesuffix("\n").removesuffix("\r")
        return (self.bom + text).encode("utf-8")


def split_lines(data: bytes, path: Path) -> tuple[list[str], Layout]:
    """Lines with their ends. Unlike str.splitlines, this does not break at U+2028 or a form feed."""
    if len(data) > limits.LINES and max(data.count(b"\n"), data.count(b"\r")) > limits.LINES:
        raise InputError("too-large", f"it has more than the limit of {limits.LINES:,} lines; split it", path)
    text = decode(data, path)
    lines = io.StringIO(text.removeprefix(BOM), newline="").readlines()
    bom = BOM if text.startswith(BOM) else ""
    if not lines:
        return lines, Layout(bom)
    return lines, Layout(bom, ending(lines[0]) or "\n", bool(ending(lines[-1])))
