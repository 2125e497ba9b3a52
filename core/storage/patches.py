"""The history of a project as a patch: its net changes, each with the authors and reasons of the edits behind it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..editing import EditError
from ..editing.edit import DocumentEdit, layer_of
from ..editing.log import HistoryEntry
from ..editing.patches import Correction, Patch
from ..editing.patches.applying import placed, with_derived
from ..editing.patches.diffing import diff
from ..editing.patches.file import read_patch
from ..editing.patches.fingerprints import OtherGoldError, fitted, place_of
from ..editing.patches.privacy import with_words
from ..editing.places import Places
from ..editing.replay import replay
from ..formats import format_named
from ..loading.repairs import repairs_made
from ..model import Corpus, InputError, Link, Mention
from ..model.corpus import COLUMNS_READ
from ..options import Options
from ..tasks import declared_options, stored_options
from .migration import first_reading, in_layer


class Publication(Struct, frozen=True):
    patch: Patch
    before: Corpus
    left_out: int
    """How many of the oldest edits can no longer be taken back, because the files were changed elsewhere."""


def publication(gold: Corpus, entries: Sequence[HistoryEntry]) -> Publication:
    """Of the last entries of the gold's log, oldest first. It reads only values, so it may run on another thread."""
    before, undone, places = gold, 0, Places(gold)
    for entry in reversed(entries):
        try:
            edit = replay(entry.edit.reversed(), before, places) if entry.is_stored else entry.edit.reversed()
        except EditError:
            break
        before, undone = edit.applied_to(before), undone + 1
        places = places.after(before) if edit.changes_text else places
    before, kept = with_derived(gold, before), entries[len(entries) - undone :]
    behind: dict[Hashable, list[int]] = defaultdict(list)
    for number, entry in enumerate(kept):
        for mark in (mark for part in entry.edit.parts for marks in (_marks, _loose_marks) for mark in marks(part)):
            behind[mark].append(number)
    patch, changes = diff(before, gold), []
    for change in patch.changes:
        found = (
            {n for part in change.parts for mark in marks(part) for n in behind[mark]}
            for marks in (_marks, _loose_marks)
        )
        numbers = sorted(next(filter(None, found), ()))
        authors = dict.fromkeys(kept[number].author for number in numbers)
        reasons = dict.fromkeys(kept[number].edit.reason or f"{kept[number].edit.name}." for number in numbers)
        changes.append(replace(change, author=", ".join(filter(None, authors)), reason=" ".join(reasons)))
    return Publication(replace(patch, changes=tuple(changes)), before, len(entries) - undone)


def _marks(part: DocumentEdit) -> Iterator[Hashable]:
    """Where it changes something, in terms that do not depend on keys."""
    if part.changes_text:
        yield from (part.anchor_after.text,) if part.anchor_after else ()
        yield from (("before", part.anchor.text),) if part.anchor else ()
        return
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


def _loose_marks(part: DocumentEdit) -> Iterator[Hashable]:
    """For where a later change to the text has moved the places."""
    yield from (
        (each.text, each.type, each.layer)
        for each in part.items()
        if isinstance(each, Mention) and not part.changes_text
    )


def with_options(patch: Patch, gold: Corpus, options: Options) -> Patch:
    """Says how the gold was read and scored. A file is only named, as its place is private."""
    held: dict[str, Any] = {
        name: value.name if isinstance(value, Path) else value
        for name, value in options.given.items()
        if isinstance(value, Path | str | int | float) and name not in ("peers", "encoding")
    }
    if COLUMNS_READ in gold.about:
        held["column"] = int(gold.about[COLUMNS_READ])
    patch = _without_layers(patch, gold, options, held)
    if repairs := repairs_made(gold.problems):
        held["repairs"] = repairs
    return replace(patch, gold=replace(patch.gold, options=held))


def _without_layers(patch: Patch, gold: Corpus, options: Options, held: dict[str, Any]) -> Patch:
    """A patch of one layer needs nothing new, if the first release can read that layer. `held` gets its column."""
    parts = [part for change in patch.changes for part in change.parts]
    names = {layer_of(item) for part in parts for item in (*part.items(), *part.context) if isinstance(item, Mention)}
    layer = next((each for each in gold.layers if {each.name} == names and not each.holds_links), None)
    if layer is None or any(part.changes_text for part in parts):
        return patch
    number = next((int(each) for each in layer.aliases if each.isdecimal()), None)
    found = first_reading(gold, options, number)
    if (found or (gold, gold.layers[0].name)) != (gold, layer.name):
        return patch
    held.update({"column": number} if found else {})
    return _with_parts(patch, lambda part: in_layer(part, "", layer.name))


def _with_parts(patch: Patch, change: Callable[[DocumentEdit], DocumentEdit]) -> Patch:
    return replace(patch, changes=tuple(replace(each, parts=tuple(map(change, each.parts))) for each in patch.changes))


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
        return _upgraded(patch, gold, options or Options()) or fitted(with_words(patch, gold), gold)
    except OtherGoldError as why:
        message = f"this patch is for another gold, “{patch.gold.name}”, and none of it is applied: {why}"
        raise InputError("other-gold", message, path) from None


def _upgraded(patch: Patch, gold: Corpus, options: Options) -> Patch | None:
    """A patch that names no layers is for the one that the first release read, in the documents that it read."""
    parts = [part for change in patch.changes for part in change.parts]
    if any(part.changes_text or any(map(layer_of, part.items())) for part in parts):
        return None
    column = (patch.gold.options or {}).get("column") or options.given.get("column")
    if (found := first_reading(gold, options, column)) is None or found[0].format != patch.gold.format:
        return None
    earlier, layer = found
    patch = _with_parts(
        fitted(with_words(patch, earlier), earlier), lambda part: in_layer(part, layer * bool(gold.layers[1:]))
    )
    old, new = Places(earlier), Places(gold)

    def moved(part: DocumentEdit) -> DocumentEdit:
        try:
            return new.find(old.anchored(placed(Correction(parts=(part,)), earlier)[0]))[0]
        except EditError as error:
            raise OtherGoldError(str(error)) from None

    return patch if earlier is gold else _with_parts(patch, moved)


def _read_otherwise(patch: Patch, gold: Corpus, options: Options) -> str:
    """Names an option that gives the same file other labels."""
    if (column := (patch.gold.options or {}).get("column")) and str(column) != gold.about.get(
        COLUMNS_READ, str(column)
    ):
        return f"column {column}, and this one from column {gold.about[COLUMNS_READ]}"
    recorded, declared = patch.gold.options, format_named(gold.format).declared_options
    for option in (each for each in declared if each.changes_labels and recorded is not None):
        theirs, ours = (recorded or {}).get(option.name, option.default), options[option]
        if option.kind is Path and theirs and not ours:
            return f"“{option.title}: {theirs}”, and this one with none"
        if option.kind is not Path and theirs != ours:
            was, now = (next((t for key, t in option.choices.items() if key == each), each) for each in (theirs, ours))
            return f"“{option.title}: {was}”, and this one with “{now}”"
    return ""
