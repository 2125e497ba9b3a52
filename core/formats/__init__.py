"""The table of formats, and recognising a file's format from its content."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

from ..model import Corpus, InputError
from ..model.problems import quoted
from .base import Abilities, Format, NotStorableError, Progress, Reading, no_progress
from .text_files import list_files, read_bytes

__all__ = [
    "FORMAT_NAMES",
    "Abilities",
    "Format",
    "NotStorableError",
    "Progress",
    "Reading",
    "format_for_target",
    "format_named",
    "no_progress",
    "read",
    "recognise",
]

_HEAD_BYTES = 65_536

# Name (also the module's), and a test of the file's first characters. The first that fits wins.
_TABLE: dict[str, Callable[[str], object]] = {
    "elevant": re.compile(r"\A\s*\{").search,
    "tbf": re.compile(r"(\A|[\r\n])\s*#BeginOfDocument").search,
    "brat": re.compile(r"(\A|[\r\n])T[0-9]+\S*\t\S+ [0-9]+ [0-9]+").search,
    "ldc": re.compile(r"\A\s*<(?s:.*)<(deft_ere|event_mention)\b|\A\s*<deft_ere\b").search,
}
FORMAT_NAMES = ("elevant", "tbf", "brat")
"""Those that can be written."""


@cache
def format_named(name: str) -> Format:
    return import_module(f".{name}", __name__).FORMAT


def format_for_target(path: Path) -> Format | None:
    """The format that the name of a new file or folder suggests."""
    suffix = "" if path.is_dir() else path.suffix.lower().replace(".ann", "")
    return next((candidate for candidate in map(format_named, FORMAT_NAMES) if candidate.suffix == suffix), None)


def recognise(path: Path) -> Format:
    if path.is_dir():
        files = list_files(path)
        if any(file.suffix.lower() == ".ann" for file in files):
            return format_named("brat")
        xml = next((file for file in files if file.suffix.lower() == ".xml"), None)
        if xml and _TABLE["ldc"](read_bytes(xml, _HEAD_BYTES).decode("utf-8-sig", errors="replace")):
            return format_named("ldc")
        inner = sorted({file.parent.name for file in path.glob("*/*.ann")})
        advice = f"name a folder in it, such as {' or '.join(inner[:3])}" if inner else "name the gold file itself"
        raise InputError("unknown-format", f"this folder holds no brat .ann files; {advice}", path)
    if path.is_fifo():
        raise InputError("unreadable", "this is a pipe, which can be read only once; name a file", path)
    data = read_bytes(path, _HEAD_BYTES)
    head = data.decode("utf-8-sig", errors="replace")
    for name, fits in _TABLE.items():
        if fits(head):
            return format_named(name)
    if path.suffix.lower() == ".ann":
        return format_named("brat")
    if not head.strip():
        raise InputError("empty-file", "the file is empty", path, 1)
    if b"\0" in data:
        message = "this is not UTF-8 text: it is a binary, compressed or UTF-16 file; save it as plain UTF-8"
        raise InputError("not-utf8", message, path, 1)
    line = head[: len(head) - len(head.lstrip())].count("\n") + 1
    start = quoted(head.lstrip().splitlines()[0], 40)
    message = (
        f"not a format that Goldsmith reads: it starts with {start}, where ELEVANT JSONL has “{{”, "
        "TBF has “#BeginOfDocument” and brat has “T1”"
    )
    raise InputError("unknown-format", message, path, line)


def read(path: Path, reading: Reading | None = None) -> Corpus:
    return recognise(path).read(path, reading or Reading())
