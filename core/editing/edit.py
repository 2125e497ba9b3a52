"""Edits as reversible values."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, NotStorableError, format_named
from ..model import Corpus, Document, Fragment, Item, Link, Mention, Statement

_Kind = TypeVar("_Kind", Mention, Link, Statement)
_Changed = TypeVar("_Changed", Item, Statement)


class EditError(Exception):
    """The edit cannot be made. The text says why, in the user's terms."""


class Change(Struct, Generic[_Changed], frozen=True, omit_defaults=True):
    """One item before and after an edit. It is added if there is none before, and removed if none after."""

    before: _Changed | None = None
    after: _Changed | None = None
    position: int = 0
    """Of an added or removed item, among those of its kind in the document while it is there."""

    def reversed(self) -> "Change[_Changed]":
        return Change(self.after, self.before, self.position)


class Quote(Struct, frozen=True):
    """A sentence as it was when an edit was made in it."""

    start: int
    text: str
    before: str
    after: str
    """The near ends of its neighbours, without whitespace."""
    twins: int
    """How many sentences had these words."""
    is_told_by: tuple[bool, bool, bool]
    """Whether it differed from those by both neighbours, by the one before, and by the one after."""


class Anchor(Struct, frozen=True):
    """What finds an edit's place after the files have changed. It quotes the corpus."""

    text: str
    """A hash of the document's text."""
    corpus: str
    """A hash of all texts, or empty if the document's id is a name that can be relied on."""
    is_alone: bool
    """No other document had that text."""
    quotes: tuple[Quote, ...]


class DocumentEdit(Struct, frozen=True, omit_defaults=True):
    """All that one edit changes in one document."""

    document: str
    index: int
    changes: tuple[Change[Item], ...] = ()
    context: tuple[Mention, ...] = ()
    """Unchanged mentions that the changed items refer to, so that a stored edit can find them again."""
    scopes: tuple[Fragment | None, Fragment | None] | None = None
    statements: tuple[Change[Statement], ...] = ()
    anchor: Anchor | None = None

    def reversed(self) -> "DocumentEdit":
        return replace(
            self,
            changes=tuple(change.reversed() for change in self.changes),
            scopes=self.scopes and (self.scopes[1], self.scopes[0]),
            statements=tuple(change.reversed() for change in self.statements),
        )

    def applied_to(self, document: Document) -> Document:
        """The document must be the one that the edit was made on; see `replay` for any other."""
        return replace(
            document,
            mentions=_changed(document.mentions, self.changes, Mention),
            links=_changed(document.links, self.changes, Link),
            statements=_changed(document.statements, self.statements, Statement),
            scope=self.scopes[1] if self.scopes else document.scope,
        )

    def items(self) -> list[Item | Statement]:
        """All that it changes, as before and as after."""
        return [item for each in (*self.changes, *self.statements) for item in (each.before, each.after) if item]

    def mentions(self) -> list[Mention]:
        """Where the edit took place, the most telling mention first."""
        items = [change.after or change.before for change in self.changes]
        return [*(item for item in items if isinstance(item, Mention)), *self.context]


class Edit(Struct, frozen=True, omit_defaults=True):
    """One undoable step, which may reach several documents."""

    name: str
    parts: tuple[DocumentEdit, ...]
    reason: str = ""
    """Why it was made, if that is known."""

    def reversed(self) -> "Edit":
        return replace(self, parts=tuple(part.reversed() for part in self.parts))

    def applied_to(self, corpus: Corpus) -> Corpus:
        """Without what the format derives from the changed items."""
        return corpus.with_documents({part.index: part.applied_to(corpus.at(part.index)) for part in self.parts})


def _changed(items: Sequence[_Kind], changes: Sequence[Change[_Changed]], kind: type[_Kind]) -> tuple[_Kind, ...]:
    if not changes:
        return tuple(items)
    replaced = {change.before.key: change.after for change in changes if isinstance(change.before, kind)}
    result = [new for item in items if isinstance(new := replaced.get(item.key, item), kind)]
    for change in sorted(changes, key=lambda change: change.position):
        if change.before is None and isinstance(change.after, kind):
            result.insert(change.position, change.after)
    return tuple(result)


def make_edit(corpus: Corpus, name: str, revised: Mapping[int, Document]) -> Edit:
    """The edit that turns the corpus's documents into the revised ones, with the ids that its format needs."""
    try:
        parts = [
            _difference(index, corpus.at(index), new, format_named(corpus.format)) for index, new in revised.items()
        ]
    except NotStorableError as error:
        raise EditError(f"This cannot be stored: {error}.") from None
    return Edit(name, tuple(part for part in parts if part.changes or part.scopes or part.statements))


def references(item: Item) -> tuple[int, ...]:
    if isinstance(item, Link):
        return item.members
    return item.children if item.parent is None else (item.parent, *item.children)


def _difference(index: int, old: Document, new: Document, gold_format: Format) -> DocumentEdit:
    before, after = ({item.key: item for item in (*doc.mentions, *doc.links)} for doc in (old, new))
    touched = [item for key, item in after.items() if before.get(key) != item]
    remaining = replace(
        old,
        mentions=tuple(mention for mention in old.mentions if mention.key in after),
        links=tuple(link for link in old.links if link.key in after),
    )
    completed = gold_format.normalize_items(remaining, touched) if before or after else []
    was_at, is_at = (
        {item.key: place for items in (doc.mentions, doc.links) for place, item in enumerate(items)}
        for doc in (old, new)
    )
    changes: list[Change[Item]] = [
        Change(before.get(item.key), item, is_at[item.key]) for item in completed if before.get(item.key) != item
    ]
    changes += [Change(item, None, was_at[key]) for key, item in before.items() if key not in after]
    items = [item for change in changes for item in (change.before, change.after) if item]
    referred = {key for item in items for key in references(item)} - {item.key for item in items}
    context = tuple(mention for mention in old.mentions if mention.key in referred)
    scopes = None if old.scope == new.scope else (old.scope, new.scope)
    return DocumentEdit(old.id, index, tuple(changes), context, scopes, _statement_changes(old, new, gold_format))


def _statement_changes(old: Document, new: Document, gold_format: Format) -> tuple[Change[Statement], ...]:
    before = {statement.key: (place, statement) for place, statement in enumerate(old.statements)}
    changes = []
    for place, statement in enumerate(new.statements):
        _, was = before.pop(statement.key, (0, None))
        if statement != was and (completed := gold_format.normalize_statement(statement)) != was:
            changes.append(Change(was, completed, place))
    return (*changes, *(Change(was, None, place) for place, was in before.values()))
