"""Reading UTF-8 files as lines that join up to the same bytes."""

import hashlib
import io
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from ..model import InputError

BOM = "\ufeff"


def read_bytes(path: Path, limit: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except FileNotFoundError:
        raise InputError("missing-file", "there is no such file or folder", path) from None
    except OSError as error:
        raise InputError("unreadable", f"cannot be read: {error.strerror}", path) from None


def list_files(folder: Path) -> list[Path]:
    """Visible files in natural order."""
    try:
        files = [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    except OSError as error:
        raise InputError("unreadable", f"cannot be listed: {error.strerror}", folder) from None
    return sorted(files, key=lambda path: natural_order(path.stem))


def decode(data: bytes, path: Path) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        message = f"the text is not UTF-8 (byte 0x{data[error.start]:02x}); save the file as UTF-8"
        raise InputError("not-utf8", message, path, data.count(b"\n", 0, error.start) + 1) from None


def read_text(path: Path) -> str:
    """Exactly as stored: offsets count a BOM and both characters of CRLF."""
    return decode(read_bytes(path), path)


def read_text_file(path: Path) -> tuple[str, tuple[Path, str]]:
    """The text, and its entry for `Corpus.text_files`."""
    data = read_bytes(path)
    return decode(data, path), (path, digest(data))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def natural_order(name: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]{1,18})", name))]


def content(line: str) -> str:
    return line.rstrip("\r\n")


def ending(line: str) -> str:
    return line[len(content(line)) :]


class Layout(Struct, frozen=True):
    """The habits of a text file, which new lines follow."""

    bom: str = ""
    newline: str = "\n"
    final_newline: bool = True

    def join(self, lines: Iterable[str]) -> bytes:
        text = "".join(line if ending(line) else line + self.newline for line in lines)
        if not self.final_newline:
            text = text.removesuffix("\n").removesuffix("\r")
        return (self.bom + text).encode("utf-8")


def split_lines(data: bytes, path: Path) -> tuple[list[str], Layout]:
    """Lines with their ends. Unlike str.splitlines, this does not break at U+2028 or a form feed."""
    text = decode(data, path)
    lines = io.StringIO(text.removeprefix(BOM), newline="").readlines()
    bom = BOM if text.startswith(BOM) else ""
    if not lines:
        return lines, Layout(bom)
    return lines, Layout(bom, ending(lines[0]) or "\n", bool(ending(lines[-1])))
