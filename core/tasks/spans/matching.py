"""One-to-one pairs of spans. Equal spans pair first; the rest pair from left to right, as nervaluate pairs them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct

from ...model import Mention, Span
from ...model.spans import overlap


class Marked(Struct, frozen=True, order=True, gc=False):
    """A scored mention. Sorting these makes the scores independent of the order of lines."""

    span: Span
    """Merged, in characters or in tokens."""
    type: str
    attributes: tuple[tuple[str, str], ...]
    key: int
    mention: Mention


Pair = tuple[Marked, Marked]
Choice = Callable[[list[Marked], Marked], Marked | None]
"""Picks one of the free gold spans that an answer overlaps, or none."""


class Matched(Struct, frozen=True):
    """Each step gives a new value, with more pairs and fewer free spans."""

    pairs: Sequence[Pair]
    gold: Sequence[Marked]
    system: Sequence[Marked]
    """Those that are still free, sorted."""

    def by_equal(self, feature: Callable[[Marked], Hashable]) -> "Matched":
        if not (self.gold and self.system):
            return self
        piles: dict[Hashable, deque[Marked]] = defaultdict(deque)
        for label in self.gold:
            piles[feature(label)].append(label)
        return self._with([(pile.popleft(), each) for each in self.system if (pile := piles.get(feature(each)))])

    def by_overlap(self, choose: Choice) -> "Matched":
        labels = [label for label in self.gold if label.span]
        taken: set[int] = set()
        pairs, first = [], 0
        for answer in (answer for answer in self.system if answer.span):
            start, end = answer.span[0][0], answer.span[-1][1]
            while first < len(labels) and (labels[first].key in taken or labels[first].span[-1][1] <= start):
                first += 1
            last = first
            while last < len(labels) and labels[last].span[0][0] < end:
                last += 1
            free = [each for each in labels[first:last] if each.key not in taken and overlap(each.span, answer.span)]
            if free and (label := choose(free, answer)):
                taken.add(label.key)
                pairs.append((label, answer))
        return self._with(pairs)

    def by_stacked_type(self, choose: Choice) -> "Matched":
        """Where a side has several types on one span, the right type pairs first, whatever the others are called."""
        gold, system = (Counter(each.span for each in side) for side in (self.gold, self.system))
        if len(gold) == len(self.gold) and len(system) == len(self.system):
            return self

        def of_type(labels: list[Marked], answer: Marked) -> Marked | None:
            alike = [each for each in labels if each.type == answer.type and gold[each.span] + system[answer.span] > 2]
            return choose(alike, answer) if alike else None

        return self.by_overlap(of_type)

    def by_type(self) -> list["Matched"]:
        """The free spans of each type, on their own."""
        sides: dict[str, tuple[list[Marked], list[Marked]]] = defaultdict(lambda: ([], []))
        for side, spans in enumerate((self.gold, self.system)):
            for each in spans:
                sides[each.type][side].append(each)
        return [Matched((), gold, system) for gold, system in sides.values()]

    def _with(self, pairs: list[Pair]) -> "Matched":
        if not pairs:
            return self
        labels, answers = {label.key for label, _ in pairs}, {answer.key for _, answer in pairs}
        return Matched(
            [*self.pairs, *pairs],
            [label for label in self.gold if label.key not in labels],
            [answer for answer in self.system if answer.key not in answers],
        )


def leftmost(labels: list[Marked], answer: Marked) -> Marked:
    return labels[0]


def closest_of_type(text: str | None) -> Choice:
    """With a text, distance is in words, so that a corpus scores the same as tags and as offsets."""

    def gap(first: int, second: int) -> int:
        return len(text[min(first, second) : max(first, second)].split()) if text else abs(first - second)

    def choose(labels: list[Marked], answer: Marked) -> Marked:
        def distance(label: Marked) -> int:
            return gap(label.span[0][0], answer.span[0][0]) + gap(label.span[-1][1], answer.span[-1][1])

        if alike := [label for label in labels if label.type == answer.type]:
            return min(alike, key=distance)
        return next((label for label in labels if label.span == answer.span), labels[0])

    return choose
