"""From two editions of a gold to a patch."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...formats import format_named
from ...model import FACTS, Corpus, Document, InputError, Link, Mention, Statement
from ...model.arguments import Arguments, arguments_of, sharing_a_trigger
from ...model.rdf_terms import IDENT, objects
from ...model.spans import extent, overlap
from ...text.wording import plural, quote
from ..edit import Change, DocumentEdit, references
from ..places import Places
from . import Correction, Event, Patch
from .draft import Draft, slots
from .fingerprints import fingerprint, spot_of
from .pairing import item_changes, statement_changes
from .texts import text_corrections

_Placed = tuple[int, Change[Any]]
"""With the index of its document."""


class _Editions(Struct):
    """What a correction needs to know of its document. The keys are those of the old edition."""

    old: Draft
    new_arguments: dict[int, Arguments]
    sharing_a_trigger: set[int]


def diff(old: Corpus, new: Corpus, author: str = "", reason: str = "") -> Patch:
    own = format_named(old.format)
    old, new = own.as_saved(old), own.as_saved(new) if new.format == old.format else new
    if new.format != old.format:
        message = f"it is {format_named(new.format).title}, and {old.path.name} is {own.title}; convert one first"
        raise InputError("other-format", message, new.path)
    used = {m.layer or new.layers[0].name for each in new.documents for m in each.flattened().mentions}
    if (old.layers[1:] or new.layers[1:]) and (lacking := sorted(used - {each.name for each in old.layers})):
        message = f"it has the layer {quote(lacking[0])}, which {old.path.name} lacks; a patch cannot add a layer"
        raise InputError("other-layers", message, new.path)
    if bool(old.layers[1:]) != bool(new.layers[1:]):
        name = new.layers[0].name * bool(old.layers[1:])
        documents = (
            replace(d, mentions=tuple(replace(m, layer=name) for m in d.mentions), shown=()) for d in new.documents
        )
        new = replace(new, documents=tuple(documents), layers=old.layers)
    first, new = old.showing(old.layers), new.showing(new.layers)
    of_texts, old = text_corrections(first, new, author, reason)
    pairs = dict(_document_pairs(old, new)) | {FACTS: (old.facts, new.facts)}
    changes: list[_Placed] = []
    editions: dict[int, _Editions] = {}
    scopes = []
    for index, (before, after) in pairs.items():
        if before is not after:
            items = tuple(item_changes(before, after, own.capabilities.nests))
            if found := [*items, *statement_changes(before, after)]:
                changes += ((index, each) for each in found)
                revised = DocumentEdit("", index, items).applied_to(before)
                shared = sharing_a_trigger(before) | sharing_a_trigger(revised)
                editions[index] = _Editions(Draft(before, own.capabilities.statements), arguments_of(revised), shared)
            if before.scope != after.scope:
                scopes.append(
                    Correction(
                        author, reason, parts=(DocumentEdit(before.id, index, scopes=(before.scope, after.scope)),)
                    )
                )
    corrections = [
        *scopes,
        *(
            _correction(group, editions, author, reason)
            for group in _groups(changes, editions, own.capabilities.statements)
        ),
    ]
    if of_texts:
        places = Places(old)
        anchored = (
            replace(c, parts=tuple(places.anchored(part, quotes=False) for part in c.parts)) for c in corrections
        )
        return Patch(fingerprint(first, new, ()), (*of_texts, *anchored))
    changed = (part.document for each in corrections for part in each.parts)
    return Patch(fingerprint(old, new, changed), tuple(corrections))


def _document_pairs(old: Corpus, new: Corpus) -> Iterator[tuple[int, tuple[Document, Document]]]:
    own = format_named(old.format)
    others: dict[str, list[Document]] = defaultdict(list)
    for document in new.documents:
        others[document.id].append(document)
    pairs = [(each, others[each.id].pop(0) if others[each.id] else None) for each in old.documents]
    added = [document for documents in others.values() for document in documents]
    lone = [(new, before) for before, after in pairs if after is None] + [(old, each) for each in added]
    if lacking := [(corpus, each) for corpus, each in lone if not own.stand_in(corpus, each.id)]:
        message = (
            f"it lacks {quote(lacking[0][1].id)}, which the other has; a patch cannot add or remove one in this format"
        )
        raise InputError("other-documents", message, lacking[0][0].path)
    if edited := [
        before.id
        for before, after in pairs
        if after and None not in (before.text, after.text) and before.text != after.text
    ]:
        message = f"the text differs in {plural(len(edited), 'document')}, first {quote(edited[0])}"
        raise InputError("text-differs", f"{message}; {own.title} holds no text that a patch could change", new.path)
    whole = [(before, after or Document(before.id)) for before, after in pairs] + [
        (Document(each.id), each) for each in added
    ]
    return enumerate(whole)


def _items(change: Change[Any]) -> list[Any]:
    return list(filter(None, (change.before, change.after)))


def _own_name(index: int, change: Change[Any]) -> Hashable:
    item = _items(change)[0]
    return item.subject if index == FACTS else (index, item.key)


def _needs(index: int, change: Change[Any]) -> Iterator[Hashable]:
    """What it refers to. If that changes too, the two are one correction."""
    items = [item for item in _items(change) if not isinstance(item, Statement)]
    yield from ((index, key) for item in items for key in references(item))
    # An entity's facts go with the mention that brings it in or gives it up.
    nodes = (item.node if isinstance(item, Mention) else None for item in (change.before, change.after))
    old, new = (set(objects(node.properties, IDENT) if node else ()) for node in nodes)
    yield from old ^ new


def _spots(change: Change[Any], editions: _Editions, kind: str) -> Iterator[Hashable]:
    """Changes on one spot are one correction, and so are all that bear on the events of one trigger."""
    for item in _items(change):
        yield spot_of(item, kind)
        if isinstance(item, Link):
            yield from slots(item)
            shared = (key for key in item.members if key in editions.sharing_a_trigger and key in editions.old.items)
            yield from (spot_of(editions.old.items[key], kind) for key in shared)


def _groups(changes: Sequence[_Placed], editions: dict[int, _Editions], kind: str) -> list[list[_Placed]]:
    leaders = list(range(len(changes)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    def join(first: int, second: int) -> None:
        low, high = sorted((leader(first), leader(second)))
        leaders[high] = low

    owners: dict[Hashable, int] = {}
    for number, (index, change) in enumerate(changes):
        for name in (_own_name(index, change), *((index, spot) for spot in _spots(change, editions[index], kind))):
            join(number, owners.setdefault(name, number))
    touched: dict[int, list[tuple[int, Mention]]] = defaultdict(list)
    for number, (index, change) in enumerate(changes):
        for name in _needs(index, change):
            join(number, owners.get(name, number))
        touched[index] += ((number, item) for item in _items(change) if isinstance(item, Mention))
    for mentions in touched.values():  # Such as the two halves of a split.
        for (first, one), (second, other) in _neighbours(mentions):
            if overlap(one.span, other.span):
                join(first, second)
    groups: dict[int, list[_Placed]] = defaultdict(list)
    for number, change in enumerate(changes):
        groups[leader(number)].append(change)
    return list(groups.values())


def _neighbours(mentions: list[tuple[int, Mention]]) -> Iterator[tuple[tuple[int, Mention], tuple[int, Mention]]]:
    reaching: list[tuple[int, Mention]] = []
    for entry in sorted(mentions, key=lambda each: extent(each[1].span)):
        reaching = [each for each in reaching if extent(each[1].span)[1] >= extent(entry[1].span)[0]]
        yield from ((each, entry) for each in reaching)
        reaching.append(entry)


def _correction(group: Iterable[_Placed], editions: dict[int, _Editions], author: str, reason: str) -> Correction:
    by_document: dict[int, list[Change[Any]]] = defaultdict(list)
    for index, change in group:
        by_document[index].append(replace(change, before=_bare(change.before), after=_bare(change.after)))
    parts, events, beside, rivals, twins = [], [], 0, 0, [0, 0]
    for index, changes in by_document.items():
        own, items = editions[index], [item for change in changes for item in _items(change)]
        if isinstance(items[0], Statement):
            part = DocumentEdit(own.old.original.id, index, statements=tuple(changes))
        else:
            referred = {key for item in items for key in references(item)} - {item.key for item in items}
            context = tuple(_bare(own.old.items[key]) for key in sorted(referred) if key in own.old.items)
            part = DocumentEdit(own.old.original.id, index, tuple(changes), context)
        keys = dict.fromkeys(m.key for m in (*items, *part.context) if isinstance(m, Mention) and m.is_event)
        found = [
            Event(key, own.old.arguments.get(key, ()), own.new_arguments.get(key, ()), key in own.sharing_a_trigger)
            for key in keys
        ]
        for side, (its, arguments) in enumerate(
            (
                (part, {each.key: each.before for each in found}),
                (part.reversed(), {each.key: each.after for each in found}),
            )
        ):
            twins[side] += own.old.twins(its, arguments)
        parts.append(part)
        events += (each for each in found if each != Event(each.key))
        beside, rivals = beside + len(own.old.beside(changes)), rivals + len(own.old.rivals(changes))
    return Correction(author, reason, beside, tuple(parts), rivals, (twins[0], twins[1]), tuple(events))


def _bare(item: Any) -> Any:
    """Without what is derived anew on each reading."""
    return replace(item, meaning=None) if isinstance(item, Mention) else item
