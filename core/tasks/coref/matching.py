"""Which mentions count, and which of the two sides are the same one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from collections.abc import Set as AbstractSet
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...model.clusters import clusters_of, is_coreference
from ...model.corpus import Document
from ...model.items import Mention
from ...model.spans import merged
from ...model.tokens import WordTable, head_place
from ...scoring.assignment import best_pairs

EXACT, HEAD, PARTIAL = "exact", "head", "partial"
_WORD = re.compile(r"\w+|\S")


class Rules(Struct, frozen=True):
    match: str
    singletons: bool
    pairs_zeros: bool = True
    is_corefud: bool = False


class Marked(Struct, frozen=True):
    """A mention as the scorers see it. Words sort as in the text."""

    mention: Mention
    words: tuple[Any, ...]
    head: Any
    parents: frozenset[tuple[str, ...]] | None
    """Of a zero, with their relations."""

    @property
    def key(self) -> int:
        return self.mention.key

    def identity(self, rules: Rules) -> Hashable:
        return self.words, self.head if rules.match == HEAD else None


def _order(name: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]{1,18}", name)))


def _marked(mention: Mention, own: Document, gold: Document) -> Marked:
    """Without a table of words, they are found in the text, or else the fragments stand for them."""
    table, text, names = gold.tokens, gold.text, tuple[str, ...]()
    if isinstance(table, WordTable):
        names = mention.tokens or tuple(table.ids[n] if table.ids else str(n) for n in table.places_in(mention.span))
    found = (word.span() for fragment in merged(mention.span) for word in _WORD.finditer(text or "", *fragment))
    words = tuple(map(_order, names or mention.tokens)) or tuple(found) or mention.span or ((),)
    place, parents = min(head_place(mention), len(words) - 1), None
    if names and "." in names[place] and isinstance(tree := own.tokens if mention.tokens else table, WordTable):
        written = tree.parents[tree.ids.index(names[place])]
        parents = frozenset(each.partition(":")[::2] for each in written.split("|") if ":" in each)
    return Marked(mention, words, words[place], parents)


class Side:
    def __init__(self, document: Document, gold: Document, rules: Rules, repeatable: Callable[[Marked], bool]) -> None:
        """Only a mention that is `repeatable` counts more than once in the CoNLL scorer."""
        links = tuple(filter(is_coreference, document.links))
        leaders = {key: each.members[0] for each in clusters_of(replace(document, links=links)) for key in each.members}
        groups, self.left_out = defaultdict[int, list[Marked]](list), list[tuple[Mention, str]]()
        for mention in document.mentions:
            groups[leaders.get(mention.key, mention.key)].append(_marked(mention, document, gold))
        self.clusters: list[list[Marked]] = []
        seen = set[Hashable]()
        for group in groups.values():
            seen, kept = set[Hashable]() if rules.is_corefud else seen, list[Marked]()
            for each in group:
                if each.identity(rules) in seen and (rules.is_corefud or not repeatable(each)):
                    self.left_out.append((each.mention, "it repeats a mention"))
                else:
                    kept.append(each)
                    seen.add(each.identity(rules))
            if len(kept) == 1 and not rules.singletons:
                self.left_out.append((kept[0].mention, "it is in no cluster"))
            elif kept:
                self.clusters.append(kept)
        self.cluster_of = {each.key: number for number, own in enumerate(self.clusters) for each in own}
        everything = (each for own in self.clusters for each in own)
        self.marked = sorted(everything, key=lambda each: (each.words[0], each.words[-1], len(each.words)))


class Comparison:
    def __init__(self, gold: Document, system: Document | None, rules: Rules) -> None:
        self.gold = Side(gold, gold, rules, lambda _: True)
        uses = Counter(each.words for each in self.gold.marked)
        self.system = Side(system or Document(""), gold, rules, lambda each: uses[each.words] != 1)
        self.pairs: dict[int, Marked] = {}
        """By the key of the gold's mention."""
        if rules.pairs_zeros:
            zeros = ([each for each in side if each.parents is not None] for side in self._free())
            self._assign(next(zeros), next(zeros), lambda each: each.head[:1], lambda each: [each.head[:1]], _likeness)
        ours, theirs = self._free()
        piles = defaultdict[Hashable, list[Marked]](list)
        for each in reversed(theirs):
            piles[each.identity(rules)].append(each)
        self.pairs |= {each.key: pile.pop() for each in ours if (pile := piles.get(each.identity(rules)))}
        if rules.match == HEAD:
            self._assign(*self._free(), lambda each: each.head, lambda each: [each.head], _share)
        elif rules.match == PARTIAL:
            self._assign(*self._free(), lambda each: each.head, lambda each: each.words, _share_inside)
        self.cells = Counter(
            (self.gold.cluster_of[key], self.system.cluster_of[e.key]) for key, e in self.pairs.items()
        )

    def _free(self) -> tuple[list[Marked], list[Marked]]:
        taken = {each.key for each in self.pairs.values()}
        return [e for e in self.gold.marked if e.key not in self.pairs], [
            e for e in self.system.marked if e.key not in taken
        ]

    def _assign(
        self,
        ours: list[Marked],
        theirs: list[Marked],
        needs: Callable[[Marked], Hashable],
        offers: Callable[[Marked], Iterable[Hashable]],
        weight: Callable[[Marked, Marked], float],
    ) -> None:
        """Only an answer that offers what a gold mention needs is weighed against it."""
        columns = defaultdict[Hashable, list[int]](list)
        for column, answer in enumerate(theirs):
            for each in offers(answer):
                columns[each].append(column)
        cells = ((row, column) for row, each in enumerate(ours) for column in columns.get(needs(each), ()))
        weights = {cell: value for cell in cells if (value := weight(ours[cell[0]], theirs[cell[1]]))}
        self.pairs |= {ours[row].key: theirs[column] for row, column in best_pairs(weights, len(ours), len(theirs))}


def _f1(ours: AbstractSet[Hashable], theirs: AbstractSet[Hashable]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _likeness(label: Marked, answer: Marked) -> float:
    ours, theirs = label.parents or frozenset(), answer.parents or frozenset()
    return 10 * _f1(ours, theirs) + _f1({each for each, _ in ours}, {each for each, _ in theirs})


def _share(label: Marked, answer: Marked) -> float:
    return len(set(label.words).intersection(answer.words)) / len(label.words)


def _share_inside(label: Marked, answer: Marked) -> float:
    return _share(label, answer) * set(label.words).issuperset(answer.words)
