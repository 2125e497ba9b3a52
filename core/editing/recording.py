"""From revised documents to the edit that leads to them."""

from collections import Counter
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ..formats import Format, NotStorableError, format_named
from ..model import Corpus, Document, Item, Mention, Statement
from ..model.splices import Shift, Splice
from ..model.tokens import RowTable, TokenRow
from ..text.offset_map import map_between
from .edit import Change, DocumentEdit, Edit, EditError, layer_of, references


@contextmanager
def storing() -> Generator[None]:
    """Turns a format's refusal into that of an edit."""
    try:
        yield
    except NotStorableError as error:
        raise EditError(f"This cannot be stored: {error}.") from None


def make_edit(corpus: Corpus, name: str, revised: Mapping[int, Document]) -> Edit:
    """The edit that turns the corpus's documents into the revised ones, with the ids that its format needs."""
    with storing():
        parts = [
            _difference(index, corpus.at(index), new, format_named(corpus.format)) for index, new in revised.items()
        ]
    return Edit(name, tuple(p for p in parts if p.changes or p.scopes or p.statements or p.changes_text))


def _difference(index: int, old: Document, new: Document, gold_format: Format) -> DocumentEdit:
    old, new = old.flattened(), new.showing(new.shown).flattened()
    splices = () if old.text == new.text else map_between(old.text or "", new.text or "").splices()
    tokens = _token_changes(old, new, splices)
    before, after = ({item.key: item for item in (*doc.mentions, *doc.links)} for doc in (old, new))
    unchanged = before
    if splices or tokens:
        gold_format.check_text(old, new)
        unchanged = _only_shifted(before, after, splices)
    touched = [item for key, item in after.items() if unchanged.get(key) != item]

    def staying(items: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(unchanged.get(each.key) or after[each.key] for each in items if each.key in after)

    remaining = replace(old, text=new.text, tokens=new.tokens, mentions=staying(old.mentions), links=staying(old.links))
    completed = gold_format.normalize_items(remaining, touched) if before or after else []
    was_at = _positions(old, {})
    is_at = _positions(new, {item.key: item for item in completed} if new.shown else {})
    changes: list[Change[Item]] = [
        Change(before.get(item.key), item, is_at[item.key]) for item in completed if unchanged.get(item.key) != item
    ]
    changes += [Change(item, None, was_at[key]) for key, item in before.items() if key not in after]
    items = [item for change in changes for item in (change.before, change.after) if item]
    referred = {key for item in items for key in references(item)} - {item.key for item in items}
    context = tuple(mention for mention in old.mentions if mention.key in referred)
    scopes = None if old.scope == new.scope else (old.scope, new.scope)
    statements = _statement_changes(old, new, gold_format)
    return DocumentEdit(old.id, index, tuple(changes), context, scopes, statements, splices=splices, tokens=tokens)


def _positions(document: Document, completed: Mapping[int, Item]) -> dict[int, int]:
    """The format may have given a new mention its layer."""
    places = {item.key: place for items in (document.mentions, document.links) for place, item in enumerate(items)}
    seen = Counter[str]()
    for mention in document.mentions if document.shown else ():
        layer = layer_of(completed.get(mention.key, mention))
        places[mention.key], seen[layer] = seen[layer], seen[layer] + 1
    return places


def _only_shifted(
    before: Mapping[int, Item], after: Mapping[int, Item], splices: tuple[Splice, ...]
) -> dict[int, Item]:
    """The items as the splices alone leave them, where taking the splices back restores them too."""
    shift = Shift(splices)
    back, found = Shift(shift.undoing()), dict[int, Item]()
    for key, item in before.items():
        if not isinstance(item, Mention):
            found[key] = item
        elif key in after and back.span(span := shift.span(item.span)) == item.span:
            found[key] = replace(item, span=span)
    return found


def _token_changes(
    old: Document, new: Document, splices: tuple[Splice, ...]
) -> tuple[tuple[TokenRow, ...], tuple[TokenRow, ...]] | None:
    if old.tokens is new.tokens or not (isinstance(old.tokens, RowTable) and isinstance(new.tokens, RowTable)):
        return None
    shift = Shift(splices)
    back, ours, theirs = Shift(shift.undoing()), old.tokens.rows, new.tokens.rows
    present = set(theirs)
    pairs = list(zip(ours, shift.rows(ours), strict=True))
    # A token at a splice might not be shifted back to where it was.
    near = {each for splice in splices for each in ours[slice(*old.tokens.around(splice.at, splice.end))]}
    kept = {now: was for was, now in pairs if now in present and (was not in near or back.rows([now]) == [was])}
    gone = tuple(was for was, now in pairs if kept.get(now) is not was)
    come = tuple(each for each in theirs if each not in kept)
    return (gone, come) if gone or come else None


def _statement_changes(old: Document, new: Document, gold_format: Format) -> tuple[Change[Statement], ...]:
    before = {statement.key: (place, statement) for place, statement in enumerate(old.statements)}
    changes = []
    for place, statement in enumerate(new.statements):
        _, was = before.pop(statement.key, (0, None))
        if statement != was and (completed := gold_format.normalize_statement(statement)) != was:
            changes.append(Change(was, completed, place))
    return (*changes, *(Change(was, None, place) for place, was in before.values()))
