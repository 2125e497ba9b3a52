"""Making a patch's corrections on a gold that may have been edited since. Nothing of those edits is overwritten."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain, groupby, repeat
from operator import attrgetter
from typing import Any
from xml.parsers import expat

from msgspec import Struct
from msgspec.structs import replace

from ...formats import format_named
from ...model import FACTS, Corpus, Document, Link, LinkKind, Mention, Statement
from ...model.items import MISSING_KEY
from ...model.spans import fits, overlap
from ...text.wording import quote
from ..documents import Steps
from ..edit import Change, DocumentEdit, Edit, EditError, references
from ..places import Places
from ..recording import make_edit
from ..replay import as_read_now, content_of, locate, replay, replayed
from . import Correction, Event
from .draft import Draft, Held, items_of
from .pairing import is_markup
from .privacy import HIDDEN, with_text


class State(StrEnum):
    FITS = "fits"
    PRESENT = "already there"
    CONFLICT = "conflict"


class Outcome(Struct, frozen=True):
    change: Correction
    state: State
    why: str = ""


def attempt(change: Correction, gold: Corpus) -> Outcome:
    return apply([change], gold)[1][0]


def apply(changes: Sequence[Correction], gold: Corpus) -> tuple[Corpus, list[Outcome]]:
    """With all that fit."""
    steps, outcomes = patch_steps(changes, gold)
    return steps.corpus, outcomes


def patch_steps(changes: Sequence[Correction], gold: Corpus) -> tuple[Steps, list[Outcome]]:
    steps, outcomes, places = Steps(gold), list[Outcome](), Places(gold)
    for changes_text, group in groupby(changes, attrgetter("changes_text")):
        if changes_text:
            for change in group:
                outcomes.append(_attempt_on_text(change, steps, places))
                places = places.after(steps.corpus)
            continue
        labels = list(group)
        try:
            edit, found = _Patching(steps.corpus, asks_format=False).run(labels)
        except EditError:  # The format cannot store the result. Asking it about each change costs more.
            edit, found = _Patching(steps.corpus, asks_format=True).run(labels)
        steps.take(*edit.parts)
        outcomes += found
    return steps, outcomes


def _attempt_on_text(change: Correction, steps: Steps, places: Places) -> Outcome:
    last = [part for part in change.parts if part.changes_text][-1].reversed()
    is_present = not last.adds_document and places.index_of(replace(last, changes=(), context=())) is not None
    if not (is_present and change.parts[0].adds_document):
        try:
            for part in change.parts:
                _check_text_part(part)
            steps.take(*replay(Edit("", change.parts), steps.corpus, places, fill=with_text).parts)
            return Outcome(change, State.FITS)
        except EditError as error:
            is_named = steps.corpus.has_ids and any(each.id == last.document for each in steps.corpus.documents)
            is_gone = last.adds_document and not is_named and places.index_of(change.parts[0]) is None
            if not (is_present or is_gone):
                return Outcome(change, State.CONFLICT, str(error))
    return Outcome(change, State.PRESENT, "The gold has this change already.")


def _check_text_part(part: DocumentEdit) -> None:
    """A patch is a file that anyone may have edited."""
    edges = [0, *(edge for each in part.splices for edge in (each.at, each.end))]
    is_bare = part.regrouping and (
        part.regrouping.documents or part.changes or part.splices or (part.regrouping.cut or 0) < 0
    )
    if edges != sorted(edges) or is_bare or part.index < FACTS or (part.index == FACTS and part.changes_text):
        raise EditError("The change to the text is damaged.")
    if any(HIDDEN in each.inserted for each in part.splices):
        raise EditError("A patch without the text cannot bring back the characters that it removed.")


class _Patching:
    def __init__(self, gold: Corpus, asks_format: bool) -> None:
        self._gold, self._format, self._asks_format = gold, format_named(gold.format), asks_format
        self._indices = {each.id: index for index, each in reversed(list(enumerate(gold.documents)))}
        layers = tuple(each.name for each in gold.layers if gold.layers[1:])
        self._places = cache(lambda: Places(gold))
        self._draft = cache(lambda index: Draft(gold.at(index).showing(layers), self._format.capabilities.statements))
        self._edited: dict[int, Draft] = {}

    def run(self, changes: Sequence[Correction]) -> tuple[Edit, list[Outcome]]:
        outcomes = list(map(self._attempt, changes))
        edit = make_edit(self._gold, "", {index: draft.document() for index, draft in self._edited.items()})
        return edit, outcomes

    def _attempt(self, change: Correction) -> Outcome:
        try:
            parts = self._parts_for(change)
        except EditError as error:
            if self._is_present(change):
                return Outcome(change, State.PRESENT, "The gold has this change already.")
            return Outcome(change, State.CONFLICT, str(error))
        for part in parts:
            draft = self._edited[part.index] = self._draft(part.index)
            draft.make((*part.changes, *part.statements))
            draft.scope = part.scopes[1] if part.scopes else draft.scope
        return Outcome(change, State.FITS)

    def _is_present(self, change: Correction) -> bool:
        try:
            parts = self._parts_for(change.reversed(), is_probe=True)
        except EditError:
            return False
        rivals = [self._draft(part.index).rivals(part.changes) for part in parts]
        return sum(map(len, rivals)) == change.rivals or not any(map(_lives_on, parts, rivals))

    def _parts_for(self, change: Correction, is_probe: bool = False) -> list[DocumentEdit]:
        """In terms of this gold as patched so far."""
        parts = [
            self._translated(_placed(self._found(part), self._gold, self._indices), change) for part in change.parts
        ]
        if not any(part.changes or part.statements or part.scopes for part in parts):
            raise EditError("It changes nothing.")
        if len({part.index for part in parts}) < len(parts):
            raise EditError("The change names a document twice.")
        own = [(self._draft(part.index), (*part.changes, *part.statements)) for part in parts]
        beside = [(draft, item) for draft, changes in own for item in draft.beside(changes)]
        rivals = [(draft, item) for draft, changes in own for item in draft.rivals(changes)]
        has_results = any(any(_results(part)) for part in parts)
        if len(beside) > change.beside:
            raise EditError(_gained(*beside[-1]))
        if has_results and not is_probe and change.rivals is not None and len(rivals) > change.rivals:
            raise EditError(_gained(*rivals[-1]))
        # Or a patch that changes one of two twins would change the other when it is applied again.
        twins = sum(draft.twins(part, draft.arguments) for part, (draft, _) in zip(parts, own, strict=True))
        if twins < change.twins[0] or (len(beside) < change.beside and not has_results):
            raise EditError("The gold has lost a label there.")
        return parts

    def _found(self, part: DocumentEdit) -> DocumentEdit:
        """In a patch that changes texts, a part names the text that it counts in."""
        try:
            return (
                self._places().find(replace(part, anchor=replace(part.anchor, quotes=())))[0] if part.anchor else part
            )
        except EditError:
            raise EditError(
                f"It is for another text of {quote(part.document)}, or the change to that text was not made."
            ) from None

    def _translated(self, part: DocumentEdit, change: Correction) -> DocumentEdit:
        _check_sound(part, self._gold)
        draft = self._draft(part.index)
        part = as_read_now(part, draft.original, self._gold)
        region = draft.region(part)
        # The patch's fingerprint vouches for the text, and a file may misquote a mention's words.
        found = replayed(_with_ids_of_events(part, change.events, draft), replace(region, text=None), self._format)
        revised = replace(found, text=region.text)
        if self._asks_format:
            make_edit(replace(self._gold, documents=(region,)), "", {0: revised})
        old, new = (dict[int, Any]((i.key, i) for i in (*each.labels, *each.links)) for each in (region, revised))
        changes: list[Change[Any]] = [Change(item, new.get(key)) for key, item in old.items() if item != new.get(key)]
        added = (each for each in (*part.changes, *part.statements) if each.after and not each.before)
        keys = sorted(new.keys() - old.keys())
        positions = chain((each.position for each in added), repeat(len(draft.items)))  # The format may add more.
        changes += (Change(None, new[key], position) for key, position in zip(keys, positions, strict=False))
        referred = {key for item in items_of(changes) if not isinstance(item, Statement) for key in references(item)}
        context = tuple(each for each in region.mentions if each.key in referred and each == new.get(each.key))
        if part.statements:
            return DocumentEdit(part.document, part.index, statements=tuple(changes))
        return DocumentEdit(part.document, part.index, tuple(changes), context, part.scopes)


def _with_ids_of_events(part: DocumentEdit, events: Sequence[Event], draft: Draft) -> DocumentEdit:
    """Of the events on one trigger, the one with the right arguments is meant, whatever its id is in this gold."""
    known, ids = {each.key: each for each in events}, dict[int, str]()
    sets_arguments = any(isinstance(item, Link) and item.kind is LinkKind.ARGUMENT for item in part.items())
    for wanted in (*(each.before for each in part.changes), *part.context):
        if not (isinstance(wanted, Mention) and wanted.is_event and wanted.key in known):
            continue
        event, here = known[wanted.key], [m for m in draft.on_spots([wanted]) if m.id not in ids.values()]
        alike = [m for m in here if content_of(m) == content_of(wanted)]
        if event.shares_trigger or len(alike) > 1:
            # Other corrections may have moved its arguments already.
            choices = (event.before,) if sets_arguments else (event.before, event.after)
            fitting = ([m for m in alike if draft.arguments.get(m.key, ()) == each] for each in choices)
            if not (found := next(filter(None, fitting), None)):
                raise EditError(f"The event {quote(wanted.text)} with these arguments has been changed or deleted.")
            ids[wanted.key] = wanted.id if wanted.id in [mention.id for mention in found] else found[0].id

    def named(item: Any) -> Any:
        return replace(item, id=ids[item.key]) if item and item.key in ids else item

    changes = tuple(replace(each, before=named(each.before), after=named(each.after)) for each in part.changes)
    return replace(part, changes=changes, context=tuple(map(named, part.context)))


def _lives_on(undoing: DocumentEdit, rivals: Iterable[Held]) -> bool:
    """A mention that was to be deleted is not gone if it has only been moved."""
    deleted = [each.after for each in undoing.changes if each.before is None and isinstance(each.after, Mention)]
    return any(
        overlap(old.span, now.span) and old.span != now.span and (old.type, old.entity) == (now.type, now.entity)
        for now in rivals
        if isinstance(now, Mention) and now.parent is None
        for old in deleted
    )


def revised_documents(old: Corpus, new: Corpus) -> dict[int, Document]:
    """By their indices in the new corpus."""
    known = set(map(id, (old.facts, *old.documents)))
    return {index: new.at(index) for index in range(FACTS, len(new.documents)) if id(new.at(index)) not in known}


def with_derived(old: Corpus, new: Corpus) -> Corpus:
    return new.with_documents(format_named(new.format).after_edit(new, revised_documents(old, new).keys()))


def placed(change: Correction, gold: Corpus) -> tuple[DocumentEdit, ...]:
    """The correction's parts, each with the index of its document in this gold and any text that it lacks."""
    try:
        found = (Places(gold).find(part)[0] if part.anchor else part for part in change.parts)
        return change.parts if change.changes_text else tuple(_placed(part, gold, {}) for part in found)
    except EditError:
        return tuple(replace(part, index=min(part.index, len(gold.documents) - 1)) for part in change.parts)


def _placed(part: DocumentEdit, gold: Corpus, indices: Mapping[str, int]) -> DocumentEdit:
    """`indices`, by document id, save a search."""
    is_in_place = part.index == FACTS or part.document in [
        each.id for each in gold.documents[part.index : part.index + 1]
    ]
    hint = part.index if is_in_place else indices.get(part.document, max(0, part.index))
    if (index := locate(replace(part, index=hint), gold.documents)) is not None:
        return replace(with_text(part, gold.at(index)), index=index)
    if (found := format_named(gold.format).stand_in(gold, part.document)) is None:
        raise EditError(f"The gold has no document {quote(part.document)}.")

    def moved(statement: Any) -> Any:
        return statement and replace(statement, attributes=found[1])

    statements = tuple(replace(each, before=moved(each.before), after=moved(each.after)) for each in part.statements)
    return replace(part, document=gold.documents[found[0]].id, index=found[0], statements=statements)


def _results(part: DocumentEdit) -> Iterator[Any]:
    return (each.after for each in (*part.changes, *part.statements) if each.after)


def _check_sound(part: DocumentEdit, gold: Corpus) -> None:
    """A patch is a file that anyone may have edited."""
    items = [item for each in part.changes for item in (each.before, each.after) if item]
    known = {MISSING_KEY, *(item.key for item in (*items, *part.context) if isinstance(item, Mention))}
    text, holds_statements = gold.at(part.index).text, part.index == FACTS or not gold.at(part.index).mentions
    if any(not known.issuperset(references(item)) for item in items):
        raise EditError("The change refers to a mention that it does not describe.")
    if any(type(each.before) is not type(each.after) and each.before and each.after for each in part.changes):
        raise EditError("The change turns a mention into a link.")
    keys = [{item.key for item in (each.before, each.after) if item} for each in part.changes]
    keys += ({mention.key} for mention in part.context)
    if any(len(each) != 1 for each in keys) or len(set[int]().union(*keys)) != len(keys):
        raise EditError("The change does not give each of its items a key of its own.")
    links = (item for item in _results(part) if isinstance(item, Link) and not item.entities)
    if any(len(each.members) < 2 - (each.kind is LinkKind.CLUSTER) or MISSING_KEY in each.members for each in links):
        raise EditError("The change has a link that lacks an end.")
    if not all(_is_well_formed(each) for each in _results(part) if isinstance(each, Statement) and is_markup(each)):
        raise EditError("The change has a cell that is not valid XML.")
    if (part.statements and not holds_statements) or (part.changes and (part.statements or part.index == FACTS)):
        raise EditError("The change does not suit this kind of gold.")
    if text is not None and any(isinstance(each, Mention) and not fits(text, each.span) for each in _results(part)):
        raise EditError("The change has a span outside the text.")


def _is_well_formed(statement: Statement) -> bool:
    try:
        # Its entities are declared in the gold's file.
        expat.ParserCreate().Parse(re.sub(r"&#?\w+;", "_", "".join(statement.extras)), True)
    except (expat.ExpatError, UnicodeError):
        return False
    return True


def _gained(draft: Draft, item: Held) -> str:
    if isinstance(item, Link):
        return f"The gold has gained the {item.kind} {quote(item.type)} there."
    words = draft.original.text_of(item) if isinstance(item, Mention) else " ".join(item.triple)
    return f"The gold has gained another label at {quote(words, 120)}."
