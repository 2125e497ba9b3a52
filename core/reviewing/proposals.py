"""From a candidate to the edits that would follow it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ..checks.findings import Fix
from ..editing import EditError, accept_prediction, links, mentions, statements
from ..editing.links import LinkType
from ..editing.vocabulary import Vocabulary
from ..formats import NotStorableError, format_named
from ..model import Corpus, Document, LinkKind, Mention, Statement
from ..model.arguments import base_role, counterparts
from ..model.items import MISSING_KEY
from ..model.spans import extent, fits
from ..scoring import Case, Verdict
from ..scoring.cases import StatementCase
from ..text.wording import quote
from .candidates import Candidate, Kind
from .inputs import Label, ReviewInput, place_of
from .questions import change_of, choice_title, summary_of, words_of
from .suspects import Proposal
from .ties import with_agreed_ties

CHANGED = "The gold has been changed here."


def event_words(inputs: ReviewInput, document: Document, event: Label) -> str:
    """Names an event's arguments, as an addition to its words."""
    own = inputs.arguments(document, event)
    words = (f"{each.role} {quote(document.text_of(Mention(0, each.span)), 25)}" for each in own)
    return f" ({', '.join(words)})" if own else ""


def obstacle_for(
    inputs: ReviewInput, index: int, gold: Label | None, candidates: list[Candidate]
) -> Callable[[Corpus], str]:
    """A gold label must be as it was. Where there is none, the gold must have gained nothing."""
    added = [candidate.item for candidate in candidates]

    def state(corpus: Corpus) -> object:
        document = corpus.documents[index]
        if gold is not None:
            return [inputs.plain_key(index, each) for each in document.labels if each.key == gold.key]
        if adapter := inputs.task.adapter:
            topics = {adapter.topic(each) for each in added if isinstance(each, Statement)}
            wanted = {adapter.identity(each) for each in added if isinstance(each, Statement)}
            if adapter.has_one_answer:
                return sum(adapter.topic(each) in topics for each in document.statements)
            return sum(adapter.identity(each) in wanted for each in document.statements)
        events = [
            (candidate.source, candidate.item)
            for candidate in candidates
            if candidate.source and is_one_of_several(inputs, candidate)
        ]
        has_events = [item.key in counterparts(document, source, inputs.label) for source, item in events]
        others = (candidate.item for candidate in candidates if not is_one_of_several(inputs, candidate))
        places = {place_of(each) for each in others if isinstance(each, Mention)}
        return has_events, sum(place_of(each) in places for each in document.mentions)

    def obstacle(corpus: Corpus) -> str:
        is_untouched = corpus.documents[index] is inputs.gold.documents[index]
        return "" if is_untouched or state(corpus) == state(inputs.gold) else CHANGED

    return obstacle


def is_one_of_several(inputs: ReviewInput, candidate: Candidate) -> bool:
    """An annotator's event to add, which shares its trigger with another."""
    return candidate.source is not None and inputs.shares_trigger(candidate.source, candidate.item)


def proposal_for(inputs: ReviewInput, candidate: Candidate) -> Proposal:
    take, both = (_StatementEdits if inputs.task.adapter else _MentionEdits)(inputs, candidate).edits()

    def fix(title: str, revise: Callable[[Corpus], Document]) -> Fix:
        return Fix(title, lambda gold: {candidate.index: revise(gold)})

    return Proposal(
        fix(_title(inputs, candidate), take),
        " ".join(candidate.reasons),
        both and fix(*both),
        candidate.answer,
        tuple(inputs.annotators[number].name for number in candidate.voters),
        choice=choice_title(inputs, candidate),
        summary=summary_of(inputs, candidate),
        change=change_of(inputs, candidate),
    )


def _title(inputs: ReviewInput, candidate: Candidate) -> str:
    old, new = (
        each and quote(words_of(inputs, candidate.index, each), 70) for each in (candidate.gold, candidate.answer)
    )
    if candidate.gold and inputs.shares_trigger(document := inputs.gold.documents[candidate.index], candidate.gold):
        old = f"{old}{event_words(inputs, document, candidate.gold)}"
    if candidate.source:
        new = f"{new}{event_words(inputs, candidate.source, candidate.item)}"
    if candidate.answer is None:
        return f"Delete {old}"
    if isinstance(candidate.answer, Statement):
        assert inputs.task.adapter
        instead = isinstance(candidate.gold, Statement) and inputs.task.adapter.difference(
            candidate.gold, candidate.answer
        )
        return f"Change {old} to {instead or new}" if candidate.gold else f"Add {new}"
    label = inputs.named(candidate.answer)
    if candidate.gold is None:
        return f"Add {'an alternative: ' * _is_alternative(inputs, candidate)}{new} as {label}"
    if candidate.kind is Kind.RELABEL:
        return f"Change {old} from {inputs.named(candidate.gold)} to {label}"
    title = f"Change the span {old} to {new}" + ("" if label == inputs.named(candidate.gold) else f", as {label}")
    absorbed = candidate.in_the_way if format_named(inputs.gold.format).capabilities.token_rows else ()
    return title + "".join(f", and delete {quote(words_of(inputs, candidate.index, each), 40)}" for each in absorbed)


def _is_alternative(inputs: ReviewInput, candidate: Candidate) -> bool:
    """Where a gold has alternative readings, its main ones do not overlap. An annotator's are taken as they are."""
    can = format_named(inputs.gold.format).capabilities
    return can.alternatives and candidate.gold is None and bool(candidate.in_the_way) and not inputs.are_peers


def can_be_held(inputs: ReviewInput, candidate: Candidate) -> bool:
    """Whether the gold's format can store what the candidate proposes."""
    own, answer, document = format_named(inputs.gold.format), candidate.answer, inputs.gold.documents[candidate.index]
    if not (isinstance(answer, Mention) and answer.span and own.capabilities.edits):
        return True
    if document.text is not None and not fits(document.text, answer.span):
        return False
    if own.capabilities.single_words and " " in f"{answer.type}{answer.entity}".strip():
        return " " not in Vocabulary(inputs.gold, inputs.task).own_spelling(answer.type) + (answer.entity or "")
    if not own.capabilities.token_rows:
        return True
    left = replace(document, mentions=() if candidate.gold else candidate.in_the_way)
    try:
        own.normalize_items(left, [Mention(MISSING_KEY, (extent(answer.span),))])
    except NotStorableError:
        return False
    return True


_Revise = Callable[[Corpus], Document]
_Edits = tuple[_Revise, tuple[str, _Revise] | None]


class _MentionEdits:
    def __init__(self, inputs: ReviewInput, candidate: Candidate) -> None:
        assert not isinstance(candidate.gold, Statement) and not isinstance(candidate.answer, Statement)
        self._inputs, self._index, self._gold, self._answer = inputs, candidate.index, candidate.gold, candidate.answer
        self._can, self._source = format_named(inputs.gold.format).capabilities, candidate.source
        self._voters = candidate.voters
        self._in_the_way, self._is_alternative = candidate.in_the_way, _is_alternative(inputs, candidate)

    def edits(self) -> _Edits:
        inputs, gold, answer, can = self._inputs, self._gold, self._answer, self._can
        what = quote(words_of(inputs, self._index, answer or gold or Mention(0, ())), 40)
        if answer and can.alternatives and (gold or self._is_alternative):
            take = self._accept_too if self._is_alternative else self._take
            return take, (f"Add an alternative: {what} as {inputs.named(answer)}", self._accept_too)
        if not (gold and answer) and "optional" in (can.attributes or ()):
            return self._take, (f"Mark {what} as optional" if gold else f"Add {what} as optional", self._accept_too)
        return self._take, None

    def _fields(self, corpus: Corpus) -> dict[str, Any]:
        assert self._answer
        vocabulary = Vocabulary(corpus, self._inputs.task)
        fields = accept_prediction.answer_fields(
            self._answer, self._gold, vocabulary, self._can, self._inputs.entity_of
        )
        if self._inputs.are_peers and not self._answer.node:
            fields |= mentions.labels_of(self._answer) | ({"note": self._answer.note} if self._answer.note else {})
        return fields

    def _take(self, corpus: Corpus) -> Document:
        document = corpus.documents[self._index]
        if self._gold is None:
            return self._with_ties(self._with_arguments(mentions.add(document, **self._fields(corpus))))
        if self._answer is None:
            return mentions.delete(document, self._gold.key)
        for other in self._in_the_way if self._can.token_rows else ():
            if document.mention(other.key) not in (None, other):
                raise EditError(CHANGED)
            document = mentions.delete(document, other.key)
        return mentions.update(document, self._gold.key, **self._fields(corpus))

    def _with_ties(self, document: Document) -> Document:
        source = self._inputs.annotators[self._voters[0]].predictions[self._index] if self._voters else None
        if not (self._inputs.are_peers and source and self._answer):
            return document
        return with_agreed_ties(self._inputs, self._index, document, source, self._answer.key)

    def _with_arguments(self, document: Document) -> Document:
        """Gives the event just added those of the annotator's arguments that the gold has mentions for."""
        if not (self._source and self._answer and self._can.arguments):
            return document
        event, pairs = (
            document.mentions[-1],
            counterparts(replace(document, mentions=document.mentions[:-1]), self._source, self._inputs.label),
        )
        for link in (each for each in self._source.links if each.kind is LinkKind.ARGUMENT):
            if link.members[0] == self._answer.key and (end := pairs.get(link.members[1])):
                with suppress(EditError):  # The annotator has this argument twice.
                    document = links.add(document, event.key, end.key, LinkType(link.kind, base_role(link.type)))
        return document

    def _accept_too(self, corpus: Corpus) -> Document:
        document = corpus.documents[self._index]
        # As it is now: it may have gained an alternative since the search.
        gold = self._gold and document.mention(self._gold.key)
        if self._gold and gold is None:
            raise EditError(CHANGED)
        fields = self._fields(corpus) if self._answer else {}
        return accept_prediction.accept_too(document, Case(gold, self._answer, Verdict.WRONG), fields)


class _StatementEdits:
    def __init__(self, inputs: ReviewInput, candidate: Candidate) -> None:
        assert (
            inputs.task.adapter
            and not isinstance(candidate.gold, Mention)
            and not isinstance(candidate.answer, Mention)
        )
        self._inputs, self._candidate, self._adapter = inputs, candidate, inputs.task.adapter
        self._case = StatementCase(candidate.gold, candidate.answer, Verdict.WRONG)

    def edits(self) -> _Edits:
        can_be_open = self._adapter.unknown and format_named(self._inputs.gold.format).capabilities.unknown_relations
        title = f"Mark {quote(self._inputs.named(self._case.statement), 70)} as unknown ({self._adapter.unknown})"
        return self._take, (title, self._make_unknown) if can_be_open else None

    def _take(self, corpus: Corpus) -> Document:
        inputs, index = self._inputs, self._candidate.index
        document, said = corpus.documents[index], inputs.annotators[self._candidate.voters[0]].predictions[index]
        cases = inputs.task.statement_cases(document, said, next(iter(inputs.task.matchings)))
        return statements.take(document, self._case, cases, self._adapter)

    def _make_unknown(self, corpus: Corpus) -> Document:
        document, adapter = corpus.documents[self._candidate.index], self._adapter
        if self._case.gold:
            return statements.with_relation(document, self._case.gold, adapter.unknown, adapter)
        return statements.add(
            document, adapter.accepted(replace(self._case.statement, predicate=adapter.unknown), document)
        )
