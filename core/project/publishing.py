"""The history of a project as a patch: its net changes, each with the authors and reasons of the edits behind it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, fields, replace

from ..editing import EditError
from ..editing.edit import DocumentEdit
from ..editing.log import Entry
from ..editing.patches import Patch
from ..editing.patches.applying import with_derived
from ..editing.patches.diffing import diff
from ..editing.patches.file import read_patch
from ..editing.patches.fingerprints import OtherGoldError, fitted, place_of
from ..editing.patches.privacy import with_words
from ..editing.replay import replay
from ..formats import format_named
from ..model import Corpus, InputError, Link, Mention
from ..model.corpus import LAYER
from ..scoring.options import ChoiceOption, FileOption, Options
from .reading_options import READING_OPTIONS
from .repairs import repairs_made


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


def with_options(patch: Patch, gold: Corpus, options: Options) -> Patch:
    """Says how the gold was read and scored. A file is only named, as its place is private."""
    held: dict[str, Any] = {
        name: value.name if isinstance(value, Path) else value
        for name, value in asdict(options).items()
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
    repairs = held.pop("repairs", [])
    plain = {each.name: each.type for each in fields(Options) if each.type != Path | None}
    try:
        taken = {name: convert(value, plain[name]) for name, value in held.items() if name in plain}
        own = tuple((None, code) for code in convert(repairs, list[str]))
    except (ValidationError, TypeError) as error:
        raise InputError("bad-patch", f"its options are damaged: {error}", path) from None
    unset = {name: value for name, value in taken.items() if getattr(given, name) is None}
    return replace(given, **unset, repairs=(*(given.repairs or ()), *own) or None)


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
    heeded = set(format_named(gold.format).option_names) - {"split"}  # That only chooses documents.
    for option in (each for each in READING_OPTIONS if each.field in heeded and patch.gold.options is not None):
        theirs, ours = (patch.gold.options or {}).get(option.field), getattr(options, option.field)
        if isinstance(option, FileOption) and theirs and not ours:
            return f"“{option.title}: {theirs}”, and this one with none"
        if isinstance(option, ChoiceOption):
            words = [
                option.choices.get(each if isinstance(each, str | bool) else None, option.choices[None])
                for each in (theirs, ours)
            ]
            if words[0] != words[1]:
                return f"“{option.title}: {words[0]}”, and this one with “{words[1]}”"
    return ""
