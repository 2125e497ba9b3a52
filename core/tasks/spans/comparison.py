"""One gold document against one system document. Tallies and cases both start here."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...model import Document, Mention, Span
from ...model.nuggets import token_ids
from ...model.ordering import natural_order
from ...model.spans import extent, joined_at_line_breaks, merged
from ...scoring.cases import Verdict
from .keys import EXACT, FN, FP, HALF, PARTIAL, STRICT, TP, TYPE
from .matching import Marked, Matched, closest_of_type, leftmost

Judgement = tuple[Verdict, str]
_OUTSIDE = Verdict.IGNORED, "Not scored: it is outside the evaluated part"


class Comparison:
    def __init__(self, gold: Document, system: Document | None) -> None:
        self.gold, self.system, self.is_answered = gold, system or Document(""), system is not None
        self._in_tokens = gold.in_tokens or self.system.in_tokens
        self._closest = closest_of_type(None if self._in_tokens else gold.text)
        self.unscored_gold = {m.key: reason for m in gold.mentions if (reason := self._why_unscored(m))}
        self.unscored_system = self._unscored_answers() if gold.scope or self.unscored_gold else {}
        self.labels = self._marked(m for m in gold.mentions if m.key not in self.unscored_gold)
        self.answers = self._marked(m for m in self.system.mentions if m.key not in self.unscored_system)
        # Of several events on one trigger, those with the same attributes belong together.
        alike = Matched((), self.labels, self.answers).by_equal(lambda each: (each.span, each.type, each.attributes))
        alike = alike.by_equal(lambda each: (each.span, each.type))
        self.same = alike.pairs
        """Equal in span and type, and so correct in every matching."""
        self._rest = Matched((), alike.gold, alike.system)

    def rest(self, matching: str) -> Matched:
        """What becomes of the spans that are not in `same`."""
        if matching != TYPE:
            return self._by_place
        rest = self._rest.by_stacked_type(self._closest) if self._rest.gold and self._rest.system else self._rest
        return rest.by_overlap(self._closest)

    def rest_by_type(self, matching: str) -> Iterator[tuple[str, Marked]]:
        """Their outcomes when each type is scored alone. FP is that of an answer, any other that of a gold span."""
        for group in (self._rest,) if matching in (STRICT, EXACT) else self._groups:
            if matching in (PARTIAL, TYPE) and group.gold and group.system:
                group = group.by_overlap(leftmost if matching == PARTIAL else self._closest)
            yield from ((HALF if matching == PARTIAL else TP, label) for label, _ in group.pairs)
            yield from ((FN, label) for label in group.gold)
            yield from ((FP, answer) for answer in group.system)

    @cached_property
    def _by_place(self) -> Matched:
        return self._rest.by_equal(lambda each: each.span).by_overlap(leftmost)

    @cached_property
    def _groups(self) -> list[Matched]:
        return self._rest.by_type()

    def _why_unscored(self, label: Mention) -> Judgement | None:
        if self._is_outside(label):
            return _OUTSIDE
        if label.parent is not None:
            return Verdict.UNUSED, "Not scored: it is an alternative reading"
        if label.attributes and not label.part_ids and label.attribute("optional") is not None:
            return Verdict.IGNORED, "Not scored: it is optional"
        return None

    def _unscored_answers(self) -> dict[int, Judgement]:
        free = {m.span for m in self.gold.mentions if m.key in self.unscored_gold}
        free -= {m.span for m in self.gold.mentions if m.key not in self.unscored_gold}
        allowed = Verdict.IGNORED, "Not scored: the gold allows this span but does not require it"
        return {
            answer.key: _OUTSIDE if self._is_outside(answer) else allowed
            for answer in self.system.mentions
            if self._is_outside(answer) or answer.span in free
        }

    def _is_outside(self, mention: Mention) -> bool:
        if self.gold.scope is None:
            return False
        start, end = extent(mention.span)
        return start < self.gold.scope[0] or end > self.gold.scope[1]

    def _marked(self, mentions: Iterable[Mention]) -> list[Marked]:
        return sorted(Marked(self._units(m), m.type, _scored_attributes(m), m.key, m) for m in mentions)

    def _units(self, mention: Mention) -> Span:
        if not self._in_tokens:
            # brat cannot hold a line break inside a fragment, so it splits there what other formats keep whole.
            text = self.gold.text if mention.span[1:] else None
            return (joined_at_line_breaks(text, mention.span) if text else merged(mention.span)) or mention.span
        numbers = (self._token_numbers[each] for each in token_ids(mention, self.gold))
        return merged(tuple((number, number + 1) for number in numbers))

    @cached_property
    def _token_numbers(self) -> dict[str, int]:
        ids = {each for m in (*self.gold.mentions, *self.system.mentions) for each in token_ids(m, self.gold)}
        return {each: number for number, each in enumerate(sorted(ids, key=natural_order))}


def _scored_attributes(mention: Mention) -> tuple[tuple[str, str], ...]:
    """The attributes of brat and TBF. ELEVANT's flags say how to score a label, and are no answers."""
    return mention.attributes if mention.part_ids or mention.is_event else ()


def verdict_of(label: Marked, answer: Marked, matching: str) -> Verdict:
    """Of a pair that differs in span or type."""
    if matching == TYPE:
        return Verdict.CORRECT if label.type == answer.type else Verdict.WRONG
    if matching != STRICT and label.span == answer.span:
        return Verdict.CORRECT
    return Verdict.PARTIAL if matching == PARTIAL else Verdict.WRONG
