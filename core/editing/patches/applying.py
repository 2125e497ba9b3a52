"""Making a patch's corrections on a gold that may have been edited since. Nothing of those edits is overwritten."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any
from xml.parsers import expat

from msgspec import Struct
from msgspec.structs import replace

from ...formats import format_named
from ...model import FACTS, Corpus, Document, Item, Link, Mention, Statement
from ...model.items import MISSING_KEY
from ...model.problems import quoted
from ...model.spans import fits, overlap
from ..edit import DocumentEdit, Edit, EditError, references
from ..replay import locate, replay
from . import Correction
from .fingerprints import left_beside
from .pairing import is_markup
from .privacy import with_text


class State(StrEnum):
    FITS = "fits"
    PRESENT = "already there"
    CONFLICT = "conflict"


class Outcome(Struct, frozen=True):
    change: Correction
    state: State
    why: str = ""
    edit: Edit | None = None


def attempt(change: Correction, gold: Corpus) -> Outcome:
    try:
        return Outcome(change, State.FITS, edit=_edit_for(change, gold))
    except EditError as error:
        conflict = Outcome(change, State.CONFLICT, str(error))
    try:
        undoing = _edit_for(change.reversed(), gold)
    except EditError:
        return conflict
    if any(_lives_on(part, gold.at(part.index)) for part in undoing.parts):
        return conflict
    return Outcome(change, State.PRESENT, "The gold has this change already.")


def _lives_on(undoing: DocumentEdit, document: Document) -> bool:
    """A mention that was to be deleted is not gone if it has only been moved."""
    changed = {each.before.key for each in undoing.changes if each.before}
    deleted = [each.after for each in undoing.changes if each.before is None and isinstance(each.after, Mention)]
    return any(
        overlap(old.span, now.span) and old.span != now.span and (old.type, old.entity) == (now.type, now.entity)
        for old in deleted
        for now in document.mentions
        if now.key not in changed and now.parent is None
    )


def apply(changes: Iterable[Correction], gold: Corpus) -> tuple[Corpus, list[Outcome]]:
    """With all that fit."""
    outcomes = []
    for change in changes:
        outcomes.append(outcome := attempt(change, gold))
        gold = outcome.edit.applied_to(gold) if outcome.edit else gold
    return gold, outcomes


def revised_documents(old: Corpus, new: Corpus) -> dict[int, Document]:
    return {index: new.at(index) for index in range(FACTS, len(old.documents)) if new.at(index) is not old.at(index)}


def with_derived(old: Corpus, new: Corpus) -> Corpus:
    return new.with_documents(format_named(new.format).derived(new, revised_documents(old, new).keys()))


def placed(change: Correction, gold: Corpus) -> tuple[DocumentEdit, ...]:
    """Its parts, each with the index of its document in this gold and with the text that it may lack."""
    return tuple(_placed(part, gold) for part in change.parts)


def _placed(part: DocumentEdit, gold: Corpus) -> DocumentEdit:
    if (index := locate(part, gold.documents)) is not None:
        return replace(with_text(part, gold.at(index).text), index=index)
    if (found := format_named(gold.format).stand_in(gold, part.document)) is None:
        raise EditError(f"The gold has no document {quoted(part.document)}.")

    def moved(statement: Any) -> Any:
        return statement and replace(statement, attributes=found[1])

    statements = tuple(replace(each, before=moved(each.before), after=moved(each.after)) for each in part.statements)
    return replace(part, document=gold.documents[found[0]].id, index=found[0], statements=statements)


def _edit_for(change: Correction, gold: Corpus) -> Edit:
    parts = placed(change, gold)
    for part in parts:
        _check_sound(part, gold)
    edit = replay(Edit("", parts), gold)
    if not edit.parts:
        raise EditError("It changes nothing.")
    kind = format_named(gold.format).abilities.statements
    beside = [(part, item) for part in edit.parts for item in left_beside(part.items(), gold.at(part.index), kind)]
    if len(beside) > change.beside:
        raise EditError(_gained(gold.at(beside[-1][0].index), beside[-1][1]))
    # Or a patch that deletes one of two twins would delete the other when it is applied again.
    if len(beside) < change.beside and not any(any(_results(part)) for part in edit.parts):
        raise EditError("The gold has lost a label there.")
    return edit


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
    if any(
        isinstance(item, Link) and (len(item.members) < 2 or MISSING_KEY in item.members) for item in _results(part)
    ):
        raise EditError("The change has a link that lacks an end.")
    if not all(_is_well_formed(each) for each in _results(part) if isinstance(each, Statement) and is_markup(each)):
        raise EditError("The change has a cell that is not valid XML.")
    if (part.statements and not holds_statements) or (part.changes and part.index == FACTS):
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


def _gained(document: Document, item: Item | Statement) -> str:
    if isinstance(item, Link):
        return f"The gold has the {item.kind} {quoted(item.type)} already."
    words = document.text_of(item) if isinstance(item, Mention) else " ".join(item.triple)
    return f"The gold has gained another label at {quoted(words, 120)}."
