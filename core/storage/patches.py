"""The history of a project as a patch: its net changes, each with the authors and reasons of the edits behind it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..editing import EditError
from ..editing.edit import DocumentEdit
from ..editing.log import HistoryEntry
from ..editing.patches import Patch
from ..editing.patches.applying import with_derived
from ..editing.patches.diffing import diff
from ..editing.patches.file import read_patch
from ..editing.patches.fingerprints import OtherGoldError, fitted, place_of
from ..editing.patches.privacy import with_words
from ..editing.replay import replay
from ..formats import format_named
from ..loading.repairs import repairs_made
from ..model import Corpus, InputError, Link, Mention
from ..model.corpus import LAYER
from ..options import Options
from ..tasks import declared_options, stored_options


class Publication(Struct, frozen=True):
    patch: Patch
    before: Corpus
    left_out: int
    """How many of the oldest edits can no longer be taken back, because the files were changed elsewhere."""


def publication(gold: Corpus, entries: Sequence[HistoryEntry]) -> Publication:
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


def with_options(patch: Patch, gold: Corpus, options: Options) -> Patch:
    """Says how the gold was read and scored. A file is only named, as its place is private."""
    held: dict[str, Any] = {
        name: value.name if isinstance(value, Path) else value
        for name, value in options.given.items()
        if isinstance(value, Path | str | int | float) and name not in ("peers", "encoding")
    }
    if LAYER in gold.about:
        held["column"] = int(gold.about[LAYER])
    if repairs := repairs_made(gold.problems):
        held["repairs"] = repairs
    return replace(patch, gold=replace(patch.gold, options=held))


def options_of_patch(path: Path, given: Options) -> Options:
    """The user's options, and for the rest those that the patch records. A file has to be named again."""
    held = dict(read_patch(path).gold.options or {})
    codes = held.pop("repairs", [])
    repairs = tuple((None, code) for code in codes) if isinstance(codes, list) else ()
    files = {name for name, option in declared_options().items() if option.kind is Path} if held else ()
    recorded = stored_options({name: value for name, value in held.items() if name not in files}, path)
    return recorded.changed(**given.given).changed(repairs=(*given.repairs, *repairs) or None)


def patch_for(gold: Corpus, path: Path, options: Options | None = None) -> Patch:
    """In terms of this gold. `options` are those that the gold was read with."""
    patch = read_patch(path)
    if options and patch.gold.format == gold.format and (why := _read_otherwise(patch, gold, options)):
        raise InputError("other-options", f"none of this patch is applied, as its gold was read with {why}", path)
    try:
        return fitted(with_words(patch, gold), gold)
    except OtherGoldError as why:
        message = f"this patch is for another gold, “{patch.gold.name}”, and none of it is applied: {why}"
        raise InputError("other-gold", message, path) from None


def _read_otherwise(patch: Patch, gold: Corpus, options: Options) -> str:
    """Names an option that gives the same file other labels."""
    if (column := (patch.gold.options or {}).get("column")) and str(column) != gold.about.get(LAYER, str(column)):
        return f"column {column}, and this one from column {gold.about[LAYER]}"
    recorded, declared = patch.gold.options, format_named(gold.format).declared_options
    for option in (each for each in declared if each.changes_labels and recorded is not None):
        theirs, ours = (recorded or {}).get(option.name, option.default), options[option]
        if option.kind is Path and theirs and not ours:
            return f"“{option.title}: {theirs}”, and this one with none"
        if option.kind is not Path and theirs != ours:
            was, now = (next((t for key, t in option.choices.items() if key == each), each) for each in (theirs, ours))
            return f"“{option.title}: {was}”, and this one with “{now}”"
    return ""
