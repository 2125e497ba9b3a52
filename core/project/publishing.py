"""The history of a project as a patch: its net changes, each with the authors and reasons of the edits behind it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..editing import EditError
from ..editing.edit import DocumentEdit
from ..editing.log import Entry
from ..editing.patches import Patch
from ..editing.patches.applying import with_derived
from ..editing.patches.diffing import diff
from ..editing.patches.file import read_patch
from ..editing.patches.fingerprints import place_of, why_not_for
from ..editing.replay import replay
from ..model import Corpus, InputError, Link, Mention


class Publication(Struct, frozen=True):
    patch: Patch
    before: Corpus
    left_out: int
    """How many of the oldest edits can no longer be taken back, because the files were changed elsewhere."""


def publication(gold: Corpus, entries: Sequence[Entry]) -> Publication:
    """Of the last entries of the gold's log, oldest first. It reads only values, so it may run on another thread."""
    before, undone = gold, 0
    for entry in reversed(entries):
        try:
            edit = replay(entry.edit.reversed(), before) if entry.is_stored else entry.edit.reversed()
        except EditError:
            break
        before, undone = edit.applied_to(before), undone + 1
    before, kept = with_derived(gold, before), entries[len(entries) - undone :]
    behind: dict[Hashable, list[int]] = defaultdict(list)
    for number, entry in enumerate(kept):
        for mark in (mark for part in entry.edit.parts for mark in _marks(part)):
            behind[mark].append(number)
    patch, changes = diff(before, gold), []
    for change in patch.changes:
        numbers = sorted({number for part in change.parts for mark in _marks(part) for number in behind[mark]})
        authors = dict.fromkeys(kept[number].author for number in numbers)
        reasons = dict.fromkeys(kept[number].edit.reason or f"{kept[number].edit.name}." for number in numbers)
        changes.append(replace(change, author=", ".join(filter(None, authors)), reason=" ".join(reasons)))
    return Publication(replace(patch, changes=tuple(changes)), before, len(entries) - undone)


def _marks(part: DocumentEdit) -> Iterator[Hashable]:
    """Where it changes something, in terms that do not depend on keys."""
    places = {mention.key: place_of(mention) for mention in part.mentions()}
    for item in part.items():
        if isinstance(item, Link):
            yield from ((part.document, item.type, places.get(key)) for key in item.members)
        elif isinstance(item, Mention):
            yield part.document, place_of(item)
        else:  # A quad of a new page gets that page's document only on saving.
            yield item.triple
    if part.scopes:
        yield part.document


def patch_for(gold: Corpus, path: Path) -> Patch:
    patch = read_patch(path)
    if why := why_not_for(patch, gold):
        message = f"this patch is for another gold, “{patch.gold.name}”, and none of it is applied: {why}"
        raise InputError("other-gold", message, path)
    return patch
