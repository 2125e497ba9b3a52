"""What one annotator says of one document: which gold labels it backs, and what it has instead or besides."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct

from ..model import NIL, Document, Mention, Span
from ..model.arguments import are_compatible, arguments_of, counterparts
from ..model.spans import extent, overlap, shared_size
from ..scoring import Verdict
from .inputs import Label, ReviewInput, place_of


class Ballot(Struct):
    backed: set[int] = set()
    """The keys of the gold's labels that it has too."""
    abstained: set[int] = set()
    """It is not asked for such mentions, or sees one there and does not know its entity."""
    dissent: list[tuple[Label | None, Label]] = []
    """Its other answers, each with the gold label that it would replace."""


class GoldIndex:
    """A document's mentions by place. An alternative reading speaks for the mention at the head of its family."""

    def __init__(self, inputs: ReviewInput, document: Document) -> None:
        self.document, self._inputs = document, inputs
        self._by_key = {mention.key: mention for mention in document.mentions}
        self.at: dict[Hashable, list[Mention]] = defaultdict(list)
        for mention in document.mentions:
            self.at[place_of(mention)].append(mention)
        self.heads = sorted(filter(self.counts, self._heads()), key=lambda mention: extent(mention.span))
        self._starts = [extent(mention.span)[0] for mention in self.heads]
        self._longest = max((end - start for start, end in (extent(m.span) for m in self.heads)), default=0)

    def _heads(self) -> Iterable[Mention]:
        return (mention for mention in self.document.mentions if mention.parent not in self._by_key)

    def counts(self, mention: Mention) -> bool:
        return self.is_in_scope(mention.span) and (
            self._inputs.are_peers or not self._inputs.task.why_unscored(mention)
        )

    def is_in_scope(self, span: Span) -> bool:
        scope, (start, end) = self.document.scope, extent(span)
        return scope is None or self._inputs.are_peers or (scope[0] <= start and end <= scope[1])

    def head_of(self, mention: Mention) -> Mention:
        for _ in self._by_key:  # A file may make two mentions each other's parent.
            if mention.parent not in self._by_key:
                break
            mention = self._by_key[mention.parent]
        return mention

    def overlapping(self, span: Span) -> Iterator[Mention]:
        start, end = extent(span)
        near = self.heads[bisect_left(self._starts, start - self._longest) : bisect_left(self._starts, end)]
        return (mention for mention in near if overlap(mention.span, span))


def ballot_on(gold: GoldIndex, answers: Document, inputs: ReviewInput) -> Ballot:
    if inputs.task.adapter:
        return _on_statements(gold.document, answers, inputs)
    ballot, others = Ballot(), []
    ignored = {each.key for each in gold.heads if not (inputs.are_peers or inputs.task.asks_for(each))}
    ballot.abstained.update(ignored)
    pairs = counterparts(gold.document, answers, inputs.label) if arguments_of(answers) else None

    def on_its_span(answer: Mention) -> Sequence[Mention]:
        if pairs is None or not answer.is_event:
            return gold.at.get(place_of(answer), ())
        return [pairs[answer.key]] if answer.key in pairs else []

    for answer in (each for each in answers.mentions if each.parent is None and gold.counts(each)):
        here, label = on_its_span(answer), inputs.label(answer)
        same = [gold.head_of(mention).key for mention in here if inputs.label(mention) == label]
        free = [key for key in same if key not in ballot.backed]
        # Only an annotator's second mark on one span is meant.
        if free or (same and not inputs.are_peers):
            ballot.backed.update(free[:1])
        elif label == NIL:
            ballot.abstained.update(gold.head_of(mention).key for mention in here)
        else:
            others.append(answer)
    spoken_for = ballot.backed | ignored
    for answer in others:
        here = sorted(on_its_span(answer), key=lambda mention: mention.parent is not None)
        own = inputs.arguments(answers, answer)
        near = [
            each
            for each in gold.overlapping(answer.span)
            if place_of(each) != place_of(answer) and are_compatible(inputs.arguments(gold.document, each), own)
        ]
        near.sort(key=lambda mention: -shared_size(mention.span, answer.span))
        rivals = (each for each in (*here, *near) if gold.head_of(each).key not in spoken_for)
        ballot.dissent.append((next(rivals, None), answer))
    return ballot


def _on_statements(gold: Document, answers: Document, inputs: ReviewInput) -> Ballot:
    ballot = Ballot()
    for case in inputs.task.statement_cases(gold, answers, next(iter(inputs.task.matchings))):
        if case.gold and case.verdict is Verdict.CORRECT:
            ballot.backed.add(case.gold.key)
        elif case.gold and not case.verdict.is_error:
            ballot.abstained.add(case.gold.key)
        elif case.system and case.verdict.is_error:
            ballot.dissent.append((case.gold, case.system))
    return ballot
