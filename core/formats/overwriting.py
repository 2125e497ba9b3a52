"""Keeping a report, log, table or picture from replacing the user's annotations."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..io.archives import is_archive
from ..io.held_files import is_project_file
from ..io.text_files import head_of, stem_of, suffix_of
from ..io.writing import ANNOTATION_SUFFIXES
from ..model import InputError
from . import recognise
from .recognition import is_comparison

_BRAT_SETTINGS = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")
# Pages, drawings, patches and the TAC scorer's reports can quote annotations, and so pass for them.
_OUTPUT_START = re.compile(
    r'\s*(<!DOCTYPE html|(<\?xml[^>]*>\s*)?<svg|PNG\r\n|%PDF|\{\s*"kind": "goldsmith-patch"|={7}|METRIC \w+:)'
)


def refuse_to_replace(outputs: Iterable[Path], inputs: Iterable[Path] = (), advice: str = "name another file") -> None:
    """Raises if an output would replace an input, a project, or annotations or their text. An earlier report may go."""
    existing = [path for path in outputs if path.is_file()]
    read = {_identity(path) for path in inputs if path.is_file()} if existing else set()
    for path in existing:
        if kind := "an input file" if _identity(path) in read else _protected_kind(path):
            raise InputError("exists", f"this is {kind}; {advice}", path)


def _identity(path: Path) -> object:
    """The same through links, and in any case on a disk that ignores it. Some network disks have no inodes."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _protected_kind(path: Path) -> str:
    names = (path, path.resolve())
    if any(map(is_project_file, names)):
        return "a Goldsmith project"
    try:
        head = head_of(path)
    except InputError:
        return "a file that cannot be read, and may hold annotations"
    if head.startswith("SQLite format 3"):
        return "a database, such as a Goldsmith project"
    if any(suffix_of(name) == ".txt" and name.with_name(f"{stem_of(name)}.ann").is_file() for name in names):
        return "the text of an annotation file"
    if _OUTPUT_START.match(head) or is_comparison(head):
        return ""
    if any(suffix_of(name) in ANNOTATION_SUFFIXES or name.name in _BRAT_SETTINGS for name in names):
        return "an annotation file"
    if is_archive(path):
        return "an archive, which may hold annotations"
    try:
        recognise(path)
    except InputError:
        return ""
    return "an annotation file"
