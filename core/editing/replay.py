"""Making a stored edit on documents that were read anew or edited since: items are found by their content."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..formats import Format, format_named
from ..model import FACTS, Corpus, Document, Item, Link, Mention, Statement
from ..model.items import MISSING_KEY
from ..model.spans import overlap
from ..model.splices import spliced
from ..model.tokens import RowTable
from ..text.wording import quote
from .documents import Steps
from .edit import Change, DocumentEdit, Edit, EditError, Regrouping
from .places import Places, text_digest
from .recording import make_edit, storing

_CONTENT = ("span", "tokens", "type", "entity", "name", "attributes", "note", "is_event", "layer")
Fill = Callable[[DocumentEdit, Document], DocumentEdit]
"""Gives a part the words that it lacks, from its document."""
_Value = TypeVar("_Value", bound=Struct)


def replay(
    edit: Edit, corpus: Corpus, places: Places | None = None, has_changed: bool = False, fill: Fill | None = None
) -> Edit:
    """The same edit in terms of this corpus, or an EditError if what it changed is no longer there.

    With the corpus's `places`, each part is looked for by its words. Without, ids and spans are taken as they are.
    """
    steps = Steps(corpus)
    for changes_text, group in groupby(edit.parts, attrgetter("changes_text")):
        for parts in ([part] for part in group) if changes_text else [list(group)]:
            found = [each for part in parts for each in places.find(part, has_changed)] if places else parts
            if found and found[0].regrouping:
                _regroup(steps, found[0], found[0].regrouping)
            else:
                steps.take(*_replay_parts(found, steps.corpus, fill))
            places = places and (places.after(steps.corpus) if changes_text else places)
    return replace(steps.edit(edit.name), reason=edit.reason)


def _replay_parts(parts: Sequence[DocumentEdit], corpus: Corpus, fill: Fill | None) -> tuple[DocumentEdit, ...]:
    revised: dict[int, Document] = {}
    for part in parts:
        index = locate(part, corpus.documents)
        if index is None:
            raise EditError(f"The document {quote(part.document)} is no longer there.")
        document = revised.get(index, corpus.at(index))
        part = fill(part, document) if fill else part
        revised[index] = replayed(as_read_now(part, document, corpus), document, format_named(corpus.format))
    return make_edit(corpus, "", revised).parts


def _regroup(steps: Steps, part: DocumentEdit, change: Regrouping) -> None:
    (old, new), corpus = change.ids, steps.corpus
    if old is None and new is not None:
        if not change.record:
            raise EditError("A patch without the text cannot bring a removed document back.")
        steps.restore(max(0, part.index), new, change.record)
    elif (index := locate(part, corpus.documents)) is None or index == FACTS:
        raise EditError(f"The document {quote(part.document)} is no longer there.")
    elif change.cut is None and new is not None:
        steps.rename(index, new)
    elif change.cut is None:
        others = replace(corpus, documents=(*corpus.documents[:index], *corpus.documents[index + 1 :]))
        with storing():
            can_read = change.record and others.documents
            stored = format_named(corpus.format).from_record(others, part.document, change.record) if can_read else None
        if stored and _labels(stored) != _labels(corpus.documents[index]):
            raise EditError(f"The document {quote(part.document)} has been changed since.")
        steps.remove(index)
    elif not change.joins:
        steps.cut(index, change.cut)
    elif part.anchor_after and part.anchor_after.text != text_digest(steps.close_cut(index).corpus.documents[index]):
        raise EditError(f"Another sentence now follows {quote(corpus.documents[index].text or '')}.")
    elif not part.anchor_after:
        steps.close_cut(index)


def _labels(document: Document) -> tuple[object, ...]:
    whole = document.flattened()
    return whole.text, Counter(map(content_of, whole.mentions)), len(whole.links)


def replayed(part: DocumentEdit, document: Document, gold_format: Format) -> Document:
    """The document after the edit, whose items are found by their content."""
    stored = [item for item in part.items() if isinstance(item, Mention)]
    revised, removed = _Replay(part, replace(document.flattened(), shown=())).result()
    revised = gold_format.reconciled(revised, stored)
    named = [key for link in revised.links for key in link.members]
    named += [key for mention in revised.mentions for key in (mention.parent, *mention.children) if key is not None]
    if still_used := next((removed[key] for key in named if key in removed), None):
        raise EditError(f"The mention {quote(still_used.text)} has gained a relation or an alternative since.")
    return revised.showing(document.shown)


def as_read_now(part: DocumentEdit, document: Document, corpus: Corpus) -> DocumentEdit:
    """A stored part with its mentions as the format reads them today. The file may have gained or lost layers."""
    own, names = format_named(corpus.format), [each.name for each in corpus.layers]

    def now(item: Any) -> Any:
        if not isinstance(item, Mention):
            return item
        if item.layer and item.layer not in names:
            raise EditError(f"The layer {quote(item.layer)} is no longer there.")
        return own.as_read_now(document, replace(item, layer=(item.layer or names[0]) if names[1:] else ""))

    changes = tuple(Change(now(each.before), now(each.after), each.position) for each in part.changes)
    return replace(part, changes=changes, context=tuple(map(now, part.context)))


def adds_a_duplicate(part: DocumentEdit, corpus: Corpus) -> bool:
    if part.regrouping:
        return part.adds_document and any(
            part.regrouping.documents[1][0].text == each.text for each in corpus.documents
        )
    document = corpus.at(part.index)
    triples = {statement.triple for statement in document.statements}
    if any(change.before is None and change.after and change.after.triple in triples for change in part.statements):
        return True
    present = set(map(content_of, document.flattened().mentions))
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


def _links_of(links: Iterable[Link], mention: Mention) -> Counter[tuple[str, bool]]:
    """They tell equal mentions apart where those have no ids."""
    return Counter((each.type, each.members[0] == mention.key) for each in links if mention.key in each.members)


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
        self._check_text()
        self._after = replace(document, text=spliced(document.text or "", part.splices)) if part.splices else document
        self._keys: dict[int, int] = {}
        self._found: dict[int, Item] = {}

    def result(self) -> tuple[Document, dict[int, Mention]]:
        """The revised document, and the mentions that the edit removes, by key."""
        part, document = self._part, self._document
        befores = [change.before for change in part.changes if change.before]
        removed = {change.before.key for change in part.changes if change.before and not change.after}
        # Of two equal mentions, the one that goes has the first choice, as it must have no other links.
        for mention in sorted(
            (each for each in befores if isinstance(each, Mention)), key=lambda m: m.key not in removed
        ):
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

    def _check_text(self) -> None:
        """No mention that the edit knows nothing of may lie on the words that it changes."""
        part, text, table = self._part, self._document.text or "", self._document.tokens
        known = {each.before.span for each in part.changes if isinstance(each.before, Mention)}
        for each in part.splices:
            if each.end > len(text) or text[each.at : each.end] != each.removed:
                raise EditError(f"The text {quote(each.removed)} has changed since.")
        ends = [each.end for each in part.splices]
        for mention in self._document.mentions if ends else ():
            following = ((end, part.splices[bisect_right(ends, start) :][:1]) for start, end in mention.span)
            is_cut = any(splice.at < end for end, first in following for splice in first)
            if mention.span not in known and is_cut:
                raise EditError(f"The mention {quote(mention.text)} has been added or moved there since.")
        held = {(each.start, each.end) for each in table.rows} if part.tokens and isinstance(table, RowTable) else set()
        if part.tokens and not held.issuperset((each.start, each.end) for each in part.tokens[0]):
            raise EditError("The tokens there have changed since.")

    def _find_mention(self, wanted: Mention, exactly: bool) -> None:
        taken = set(self._keys.values())
        free = [mention for mention in self._document.mentions if mention.key not in taken]
        fitting = [m for m in free if m.span == wanted.span and content_of(m) == content_of(wanted)]
        if not fitting and not exactly:
            near = (
                m
                for m in free
                if (m.id, m.layer) == (wanted.id, wanted.layer)
                and (m.span == wanted.span or overlap(m.span, wanted.span))
            )
            fitting = [m for m in near if m.span == wanted.span or m.type == wanted.type]
        if not fitting:
            raise EditError(f"The mention {quote(wanted.text)} has been changed or deleted since.")

        changed = (each.before for each in self._part.changes if isinstance(each.before, Link))
        needed = _links_of(changed, wanted) if fitting[1:] else None
        goes = any(each.before is wanted and not each.after for each in self._part.changes) if fitting[1:] else False

        def likeness(found: Mention) -> tuple[bool, ...]:
            same_role = (found.parent is None, len(found.children)) == (wanted.parent is None, len(wanted.children))
            held = needed if needed is None else _links_of(self._document.links, found)
            has_links = not (needed and held is not None and needed - held)
            return has_links, goes and held == needed, found.id == wanted.id, same_role, found.key == wanted.key

        self._note(wanted, max(fitting, key=likeness))

    def _find_link(self, wanted: Link) -> None:
        taken, ends = set(self._keys.values()), replace(wanted, members=self._mapped(wanted.members)).ends
        fitting = [
            link
            for link in self._document.links
            if link.key not in taken and (link.kind, link.type, link.ends) == (wanted.kind, wanted.type, ends)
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
            if is_moved and self._after.text_of(after).split() != after.text.split():
                raise EditError(f"The text under {quote(after.text)} has changed since.")
        if before and after and change.before and change.after:
            if isinstance(before, Mention) and isinstance(change.before, Mention) and isinstance(change.after, Mention):
                self._check_family(before, change.before, change.after)
            after = _carried(before, change.before, change.after, after)
        return Change(before, after, change.position)

    def _check_family(self, found: Mention, stored: Mention, after: Mention) -> None:
        if stored.children != after.children and found.children != self._mapped(stored.children):
            raise EditError(f"The alternatives of {quote(found.text)} have changed since.")
