"""A document with its items filed by place, so that a change costs only what lies around it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ...model import Document, Item, Link, LinkKind, Mention, Statement
from ...model.arguments import Arguments, arguments_of, base_role
from ...model.clusters import is_cluster_link
from ...model.spans import overlap
from ..edit import Change, DocumentEdit, references
from ..replay import content_of
from .fingerprints import place_of, spot_of

Held = Item | Statement
_STRETCH = 64
"""Mentions are filed under each stretch of so many characters that they touch."""
_MOST_STRETCHES = 100_000
"""A span in a damaged patch can be of any length."""


def stretches(mention: Mention) -> Iterator[Hashable]:
    yield "place", place_of(mention)
    for start, end in mention.span:
        yield from range(start // _STRETCH, end // _STRETCH + 1)[:_MOST_STRETCHES]


def slots(link: Link) -> Iterator[Hashable]:
    """Two links in one slot may be two answers to one question, such as what an event's Theme is."""
    if is_cluster_link(link):
        yield from ((link.type, member) for member in link.members)
    yield frozenset(link.ends)
    if link.kind is LinkKind.ARGUMENT:
        yield link.kind, link.members[:1], base_role(link.type)


def items_of(changes: Iterable[Change[Any]]) -> list[Any]:
    return [item for change in changes for item in (change.before, change.after) if item]


class Draft:
    def __init__(self, document: Document, kind: str) -> None:
        """`kind` is that of the gold's statements."""
        self.original, self.scope, self._kind = document, document.scope, kind
        self.arguments = arguments_of(document)
        """As in the original."""
        self.items: dict[int, Held] = {}
        self._filed: dict[Hashable, set[int]] = defaultdict(set)
        self._positions: dict[int, int] = {}
        self._free_key = document.free_key()
        self._originals = {each.key: each for each in (*document.labels, *document.links)}
        for item in self._originals.values():
            self._file(item)

    def _file(self, item: Held) -> None:
        self.items[item.key] = item
        for name in self._names(item):
            self._filed[name].add(item.key)

    def _names(self, item: Held) -> Iterator[Hashable]:
        yield "spot", spot_of(item, self._kind)
        if isinstance(item, Statement):
            yield item.triple
        else:
            yield from slots(item) if isinstance(item, Link) else stretches(item)
            yield from (("refers to", key) for key in references(item))

    def _under(self, names: Iterable[Hashable]) -> list[Any]:
        return [self.items[key] for key in sorted({key for name in names for key in self._filed.get(name, ())})]

    def on_spots(self, items: Iterable[Held]) -> list[Any]:
        return self._under(("spot", spot_of(item, self._kind)) for item in items)

    def _near(self, item: Held) -> list[Any]:
        if isinstance(item, Mention):
            filed = (each for each in self._under(stretches(item)) if each.layer == item.layer)
            return [each for each in filed if overlap(each.span, item.span) or place_of(each) == place_of(item)]
        return self._under(slots(item) if isinstance(item, Link) else self._names(item))

    def beside(self, changes: Sequence[Change[Any]]) -> list[Held]:
        """What else there is on the spots of the changed items."""
        keys = {item.key for item in items_of(changes)}
        return [each for each in self.on_spots(items_of(changes)) if each.key not in keys]

    def rivals(self, changes: Sequence[Change[Any]]) -> list[Held]:
        """What else overlaps the mentions that come, go or move, or is in the slots of such links."""
        moves = (c for c in changes if len({each and spot_of(each, self._kind) for each in (c.before, c.after)}) > 1)
        moved, keys = items_of(moves), {item.key for item in items_of(changes)}
        near = {each.key: each for item in moved if not isinstance(item, Statement) for each in self._near(item)}
        return [each for key, each in near.items() if key not in keys]

    def twins(self, part: DocumentEdit, arguments: Mapping[int, Arguments]) -> int:
        """How many other items say just what one says that the part changes, or whose arguments it changes."""
        changes, links = (*part.changes, *part.statements), (each for each in part.items() if isinstance(each, Link))
        events = {link.members[0] for link in links if link.kind is LinkKind.ARGUMENT and link.members}
        items = [*(each.before for each in changes if each.before), *(m for m in part.context if m.key in events)]
        said = {(_content(item), arguments.get(item.key, ())) for item in items}
        keys = {item.key for item in (*part.items(), *items)}
        others = (each for each in self.on_spots(items) if each.key not in keys)
        return sum((_content(each), self.arguments.get(each.key, ())) in said for each in others)

    def region(self, part: DocumentEdit) -> Document:
        """All that can bear on whether the part fits."""
        wanted = (each for each in (*part.items(), *part.context) if not isinstance(each, Link) or each.entities)
        near = {each.key: each for item in wanted for each in self._near(item)}
        near |= {each.key: each for each in self._under(("refers to", key) for key in near)}
        ends = {key for each in near.values() if isinstance(each, Link) for key in each.members}
        near |= {key: self.items[key] for key in ends if key in self.items}
        mentions, links, statements = (
            tuple(near[key] for key in sorted(near) if isinstance(near[key], kind))
            for kind in (Mention, Link, Statement)
        )
        held = {"mentions": mentions, "links": links, "statements": statements}
        return replace(self.original, **held, scope=self.scope, first_new_key=self._free_key)

    def make(self, changes: Iterable[Change[Any]]) -> None:
        for change in changes:
            if change.before:
                for name in self._names(self.items.pop(change.before.key)):
                    self._filed[name].discard(change.before.key)
            if change.after:
                self._file(change.after)
                self._positions.setdefault(change.after.key, change.position)
                self._free_key = max(self._free_key, change.after.key + 1)

    def document(self) -> Document:
        pairs = ((key, self._originals.get(key), self.items.get(key)) for key in self._originals | self.items)
        net: list[Any] = [
            Change[Any](old, new, self._positions.get(key, 0)) for key, old, new in pairs if old is not new
        ]
        revised = DocumentEdit("", 0, tuple(net), statements=tuple(net)).applied_to(self.original)
        return replace(revised, scope=self.scope)


def _content(item: Held) -> Hashable:
    if isinstance(item, Statement):
        return item.triple, item.confidence, item.attributes
    return content_of(item) if isinstance(item, Mention) else (item.kind, item.type, item.ends)
