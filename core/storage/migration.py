"""From format 1 to format 2, of project files and patches.

Format 1 knew one layer of a file, which was not always today's main one, and read HIPE TSV as plain CoNLL.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ..editing.edit import Change, DocumentEdit, EditError
from ..editing.places import Places
from ..formats import format_named
from ..model import Corpus, Document, InputError, Mention
from ..options import Options
from ..reviewing.decisions import ReviewDecision
from ..reviewing.inputs import mention_key, widened
from .project_file import FORMAT_VERSION, ProjectFile
from .stored_values import decoded

_LONGEST_PROPOSAL = 12
"""In tokens. A verdict on a proposal names its place by a hash, so the place is searched for."""


def upgrade(file: ProjectFile, gold: Corpus, options: Options) -> None:
    """`options` are today's. The column is taken from those that the file was last used with."""
    if file.version == FORMAT_VERSION:
        return
    stored = file.setting("options", {})
    column = stored.get("column") if isinstance(stored, dict) else None
    if (found := first_reading(gold, options, column)) is None:
        file.upgrade({}, {})
        return
    earlier, layer = found
    places = None if earlier is gold else Places(earlier)

    def part_now(part: DocumentEdit) -> DocumentEdit:
        with suppress(EditError):
            part = places.anchored(places.find(part)[0]) if places and not part.anchor else part
        return in_layer(part, layer * bool(gold.layers[1:]))

    edits = {n: replace(each.edit, parts=tuple(map(part_now, each.edit.parts))) for n, each in file.events().items()}
    file.upgrade(edits, dict(_placed_verdicts(file, earlier, layer, places)) if places else {})


def first_reading(gold: Corpus, options: Options, column: object) -> tuple[Corpus, str] | None:
    own, chosen = format_named(gold.format), None if column is None else str(column)
    try:
        return own.first_reading(gold, options.changed(column=chosen, layer=None))
    except InputError:  # The file has been changed since.
        return None


def in_layer(part: DocumentEdit, layer: str, old: str = "") -> DocumentEdit:
    """With the mentions of the old layer in another."""

    def moved(item: Any) -> Any:
        return replace(item, layer=layer) if isinstance(item, Mention) and item.layer == old else item

    changes = tuple(Change(moved(each.before), moved(each.after), each.position) for each in part.changes)
    return replace(part, changes=changes, context=tuple(map(moved, part.context)))


def _placed_verdicts(
    file: ProjectFile, earlier: Corpus, layer: str, places: Places
) -> Iterator[tuple[str, ReviewDecision]]:
    """With the words of their places, by which they are found in today's documents."""
    decisions: dict[str, ReviewDecision] = {}
    for name, text in file.verdicts().items():
        with suppress(ValueError):
            decisions[name] = decoded(text, ReviewDecision)
    wanted = {widened(key) for each in decisions.values() if each.place is None for key in each.keys}
    edited = defaultdict[str, list[Mention]](list)  # The file may lack what an edit has made.
    for part in (part for each in file.events().values() for part in each.edit.parts):
        items = (item for change in part.changes for item in (change.before, change.after))
        edited[part.document] += (item for item in items if isinstance(item, Mention))
    found = {
        key: (index, mention)
        for index, document in enumerate(earlier.documents if wanted else ())
        for mention, is_gold in (*((each, True) for each in edited[document.id]), *_possible_places(document, layer))
        if (key := mention_key(document.id, mention, is_gold)) in wanted
    }
    for name, decision in decisions.items():
        if decision.place is None and (own := [found[key] for key in map(widened, decision.keys) if key in found]):
            document = earlier.documents[index := own[0][0]]
            held = (mention for home, mention in own if home == index)
            context = tuple(replace(m, key=key, text=document.text_of(m), layer="") for key, m in enumerate(held))
            yield name, replace(decision, place=places.anchored(DocumentEdit(document.id, index, context=context)))


def _possible_places(document: Document, layer: str) -> Iterator[tuple[Mention, bool]]:
    yield from ((each, True) for each in document.flattened().mentions if each.layer in ("", layer))
    tokens = document.tokens.tokens if document.tokens else ()
    for place, first in enumerate(tokens):
        yield from (
            (Mention(0, ((first.start, last.end),)), False) for last in tokens[place : place + _LONGEST_PROPOSAL]
        )
