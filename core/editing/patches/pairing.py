"""The changes between two readings of one document. Keys and ids may differ, so items pair by what they say."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from ...model import Document, Item, Link, Mention, Statement
from ...model.arguments import arguments_of
from ...model.spans import overlap
from ..edit import Change, layer_of
from ..replay import content_of
from .draft import stretches
from .fingerprints import place_of, spot_of

_Kind = TypeVar("_Kind", Mention, Link, Statement)


def _paired(
    old: Sequence[_Kind],
    new: Sequence[_Kind],
    tests: Sequence[Callable[[_Kind], Hashable]],
    is_near: Callable[[_Kind, _Kind], bool] = lambda *_: False,
    names: Callable[[_Kind], Iterable[Hashable]] = lambda _: (),
) -> dict[int, _Kind]:
    """By a new item's key, the old one. Each test gets what the stricter ones have left. Near items share a name."""
    pairs: dict[int, _Kind] = {}
    for test in tests:
        taken, free = {each.key for each in pairs.values()}, defaultdict[Hashable, list[_Kind]](list)
        for item in (each for each in reversed(old) if each.key not in taken):
            free[test(item)].append(item)
        for item in new:
            if item.key not in pairs and (fitting := free.get(test(item))):
                pairs[item.key] = fitting.pop()
    taken = {each.key for each in pairs.values()}
    rest: dict[Hashable, list[int]] = defaultdict(list)
    for place in (place for place, each in enumerate(old) if each.key not in taken):
        for name in names(old[place]):
            rest[name].append(place)
    for item in (each for each in new if each.key not in pairs):
        others = (old[place] for place in sorted({place for name in names(item) for place in rest.get(name, ())}))
        if near := next((each for each in others if each.key not in taken and is_near(each, item)), None):
            taken.add(near.key)
            pairs[item.key] = near
    return pairs


def _changes(old: Sequence[_Kind], new: Sequence[_Kind], said: Callable[[_Kind], Hashable]) -> Iterator[Change[Any]]:
    """The new items have the keys of their partners. Removals come first and from the back, so positions hold."""
    before, kept = {each.key: each for each in old}, {each.key for each in new}
    yield from (Change(each, None, place) for place, each in reversed(_numbered(old)) if each.key not in kept)
    yield from (Change(was, each) for each in new if (was := before.get(each.key)) and said(was) != said(each))
    yield from (Change(None, each, place) for place, each in _numbered(new) if each.key not in before)


def _numbered(items: Sequence[_Kind]) -> list[tuple[int, _Kind]]:
    """Within their layers."""
    counters = defaultdict(count)
    return [(next(counters[layer_of(each)]), each) for each in items]


def _mention_says(mention: Mention) -> Hashable:
    return content_of(mention), mention.node and mention.node.iri, mention.parent, mention.children, mention.extras


def _link_says(link: Link) -> Hashable:
    return link.kind, link.type, link.members if link.id else link.ends, link.roles, link.extras


def _statement_says(statement: Statement) -> Hashable:
    return replace(statement, key=0, extras=()) if is_markup(statement) else replace(statement, key=0)


def is_markup(statement: Statement) -> bool:
    """An alignment's cell as it is written, which differs with every change of layout."""
    return any(each.startswith("<") for each in statement.extras)


def _mention_pairs(old: Document, new: Document, nests: bool) -> dict[int, Mention]:
    """Where nesting makes alternatives, the order of mentions on one span says which is the main one, and must hold."""
    ranks: dict[int, int] = {}
    stacked: set[Hashable] = set()
    for document in (old, new) if nests else ():
        seen = Counter[Hashable]()
        for mention in sorted(document.mentions, key=lambda mention: mention.key):
            ranks[id(mention)] = seen[mention.span]
            seen[mention.span] += 1
        stacked.update(span for span, number in seen.items() if number > 1)

    def is_near(a: Mention, b: Mention) -> bool:
        is_moved = overlap(a.span, b.span) or (bool(a.id) and (a.id, a.text) == (b.id, b.text))
        return is_moved and a.layer == b.layer and stacked.isdisjoint((a.span, b.span))

    def names(mention: Mention) -> list[Hashable]:
        return [*stretches(mention), *([(mention.id, mention.text)] if mention.id else [])]

    # By identity, as the two documents' keys overlap. An event in both, with other arguments in each, goes by its id.
    own = {id(m): found.get(m.key) for each in (old, new) for found in [arguments_of(each)] for m in each.mentions}
    by_arguments = (lambda m: (content_of(m), own[id(m)]), lambda m: (spot_of(m, ""), m.type, own[id(m)]))
    tests = [*(by_arguments if any(own.values()) else ()), content_of, lambda m: spot_of(m, "")]
    with_ids = [each for test in tests for each in (lambda m, test=test: (test(m), m.id), test)]
    return _paired(
        old.mentions, new.mentions, [lambda m: (m.span, ranks[id(m)])] if nests else with_ids, is_near, names
    )


def item_changes(old: Document, new: Document, nests: bool) -> list[Change[Item]]:
    pairs = _mention_pairs(old, new, nests)
    fresh = count(old.free_key())
    keys = {each.key: pairs[each.key].key if each.key in pairs else next(fresh) for each in new.mentions}

    def mapped(own: Sequence[int]) -> tuple[int, ...]:
        return tuple(keys.get(key, key) for key in own)

    def mention(item: Mention) -> Mention:
        was, parent = pairs.get(item.key, item), None if item.parent is None else mapped([item.parent])[0]
        ids = {} if was.id == item.id else {"id": was.id, "part_ids": was.part_ids}
        return replace(item, key=keys[item.key], parent=parent, children=mapped(item.children), **ids)

    links = [replace(link, members=mapped(link.members)) for link in new.links]
    link_tests = (lambda each: (_link_says(each), each.id), _link_says, lambda each: (each.kind, each.ends))
    partners = _paired(
        old.links,
        links,
        link_tests,
        lambda *_: True,
        lambda each: ((each.kind, each.id, member) for member in each.members),
    )
    links = [
        replace(link, key=was.key, id=was.id) if (was := partners.get(link.key)) else replace(link, key=next(fresh))
        for link in links
    ]
    mentions = list(map(mention, new.mentions))
    return [*_changes(old.mentions, mentions, _mention_says), *_changes(old.links, links, _link_says)]


def statement_changes(old: Document, new: Document) -> list[Change[Statement]]:
    tests = (_statement_says, place_of, lambda each: (each.subject, each.object), lambda each: each.triple[:2])
    pairs, fresh = _paired(old.statements, new.statements, tests), count(old.free_key())
    keyed = [replace(each, key=pairs[each.key].key if each.key in pairs else next(fresh)) for each in new.statements]
    changes = _changes(old.statements, keyed, _statement_says)
    return [
        Change(replace(each.before, extras=()), replace(each.after, extras=()))
        if each.before and each.after and (is_markup(each.before) or is_markup(each.after))
        else each
        for each in changes
    ]
