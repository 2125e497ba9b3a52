"""Several annotators' files, opened as peers, and the gold that they agree on."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ..editing.edit import make_edit
from ..formats import format_named
from ..model import InputError
from ..review.adjudication import agreed
from ..review.subject import Subject
from .opening import Request


def peers_request(files: Sequence[Path], given: Request | None = None) -> Request:
    """The first stands in for the gold, and is one of the peers too."""
    given = given or Request(files[0])
    return replace(given, gold=files[0], systems=tuple(files), options=replace(given.options, peers=True))


def agreed_files(subject: Subject, target: Path) -> dict[Path, bytes]:
    """In the gold's format, and with all else that its files hold."""
    own = format_named(subject.gold.format)
    if not own.abilities.edits:
        raise InputError("read-only", f"{own.title} is only read; convert the files first", subject.gold.path)
    return own.write(make_edit(subject.gold, "", agreed(subject)).applied_to(subject.gold), target)
