"""Making a stored edit on documents that were read anew or edited since: items are found by their content."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, format_named
from ..model import FACTS, Corpus, Document, Item, Link, Mention, Statement
from ..model.items import MISSING_KEY
from ..model.spans import overlap
from ..text.wording import quote
from .edit import Change, DocumentEdit, Edit, EditError, make_edit

_CONTENT = ("span", "tokens", "type", "entity", "name", "attributes", "note", "is_event")
_Value = TypeVar("_Value", bound=Struct)


def replay(edit: Edit, corpus: Corpus) -> Edit:
    """The same edit in terms of this corpus, or an EditError if what it changed is no longer there.

    Ids and spans are taken as they are: `Places.follow` first brings those of an earlier reading up to date.
    """
    revised: dict[int, Document] = {}
    for part in edit.parts:
        index = locate(part, corpus.documents)
        if index is None:
            raise EditError(f"The document {quote(part.document)} is no longer there.")
        document, own = revised.get(index, corpus.at(index)), format_named(corpus.format)
        revised[index] = replayed(as_read_now(part, document, own), document, own)
    return replace(make_edit(corpus, edit.name, revised), reason=edit.reason)


def replayed(part: DocumentEdit, document: Document, gold_format: Format) -> Document:
    """The document after the edit, whose items are found by their content."""
    stored = [item for item in part.items() if isinstance(item, Mention)]
    revised, removed = _Replay(part, document).result()
    revised = gold_format.reconciled(revised, stored)
    named = [key for link in revised.links for key in link.members]
    named += [key for mention in revised.mentions for key in (mention.parent, *mention.children) if key is not None]
    if still_used := next((removed[key] for key in named if key in removed), None):
        raise EditError(f"The mention {quote(still_used.text)} has gained a relation or an alternative since.")
    return revised


def as_read_now(part: DocumentEdit, document: Document, gold_format: Format) -> DocumentEdit:
    """A stored part with its mentions as the format reads them today."""

    def now(item: Any) -> Any:
        return gold_format.as_read_now(document, item) if isinstance(item, Mention) else item

    changes = tuple(Change(now(each.before), now(each.after), each.position) for each in part.changes)
    return replace(part, changes=changes, context=tuple(map(now, part.context)))


def adds_a_duplicate(part: DocumentEdit, document: Document) -> bool:
    triples = {statement.triple for statement in document.statements}
    if any(change.before is None and change.after and change.after.triple in triples for change in part.statements):
        return True
    present = set(map(content_of, document.mentions))
    added = (change.after for change in part.changes if change.before is None)
    return any(isinstance(item, Mention) and content_of(item) in present for item in added)


def locate(part: DocumentEdit, documents: Sequence[Document]) -> int | None:
    if part.index == FACTS or (part.index < len(documents) and documents[part.index].id == part.document):
        return part.index
    return next((index for index, document in enumerate(documents) if document.id == part.document), None)


def content_of(mention: Mention) -> tuple[Any, ...]:
    if mention.node:  # All else is derived, and changes with the facts.
        return mention.span, frozenset(mention.node.properties)
    return tuple(getattr(mention, field) for field in _CONTENT)


def _found_statements(part: DocumentEdit, document: Document) -> tuple[Change[Statement], ...]:
    held: defaultdict[tuple[object, ...], list[Statement]] = defaultdict(list)
    for statement in document.statements if part.statements else ():
        held[statement.triple, statement.confidence].append(statement)
    changes = []
    for key, change in enumerate(part.statements, document.free_key()):
        if (stored := change.before) is None:
            changes.append(replace(change, after=change.after and replace(change.after, key=key)))
        elif fitting := held[stored.triple, stored.confidence]:
            same = (each for each in fitting if each == replace(stored, key=each.key))
            found = stored if stored in fitting else next(same, fitting[0])
            fitting.remove(found)
            changes.append(Change(found, change.after and _carried(found, stored, change.after), change.position))
        else:
            raise EditError(f"The statement {quote(' '.join(stored.triple), 160)} has been changed or deleted since.")
    return tuple(changes)


def _carried(found: _Value, before: _Value, after: _Value, translated: _Value | None = None) -> _Value:
    """Whatever the edit left alone stays as it is now."""
    changed = (field for field in after.__struct_fields__ if getattr(before, field) != getattr(after, field))
    return replace(found, **{field: getattr(translated or after, field) for field in changed})


class _Replay:
    def __init__(self, part: DocumentEdit, document: Document) -> None:
        self._part = part
        self._document = document
        self._keys: dict[int, int] = {}
        self._found: dict[int, Item] = {}

    def result(self) -> tuple[Document, dict[int, Mention]]:
        """The revised document, and the mentions that the edit removes, by key."""
        part, document = self._part, self._document
        befores = [change.before for change in part.changes if change.before]
        for mention in (item for item in befores if isinstance(item, Mention)):
            self._find_mention(mention, exactly=True)
        for mention in part.context:
            self._find_mention(mention, exactly=False)
        for link in (item for item in befores if isinstance(item, Link)):
            self._find_link(link)
        added = [change.after for change in part.changes if change.before is None and change.after]
        self._keys.update({item.key: key for key, item in enumerate(added, document.free_key())})
        if part.scopes and document.scope != part.scopes[0]:
            raise EditError("The evaluated part has changed since.")
        changes, statements = tuple(map(self._translated, part.changes)), _found_statements(part, document)
        revised = replace(part, changes=changes, statements=statements).applied_to(document)
        kept = {mention.key for mention in revised.mentions}
        return revised, {mention.key: mention for mention in document.mentions if mention.key not in kept}

    def _find_mention(self, wanted: Mention, exactly: bool) -> None:
        taken = set(self._keys.values())
        free = [mention for mention in self._document.mentions if mention.key not in taken]
        fitting = [m for m in free if m.span == wanted.span and content_of(m) == content_of(wanted)]
        if not fitting and not exactly:
            near = (m for m in free if m.id == wanted.id and (m.span == wanted.span or overlap(m.span, wanted.span)))
            fitting = [m for m in near if m.span == wanted.span or m.type == wanted.type]
        if not fitting:
            raise EditError(f"The mention {quote(wanted.text)} has been changed or deleted since.")

        def likeness(found: Mention) -> tuple[bool, ...]:
            same_role = (found.parent is None, len(found.children)) == (wanted.parent is None, len(wanted.children))
            return found.id == wanted.id, same_role, found.key == wanted.key

        self._note(wanted, max(fitting, key=likeness))

    def _find_link(self, wanted: Link) -> None:
        taken, members = set(self._keys.values()), self._mapped(wanted.members)
        fitting = [
            link
            for link in self._document.links
            if link.key not in taken and (link.kind, link.type, link.members) == (wanted.kind, wanted.type, members)
        ]
        if not fitting:
            raise EditError(f"The {wanted.kind} {quote(wanted.type)} has been changed or deleted since.")
        self._note(wanted, max(fitting, key=lambda link: link.id == wanted.id))

    def _note(self, wanted: Item, found: Item) -> None:
        self._keys[wanted.key] = found.key
        self._found[wanted.key] = found

    def _mapped(self, keys: Sequence[int]) -> tuple[int, ...]:
        return tuple(self._keys.get(key, MISSING_KEY) for key in keys)

    def _translated(self, change: Change[Item]) -> Change[Item]:
        before = self._found[change.before.key] if change.before else None
        after = change.after
        if isinstance(after, Link):
            after = replace(after, key=self._keys[after.key], members=self._mapped(after.members))
        elif after is not None:
            parent = None if after.parent is None else self._mapped([after.parent])[0]
            after = replace(after, key=self._keys[after.key], parent=parent, children=self._mapped(after.children))
            is_moved = not isinstance(before, Mention) or before.span != after.span
            if is_moved and self._document.text_of(after).split() != after.text.split():
                raise EditError(f"The text under {quote(after.text)} has changed since.")
        if before and after and change.before and change.after:
            if isinstance(before, Mention) and isinstance(change.before, Mention) and isinstance(change.after, Mention):
                self._check_family(before, change.before, change.after)
            after = _carried(before, change.before, change.after, after)
        return Change(before, after, change.position)

    def _check_family(self, found: Mention, stored: Mention, after: Mention) -> None:
        if stored.children != after.children and found.children != self._mapped(stored.children):
            raise EditError(f"The alternatives of {quote(found.text)} have changed since.")
