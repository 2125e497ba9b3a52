"""From a lead to the edits that would follow it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ..editing import EditError, answers, links, mappings, mentions, statements
from ..editing.links import LinkType
from ..editing.vocabulary import Vocabulary
from ..formats import NotStorableError, format_named
from ..formats.mappings import UNKNOWN
from ..model import Corpus, Document, LinkKind, Mention, Statement
from ..model.arguments import base_role, counterparts
from ..model.items import MISSING_KEY
from ..model.problems import quoted
from ..model.spans import extent, fits
from ..scoring import Case, Verdict
from ..scoring.alignment.phrasing import MappingPhrasing, as_accepted
from ..scoring.cases import StatementCase
from .findings import Fix
from .leads import Kind, Lead
from .subject import Label, Subject, place_of
from .suspects import Proposal

CHANGED = "The gold has been changed here."


def words_of(subject: Subject, index: int, item: Label) -> str:
    if isinstance(item, Statement):
        return subject.named(item)
    return subject.gold.documents[index].text_of(item) or ",".join(item.tokens)


def event_words(subject: Subject, document: Document, event: Label) -> str:
    """Names an event's arguments, as an addition to its words."""
    own = subject.arguments(document, event)
    words = (f"{each.role} {quoted(document.text_of(Mention(0, each.span)), 25)}" for each in own)
    return f" ({', '.join(words)})" if own else ""


def obstacle_for(subject: Subject, index: int, gold: Label | None, leads: list[Lead]) -> Callable[[Corpus], str]:
    """A gold label must be as it was. Where there is none, the gold must have gained nothing."""
    added = [lead.item for lead in leads]

    def state(corpus: Corpus) -> object:
        document = corpus.documents[index]
        if gold is not None:
            return [subject.plain_key(index, each) for each in document.labels if each.key == gold.key]
        if phrasing := subject.task.phrasing:
            topics = {phrasing.topic(each) for each in added if isinstance(each, Statement)}
            wanted = {phrasing.identity(each) for each in added if isinstance(each, Statement)}
            if isinstance(phrasing, MappingPhrasing):
                return sum(phrasing.topic(each) in topics for each in document.statements)
            return sum(phrasing.identity(each) in wanted for each in document.statements)
        events = [(lead.source, lead.item) for lead in leads if lead.source and is_one_of_several(subject, lead)]
        has_events = [item.key in counterparts(document, source, subject.label) for source, item in events]
        others = (lead.item for lead in leads if not is_one_of_several(subject, lead))
        places = {place_of(each) for each in others if isinstance(each, Mention)}
        return has_events, sum(place_of(each) in places for each in document.mentions)

    def obstacle(corpus: Corpus) -> str:
        is_untouched = corpus.documents[index] is subject.gold.documents[index]
        return "" if is_untouched or state(corpus) == state(subject.gold) else CHANGED

    return obstacle


def is_one_of_several(subject: Subject, lead: Lead) -> bool:
    """An annotator's event to add, which shares its trigger with another."""
    return lead.source is not None and subject.shares_trigger(lead.source, lead.item)


def proposal_for(subject: Subject, lead: Lead) -> Proposal:
    take, both = (_StatementEdits if subject.task.phrasing else _MentionEdits)(subject, lead).edits()

    def fix(title: str, revise: Callable[[Corpus], Document]) -> Fix:
        return Fix(title, lambda gold: {lead.index: revise(gold)})

    return Proposal(
        fix(_title(subject, lead), take),
        " ".join(lead.reasons),
        both and fix(*both),
        lead.answer,
        tuple(subject.voices[number].name for number in lead.voters),
    )


def _title(subject: Subject, lead: Lead) -> str:
    old, new = (each and quoted(words_of(subject, lead.index, each), 70) for each in (lead.gold, lead.answer))
    if lead.gold and subject.shares_trigger(document := subject.gold.documents[lead.index], lead.gold):
        old = f"{old}{event_words(subject, document, lead.gold)}"
    if lead.source:
        new = f"{new}{event_words(subject, lead.source, lead.item)}"
    if lead.answer is None:
        return f"Delete {old}"
    if isinstance(lead.answer, Statement):
        assert subject.task.phrasing
        instead = isinstance(lead.gold, Statement) and subject.task.phrasing.difference(lead.gold, lead.answer)
        return f"Change {old} to {instead or new}" if lead.gold else f"Add {new}"
    label = subject.named(lead.answer)
    if lead.gold is None:
        return f"Add {'an alternative: ' * _is_alternative(subject, lead)}{new} as {label}"
    if lead.kind is Kind.RELABEL:
        return f"Change {old} from {subject.named(lead.gold)} to {label}"
    title = f"Change the span {old} to {new}" + ("" if label == subject.named(lead.gold) else f", as {label}")
    absorbed = lead.in_the_way if format_named(subject.gold.format).abilities.token_rows else ()
    return title + "".join(f", and delete {quoted(words_of(subject, lead.index, each), 40)}" for each in absorbed)


def _is_alternative(subject: Subject, lead: Lead) -> bool:
    """Where a gold has alternative readings, its main ones do not overlap. An annotator's are taken as they are."""
    can = format_named(subject.gold.format).abilities
    return can.alternatives and lead.gold is None and bool(lead.in_the_way) and not subject.are_peers


def can_be_held(subject: Subject, lead: Lead) -> bool:
    """Whether the gold's format can store what the lead proposes."""
    own, answer, document = format_named(subject.gold.format), lead.answer, subject.gold.documents[lead.index]
    if not (isinstance(answer, Mention) and answer.span and own.abilities.edits):
        return True
    if document.text is not None and not fits(document.text, answer.span):
        return False
    if own.abilities.single_words and " " in f"{answer.type}{answer.entity}".strip():
        return " " not in Vocabulary(subject.gold, subject.task).own_spelling(answer.type) + (answer.entity or "")
    if not own.abilities.token_rows:
        return True
    left = replace(document, mentions=() if lead.gold else lead.in_the_way)
    try:
        own.complete(left, [Mention(MISSING_KEY, (extent(answer.span),))])
    except NotStorableError:
        return False
    return True


_Revise = Callable[[Corpus], Document]
_Edits = tuple[_Revise, tuple[str, _Revise] | None]


class _MentionEdits:
    def __init__(self, subject: Subject, lead: Lead) -> None:
        assert not isinstance(lead.gold, Statement) and not isinstance(lead.answer, Statement)
        self._subject, self._index, self._gold, self._answer = subject, lead.index, lead.gold, lead.answer
        self._can, self._source = format_named(subject.gold.format).abilities, lead.source
        self._in_the_way, self._is_alternative = lead.in_the_way, _is_alternative(subject, lead)

    def edits(self) -> _Edits:
        subject, gold, answer, can = self._subject, self._gold, self._answer, self._can
        what = quoted(words_of(subject, self._index, answer or gold or Mention(0, ())), 40)
        if answer and can.alternatives and (gold or self._is_alternative):
            take = self._accept_too if self._is_alternative else self._take
            return take, (f"Add an alternative: {what} as {subject.named(answer)}", self._accept_too)
        if not (gold and answer) and "optional" in (can.attributes or ()):
            return self._take, (f"Mark {what} as optional" if gold else f"Add {what} as optional", self._accept_too)
        return self._take, None

    def _fields(self, corpus: Corpus) -> dict[str, Any]:
        assert self._answer
        vocabulary = Vocabulary(corpus, self._subject.task)
        fields = answers.answer_fields(self._answer, self._gold, vocabulary, self._can, self._subject.entity_of)
        if self._subject.are_peers and not self._answer.node:
            fields |= mentions.labels_of(self._answer) | ({"note": self._answer.note} if self._answer.note else {})
        return fields

    def _take(self, corpus: Corpus) -> Document:
        document = corpus.documents[self._index]
        if self._gold is None:
            return self._with_arguments(mentions.add(document, **self._fields(corpus)))
        if self._answer is None:
            return mentions.delete(document, self._gold.key)
        for other in self._in_the_way if self._can.token_rows else ():
            if document.mention(other.key) not in (None, other):
                raise EditError(CHANGED)
            document = mentions.delete(document, other.key)
        return mentions.update(document, self._gold.key, **self._fields(corpus))

    def _with_arguments(self, document: Document) -> Document:
        """Gives the event just added those of the annotator's arguments that the gold has mentions for."""
        if not (self._source and self._answer and self._can.arguments):
            return document
        event, pairs = (
            document.mentions[-1],
            counterparts(replace(document, mentions=document.mentions[:-1]), self._source, self._subject.label),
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
        return answers.accept_too(document, Case(gold, self._answer, Verdict.WRONG), fields)


class _StatementEdits:
    def __init__(self, subject: Subject, lead: Lead) -> None:
        assert subject.task.phrasing and not isinstance(lead.gold, Mention) and not isinstance(lead.answer, Mention)
        self._subject, self._lead, self._phrasing = subject, lead, subject.task.phrasing
        self._case = StatementCase(lead.gold, lead.answer, Verdict.WRONG)

    def edits(self) -> _Edits:
        holds_unknown = isinstance(self._phrasing, MappingPhrasing) and self._subject.gold.format != "sssom"
        title = f"Mark {quoted(self._subject.named(self._case.statement), 70)} as unknown (?)"
        return self._take, (title, self._make_unknown) if holds_unknown else None

    def _take(self, corpus: Corpus) -> Document:
        subject, index = self._subject, self._lead.index
        document, said = corpus.documents[index], subject.voices[self._lead.voters[0]].answers[index]
        cases = subject.task.statement_cases(document, said, next(iter(subject.task.matchings)))
        return statements.take(document, self._case, cases, self._phrasing)

    def _make_unknown(self, corpus: Corpus) -> Document:
        assert isinstance(self._phrasing, MappingPhrasing)
        document = corpus.documents[self._lead.index]
        if self._case.gold:
            return mappings.with_relation(document, self._case.gold, UNKNOWN, self._phrasing)
        return statements.add(
            document, as_accepted(replace(self._case.statement, predicate=UNKNOWN), document.statements)
        )
