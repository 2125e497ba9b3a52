"""Edits as reversible values."""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..model import Corpus, Document, Fragment, Item, Link, Mention, Statement
from ..model.splices import Shift, Splice, spliced
from ..model.tokens import RowTable, TokenRow

_Kind = TypeVar("_Kind", Mention, Link, Statement)
_Changed = TypeVar("_Changed", Item, Statement)


class EditError(Exception):
    """The edit cannot be made. The text says why, in the user's terms."""


class Change(Struct, Generic[_Changed], frozen=True, omit_defaults=True):
    """One item before and after an edit. It is added if there is none before, and removed if none after."""

    before: _Changed | None = None
    after: _Changed | None = None
    position: int = 0
    """Of an added or removed item, among those of its kind and layer in the document while it is there."""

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


class Regrouping(Struct, frozen=True, omit_defaults=True):
    """A change to which documents there are. A document is added, removed, renamed, or cut in two at a line break."""

    ids: tuple[str | None, str | None] = (None, None)
    """Before and after. None where the document does not exist; neither for a cut."""
    record: tuple[str, ...] = ()
    """An added or removed document as its format writes it."""
    cut: int | None = None
    joins: bool = False
    """The cut is closed, and the next document becomes part of this one."""
    moves_to: int | None = None
    """The index that a renamed document gets, in a format that sorts them."""
    documents: Any = None
    """In memory only: the documents before, and those after."""


class DocumentEdit(Struct, frozen=True, omit_defaults=True):
    """All that one step changes in one document. Spans count in the text that they belong to, before or after."""

    document: str
    index: int
    changes: tuple[Change[Item], ...] = ()
    """Without the mentions that a splice only shifts."""
    context: tuple[Mention, ...] = ()
    """Unchanged mentions that the changed items refer to, so that a stored edit can find them again."""
    scopes: tuple[Fragment | None, Fragment | None] | None = None
    statements: tuple[Change[Statement], ...] = ()
    anchor: Anchor | None = None
    splices: tuple[Splice, ...] = ()
    tokens: tuple[tuple[TokenRow, ...], tuple[TokenRow, ...]] | None = None
    """Those that go and those that come, without the ones that a splice only shifts."""
    regrouping: Regrouping | None = None
    anchor_after: Anchor | None = None
    """For taking back a part that changes the text."""

    @property
    def changes_text(self) -> bool:
        """Or its tokens, or which documents there are."""
        return bool(self.splices or self.tokens or self.regrouping)

    @property
    def adds_document(self) -> bool:
        return bool(self.regrouping and self.regrouping.ids[0] is None and self.regrouping.cut is None)

    def reversed(self) -> "DocumentEdit":
        part = replace(
            self,
            changes=tuple(change.reversed() for change in self.changes),
            scopes=self.scopes and (self.scopes[1], self.scopes[0]),
            statements=tuple(change.reversed() for change in self.statements),
        )
        if not self.changes_text:
            return part
        part, shift = replace(part, anchor=self.anchor_after, anchor_after=self.anchor), Shift(self.splices)
        if (old := self.regrouping) is None:
            tokens, context = self.tokens and (self.tokens[1], self.tokens[0]), _shifted(self.context, shift)
            return replace(part, splices=shift.undoing(), tokens=tokens, context=context)
        moves_to = None if old.moves_to is None else self.index
        joins, documents = old.cut is not None and not old.joins, old.documents and old.documents[::-1]
        new = replace(old, ids=old.ids[::-1], joins=joins, moves_to=moves_to, documents=documents)
        index = self.index if old.moves_to is None else old.moves_to
        return replace(part, document=old.ids[1] or self.document, index=index, regrouping=new)

    def applied_to(self, document: Document) -> Document:
        """The document must be the one that the edit was made on; see `replay` for any other."""
        whole = document.flattened()
        if self.splices or self.tokens:
            whole = self._with_new_text(whole)
        return replace(
            whole,
            mentions=_changed(whole.mentions, self.changes, Mention),
            links=_changed(whole.links, self.changes, Link),
            statements=_changed(whole.statements, self.statements, Statement),
            scope=self.scopes[1] if self.scopes else whole.scope,
        ).showing(document.shown)

    def _with_new_text(self, document: Document) -> Document:
        shift, text, table = Shift(self.splices), spliced(document.text or "", self.splices), document.tokens
        if isinstance(table, RowTable):
            table = RowTable(text, _rows_after(table, shift, self.tokens or ((), ())))
        mentions, hyperlinks = _shifted(document.mentions, shift), shift.span(document.hyperlinks)
        return replace(document, text=text, tokens=table, mentions=mentions, hyperlinks=hyperlinks, written_spans=())

    def items(self) -> list[Item | Statement]:
        """All that it changes, as before and as after."""
        return [item for each in (*self.changes, *self.statements) for item in (each.before, each.after) if item]

    def mentions(self) -> list[Mention]:
        """Where the edit took place, the most telling mention first."""
        items = [change.after or change.before for change in self.changes]
        return [*(item for item in items if isinstance(item, Mention)), *self.context]


class Edit(Struct, frozen=True, omit_defaults=True):
    """One undoable step, which may reach several documents. Its parts are made in order."""

    name: str
    parts: tuple[DocumentEdit, ...]
    reason: str = ""
    """Why it was made, if that is known."""

    @property
    def changes_text(self) -> bool:
        return any(part.changes_text for part in self.parts)

    def reversed(self) -> "Edit":
        parts = tuple(part.reversed() for part in self.parts)
        return replace(self, parts=parts[::-1] if self.changes_text else parts)

    def applied_to(self, corpus: Corpus) -> Corpus:
        """Without what the format derives from the changed items."""
        revised: dict[int, Document] = {}
        for part in self.parts:
            if part.regrouping:
                corpus, revised = _regrouped(corpus.with_documents(revised), part.index, part.regrouping), {}
            else:
                revised[part.index] = part.applied_to(revised.get(part.index) or corpus.at(part.index))
        return corpus.with_documents(revised) if revised else corpus

    def storable(self) -> "Edit":
        parts = (
            p if not p.regrouping else replace(p, regrouping=replace(p.regrouping, documents=None)) for p in self.parts
        )
        return replace(self, parts=tuple(parts))


def references(item: Item) -> tuple[int, ...]:
    if isinstance(item, Link):
        return item.members
    return item.children if item.parent is None else (item.parent, *item.children)


def _shifted(mentions: Iterable[Mention], shift: Shift) -> tuple[Mention, ...]:
    return tuple([m if (span := shift.span(m.span)) == m.span else replace(m, span=span) for m in mentions])


def _rows_after(table: RowTable, shift: Shift, tokens: tuple[Sequence[TokenRow], Sequence[TokenRow]]) -> list[TokenRow]:
    gone = {(each.start, each.end) for each in tokens[0]}
    kept = shift.rows([each for each in table.rows if (each.start, each.end) not in gone])
    return sorted([*kept, *tokens[1]], key=attrgetter("start", "end"))


def _regrouped(corpus: Corpus, index: int, change: Regrouping) -> Corpus:
    (before, after), documents = change.documents, list(corpus.documents)
    del documents[index : index + len(before)]
    place = index if change.moves_to is None else change.moves_to
    documents[place:place] = (each.showing(corpus.documents[0].shown) for each in after)
    if not corpus.has_ids:  # They are numbered as the next reading will number them.
        numbered = zip(documents, map(str, count(int(corpus.documents[0].id))), strict=False)
        documents = [each if each.id == name else replace(each, id=name) for each, name in numbered]
    return replace(corpus, documents=tuple(documents))


def layer_of(item: Item | Statement) -> str:
    return item.layer if isinstance(item, Mention) else ""


def _changed(items: Sequence[_Kind], changes: Sequence[Change[_Changed]], kind: type[_Kind]) -> tuple[_Kind, ...]:
    if not changes:
        return tuple(items)
    replaced = {change.before.key: change.after for change in changes if isinstance(change.before, kind)}
    result = [new for item in items if isinstance(new := replaced.get(item.key, item), kind)]
    for change in sorted(changes, key=lambda change: change.position):
        if change.before is None and isinstance(added := change.after, kind):
            place = change.position
            if layer := layer_of(added):
                place = next(
                    islice((n for n, each in enumerate(result) if layer_of(each) == layer), place, None), len(result)
                )
            result.insert(place, added)
    return tuple(result)
