"""The part of a document that an edit can reach. Judging it alone is as quick in a long document as in a short one."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..model import Document, Fragment, Link, Mention, Span, Statement
from ..model.spans import extent

Groups = Callable[[Statement], Sequence[Hashable]]
"""Statements bear on each other only if they share one of these."""
_Item = TypeVar("_Item", Mention, Link, Statement)
_KEPT_INDEXES, _KEPT_EDITS = 128, 16


class AffectedRegion(Struct, frozen=True):
    """Nothing in it touches, is linked to or competes with anything outside it."""

    before: Document
    after: Document
    system: Document
    judged: dict[Hashable, Any] = {}
    """Shared by the regions of one edit, so that systems with the same `answers` are judged once."""

    @property
    def answers(self) -> Hashable:
        """All that it holds, without the numbers that the system's file gives its items."""
        system, golds = self.system, (self.before, self.after)
        places = {each.key: place for place, each in enumerate(system.mentions)}
        return (
            *(tuple([item.key for item in (*each.labels, *each.links)]) for each in golds),
            (system.text is None, system.scope),
            tuple([e if e.children or e.parent is not None else replace(e, key=0, id="") for e in system.mentions]),
            tuple([replace(e, key=0, id="", members=tuple(map(places.get, e.members))) for e in system.links]),
            tuple([replace(each, key=0) for each in system.statements]),
        )


class _Index:
    """Finds a document's labels by place or by group. They go by their positions."""

    def __init__(self, document: Document, groups: Groups | None) -> None:
        self.document, self.labels = document, document.labels
        self._members: dict[Hashable, list[int]] = defaultdict(list)
        for position, statement in enumerate(document.statements) if groups else ():
            for group in groups(statement) if groups else ():
                self._members[group].append(position)
        places = sorted([(extent(mention.span), position) for position, mention in enumerate(document.mentions)])
        self._starts, self._positions = [place[0] for place, _ in places], [position for _, position in places]
        self._ends = [place[1] for place, _ in places]
        self._furthest = list(accumulate(self._ends, max))
        self.is_regular = not document.in_tokens and all([0 <= start < end for (start, end), _ in places])  # noqa: C419

    def in_group(self, group: Hashable) -> Sequence[int]:
        return self._members.get(group, ())

    def touching(self, start: int, end: int) -> list[int]:
        near = range(bisect_left(self._furthest, start), bisect_right(self._starts, end))
        return [self._positions[place] for place in near if self._ends[place] >= start]

    @cached_property
    def ties(self) -> dict[int, list[Sequence[int]]]:
        """By key, the keys that a link or a family ties to it."""
        mentions, ties = self.document.mentions, defaultdict(list)
        families = [(m.key, *m.children) for m in mentions if m.children]
        families += [(m.key, m.parent) for m in mentions if m.parent is not None]
        for members in (*(link.members for link in self.document.links), *families):
            for key in members:
                ties[key].append(members)
        return ties

    @cached_property
    def position_of(self) -> dict[int, int]:
        return {label.key: position for position, label in enumerate(self.labels)}

    def cut(self, positions: set[int], with_links: bool) -> Document:
        labels: Any = tuple([self.labels[position] for position in sorted(positions)])
        if self.document.statements:
            return replace(self.document, statements=labels)
        keys = {label.key for label in labels}
        links = [link for link in self.document.links if not keys.isdisjoint(link.members)] if with_links else ()
        return replace(self.document, mentions=labels, links=tuple(links))


class _Closure:
    def __init__(self, indexes: Sequence[_Index], text: str | None, groups: Groups | None, with_links: bool) -> None:
        self._indexes, self._text, self._groups, self._with_links = indexes, text, groups, with_links
        self.found: list[set[int]] = [set() for _ in indexes]
        self._asked: set[Hashable] = set()
        self._waiting: list[tuple[_Index, Any]] = []

    def take_place(self, place: Fragment) -> None:
        if place not in self._asked:
            self._asked.add(place)
            start, end = place
            if text := self._text:  # ELEVANT widens spans to whole words.
                start, end = (
                    text.rfind(" ", 0, start) + 1,
                    found if (found := text.find(" ", end)) >= 0 else max(end, len(text)),
                )
            for side, index in enumerate(self._indexes):
                self._take(side, index.touching(start, end))

    def take_label(self, label: Mention | Statement) -> None:
        if isinstance(label, Mention):
            self.take_place(extent(label.span))
            return
        for group in self._groups(label) if self._groups else ():
            if group not in self._asked:
                self._asked.add(group)
                for side, index in enumerate(self._indexes):
                    self._take(side, index.in_group(group))

    def _take(self, side: int, positions: Iterable[int]) -> None:
        index, found = self._indexes[side], self.found[side]
        for position in positions:
            if position not in found:
                found.add(position)
                self._waiting.append((index, index.labels[position]))

    def complete(self) -> None:
        while self._waiting:
            index, label = self._waiting.pop()
            self.take_label(label)
            is_tied = isinstance(label, Mention) and (self._with_links or label.children or label.parent is not None)
            for members in index.ties.get(label.key, ()) if is_tied else ():
                if id(members) not in self._asked:
                    self._asked.add(id(members))
                    for key in filter(index.position_of.__contains__, members):
                        self.take_label(index.labels[index.position_of[key]])


def _differing(before: Sequence[_Item], after: Sequence[_Item]) -> list[_Item] | None:
    """None if the rest has changed its order, which breaks ties."""
    if before is after:
        return []
    old, new = set(map(id, before)), set(map(id, after))
    kept = [[id(item) for item in items if id(item) in others] for items, others in ((before, new), (after, old))]
    differing = [item for items, others in ((before, new), (after, old)) for item in items if id(item) not in others]
    return differing if kept[0] == kept[1] else None


class _Edit(Struct):
    documents: tuple[Document, Document]
    """They are held, so that no others get their ids."""
    changed: list[Mention | Statement] | None
    judged: dict[Hashable, Any] = {}


class AffectedRegions:
    """Cuts out affected regions. It keeps recent indexes, as an edit is judged for one system after another."""

    def __init__(self, groups: Groups | None) -> None:
        self._groups = groups
        self._indexes: dict[int, _Index] = {}
        self._edits: dict[tuple[int, int], _Edit] = {}

    def _index(self, document: Document) -> _Index:
        indexes = self._indexes  # Another thread may be at work too, so the dictionary only grows or is replaced.
        if (index := indexes.get(id(document))) is None:
            index = _Index(document, self._groups)
            self._indexes = {**dict(list(indexes.items())[-_KEPT_INDEXES:]), id(document): index}
        return index

    def _changed(self, before: Document, after: Document) -> list[Mention | Statement] | None:
        mentions, links = _differing(before.mentions, after.mentions), _differing(before.links, after.links)
        statements, changed = _differing(before.statements, after.statements), None
        if mentions is not None and links is not None and statements is not None and before.scope == after.scope:
            keys = {key for link in links for key in link.members}
            linked = [m for document in (before, after) for m in document.mentions if m.key in keys] if keys else []
            changed = [*mentions, *statements, *linked]
        if changed and 3 * len(changed) > len(after.labels) + 6:
            changed = None
        return changed

    def of_edit(self, before: Document, after: Document, system: Document) -> AffectedRegion | None:
        """None where the whole document has to be judged."""
        edits, pair = self._edits, (id(before), id(after))
        if (edit := edits.get(pair)) is None:
            edit = _Edit((before, after), self._changed(before, after))
            self._edits = {**dict(list(edits.items())[-_KEPT_EDITS:]), pair: edit}
        region = None if edit.changed is None else self._around((before, after, system), edit.changed, (), True)
        return region and replace(region, judged=edit.judged)

    def at(self, gold: Document, system: Document, span: Span) -> AffectedRegion | None:
        """Enough for the verdicts on the mentions there."""
        return self._around((gold, gold, system), (), span, False)

    def _around(
        self, documents: Sequence[Document], labels: Iterable[Mention | Statement], span: Span, with_links: bool
    ) -> AffectedRegion | None:
        before, after, system = documents
        indexes = list(map(self._index, (after, system) if before is after else documents))
        if not all(index.is_regular for index in indexes) or system.text not in (None, after.text):
            return None
        closure = _Closure(indexes, after.text, self._groups, with_links)
        for label in labels:
            closure.take_label(label)
        for place in span:
            closure.take_place(place)
        closure.complete()
        parts = [index.cut(found, with_links) for index, found in zip(indexes, closure.found, strict=True)]
        return AffectedRegion(parts[0], parts[-2], parts[-1])
