"""The gold that several annotators agree on, as files."""

from pathlib import Path

from ..editing.edit import make_edit
from ..formats import format_named
from ..model import InputError
from ..review.adjudication import agreed
from ..review.subject import Subject


def agreed_files(subject: Subject, target: Path) -> dict[Path, bytes]:
    """In the gold's format, and with all else that its files hold."""
    own = format_named(subject.gold.format)
    if not own.abilities.edits:
        raise InputError("read-only", f"{own.title} is only read; convert the files first", subject.gold.path)
    return own.write(make_edit(subject.gold, "", agreed(subject)).applied_to(subject.gold), target)
