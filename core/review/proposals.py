"""From a lead to the edits that would follow it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..editing import EditError, answers, mappings, mentions, statements
from ..editing.vocabulary import Vocabulary
from ..formats import format_named
from ..formats.mappings import UNKNOWN
from ..model import Corpus, Document, Mention, Statement
from ..model.problems import quoted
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


def obstacle_for(subject: Subject, index: int, gold: Label | None, added: list[Label]) -> Callable[[Corpus], str]:
    """A gold label must be as it was. Where there is none, the gold must have gained nothing."""

    def state(corpus: Corpus) -> object:
        document = corpus.documents[index]
        if gold is not None:
            return [subject.key(index, each) for each in document.labels if each.key == gold.key]
        if phrasing := subject.task.phrasing:
            topics = {phrasing.topic(each) for each in added if isinstance(each, Statement)}
            wanted = {phrasing.identity(each) for each in added if isinstance(each, Statement)}
            if isinstance(phrasing, MappingPhrasing):
                return sum(phrasing.topic(each) in topics for each in document.statements)
            return sum(phrasing.identity(each) in wanted for each in document.statements)
        places = {place_of(each) for each in added if isinstance(each, Mention)}
        return sum(place_of(each) in places for each in document.mentions)

    def obstacle(corpus: Corpus) -> str:
        is_untouched = corpus.documents[index] is subject.gold.documents[index]
        return "" if is_untouched or state(corpus) == state(subject.gold) else CHANGED

    return obstacle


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
    if lead.answer is None:
        return f"Delete {old}"
    if isinstance(lead.answer, Statement):
        assert subject.task.phrasing
        instead = isinstance(lead.gold, Statement) and subject.task.phrasing.difference(lead.gold, lead.answer)
        return f"Change {old} to {instead or new}" if lead.gold else f"Add {new}"
    label = subject.named(lead.answer)
    if lead.gold is None:
        return f"Add {new} as {label}"
    if lead.kind is Kind.RELABEL:
        return f"Change {old} from {subject.named(lead.gold)} to {label}"
    return f"Change the span {old} to {new}" + ("" if label == subject.named(lead.gold) else f", as {label}")


_Revise = Callable[[Corpus], Document]
_Edits = tuple[_Revise, tuple[str, _Revise] | None]


class _MentionEdits:
    def __init__(self, subject: Subject, lead: Lead) -> None:
        assert not isinstance(lead.gold, Statement) and not isinstance(lead.answer, Statement)
        self._subject, self._index, self._gold, self._answer = subject, lead.index, lead.gold, lead.answer
        self._can = format_named(subject.gold.format).abilities

    def edits(self) -> _Edits:
        subject, gold, answer, can = self._subject, self._gold, self._answer, self._can
        what = quoted(words_of(subject, self._index, answer or gold or Mention(0, ())), 40)
        if gold and answer and can.alternatives:
            return self._take, (f"Add an alternative: {what} as {subject.named(answer)}", self._accept_too)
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
            return mentions.add(document, **self._fields(corpus))
        if self._answer is None:
            return mentions.delete(document, self._gold.key)
        return mentions.update(document, self._gold.key, **self._fields(corpus))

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
