"""One system's answers and its running totals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import chain, compress, count
from operator import is_not
from pathlib import Path

from msgspec.structs import replace

from ..formats import Progress, no_progress
from ..model import Corpus, Document, Problem, Span
from ..options import Options
from ..scoring import Pairing, Scores, Tally, Task, Verdict
from ..scoring.cases import exchange_part
from ..scoring.columns import VERDICTS, verdict_key
from .answers import Answers, have_same_texts

_ENOUGH_TO_TELL = 50
"""With fewer mentions, a good system may well mark no wrong span."""


def _sum(tallies: Iterable[Tally]) -> Tally:
    total: defaultdict[str, int] = defaultdict(int)  # Twice as quick as a Counter's update.
    for tally in tallies:
        for key, number in tally.items():
            total[key] += number
    return Tally(total)


@cache
def _error_keys(matching: str) -> tuple[str, ...]:
    return tuple(verdict_key(matching, verdict) for verdict in Verdict if verdict.is_error)


class Totals:
    """A run's figures over some of the documents, now and for the gold as it was opened."""

    def __init__(self, task: Task, documents: frozenset[int] | None, now: Tally, opening: Tally) -> None:
        self.documents = documents
        """None for all."""
        self.total = now
        self._task, self._opening = task, opening.copy()
        self._scores: Scores | None = None
        self._parts: dict[str, Scores] = {}
        """By key, the scores that have been asked for since the last change."""

    @cached_property
    def at_opening(self) -> "Totals":
        return Totals(self._task, self.documents, self._opening, Tally())

    @property
    def scores(self) -> Scores:
        if self._scores is None:
            self._scores = self._task.scores(self.total)
        return self._scores

    def scores_with(self, key: str) -> Scores:
        """Only what they say of this key is sure to be there. Few figures are on screen, so few are worked out."""
        if self._scores is None and key not in self._parts:
            is_count = key.startswith(VERDICTS)
            part = Scores(own={key: self.total[key]}) if is_count else self._task.scores_with(key, self.total)
            if part is not None:
                self._parts |= dict.fromkeys((key, *part.values), part)
        return self._parts.get(key) or self.scores

    def figure(self, key: str) -> float | None:
        return self.scores_with(key).figure(key)

    def exchange(self, index: int, old: Tally, new: Tally) -> None:
        if (self.documents is None or index in self.documents) and exchange_part(self.total, old, new):
            self._scores, self._parts = None, {}


class Run:
    """One system's answers, paired with the gold's documents, and a live tally for each document."""

    def __init__(
        self,
        system: Corpus,
        gold: Corpus,
        task: Task,
        progress: Progress = no_progress,
        pairing: Pairing | None = None,
        edition: Corpus | None = None,
    ) -> None:
        """The gold is the one as opened; `catch_up` brings the run up to date with edits.

        The pairing is with `edition`, if the system answers other texts than the gold's.
        """
        pairing = pairing or task.pair(gold, system)
        self.name = system.name
        self.about = system.about
        self.path: Path = system.path
        self.format = system.format
        self.digests = system.digests
        self.has_own_texts = system.has_own_texts and any(each.text is not None for each in system.documents)
        self.problems: tuple[Problem, ...] = (*system.problems, *pairing.problems)
        self.answers = Answers(edition or gold, pairing.predictions)
        self.has_slow_tallies = False
        self._task, self._opened, self._missing_as = task, gold.documents, pairing.missing_as
        self._opening_stretches = self.answers.stretches(gold.documents)
        self._opening_answers = self.answers.in_edition(gold.documents, self._opening_stretches)
        tallies: list[Tally] = []
        for document, answer in zip(gold.documents, self._opening_answers, strict=True):
            progress(len(tallies), len(gold.documents))
            tallies.append(task.tally(document, answer or self._missing_as))
        self._start_from(tallies)

    def share_spans(self, share: Callable[[Document, Document], Document]) -> None:
        """Lets the function replace each answer by an equal one that takes less memory. Only before any edit."""
        pairs = zip(self.predictions, self._opened, strict=True)
        self._opening_answers = self.answers.predictions = tuple(
            answer and share(answer, gold) for answer, gold in pairs
        )
        self._start_from(self._opening_tallies)

    @property
    def tallies(self) -> list[Tally]:
        """By document. A tally is replaced and never changed, so a copy of the list is a snapshot."""
        self._flush()
        return self._tallies

    @property
    def coverage(self) -> float:
        return self.answered / self.expected if self.expected else 1.0

    @cached_property
    def repeats_gold(self) -> bool:
        """Whether it marks the opened gold's spans and no others, as a run does that was given them."""
        marked = 0
        for gold, answer in zip(self._opened, self._opening_answers, strict=True):
            spans = {each.span for each in answer.mentions if each.span} if answer else set[Span]()
            if not spans <= {each.span for each in gold.mentions}:
                return False
            marked += len(spans)
        return marked >= _ENOUGH_TO_TELL

    @property
    def total(self) -> Tally:
        return self.totals().total

    @property
    def scores(self) -> Scores:
        return self.totals().scores

    def totals(self, documents: frozenset[int] | None = None) -> Totals:
        """The part that was asked for last stays live."""
        self._flush()
        if documents is None:
            return self._whole
        if self._part is None or self._part.documents != documents:
            opened = {n for index in documents for n in (self._origins[index] if self._origins else (index,))}
            now, opening = _sum(self._tallies[n] for n in documents), _sum(self._opening_tallies[n] for n in opened)
            self._part = Totals(self._task, documents, now, opening)
        return self._part

    def snapshot(self) -> "Run":
        """Rescoring the one leaves the other as it is."""
        twin = copy(self)
        twin._tallies, twin._whole, twin._part = list(self._tallies), copy(self._whole), None
        twin._whole.total, twin._whole._parts = self._whole.total.copy(), {}
        twin._gold, twin._stale, twin._tallied = list(self._gold), set(self._stale), list(self._tallied)
        return twin

    def slow_tallies(self) -> Iterable[Tally]:
        """For the gold as it was opened."""
        return map(self._task.slow_tally, self._opened, self._opening_answers)

    def full_scores(self) -> Scores:
        """The scores, with the figures that are too slow for a first score."""
        if self.has_slow_tallies:
            return self.scores
        return self._task.scores(_sum((self.total, *map(self._task.slow_tally, self._gold, self.predictions))))

    def add_slow_tallies(self, slow_tallies: Iterable[Tally]) -> None:
        """`slow_tallies` are those of the opened gold. From here on, the slow figures are live too."""
        if not self.has_slow_tallies:
            self.has_slow_tallies, gold = True, self._gold
            self._start_from(list(map(_sum, zip(self._opening_tallies, slow_tallies, strict=True))))
            self.catch_up(gold)

    @property
    def options(self) -> Options:
        """The options that the run was judged with."""
        return self._task.options

    def judge_anew(self, task: Task, gold: Sequence[Document]) -> None:
        self._task, self.has_slow_tallies = task, False
        answers = (answer or self._missing_as for answer in self._opening_answers)
        self._start_from(list(map(task.tally, self._opened, answers)))
        self.catch_up(gold)

    def _start_from(self, opening_tallies: list[Tally]) -> None:
        self._opening_tallies, self._tallies = opening_tallies, list(opening_tallies)
        total = _sum(opening_tallies)
        self._whole = Totals(self._task, None, total, total)
        self._part: Totals | None = None
        self._gold = list(self._opened)
        self._stale: set[int] = set()
        self._tallied: list[Document | None] = list(self._opened)
        """The documents that the tallies are for. None where the answer has changed too."""
        self._stretches = self._opening_stretches
        self._origins: list[range] | None = None
        """For each document, those of the opened gold that it comes from, once documents have come or gone."""
        self._take_answers(self._opening_answers)

    def _take_answers(self, answers: tuple[Document | None, ...]) -> None:
        self.predictions = answers
        self.scored_predictions = tuple(each or self._missing_as for each in answers) if self._missing_as else answers
        scored = [index for index, document in enumerate(self._gold) if self._task.is_scored(document)]
        self.answered_documents = frozenset(index for index in scored if answers[index] is not None)
        self.answered, self.expected = len(self.answered_documents), len(scored)

    def catch_up(self, gold: Sequence[Document]) -> None:
        """With any edition of the gold."""
        if not have_same_texts(self._gold, gold):
            self._regroup(gold)
        for index in list(compress(count(), map(is_not, gold, self._gold))):
            self.rescore(index, gold[index])

    def rescore(self, index: int, gold: Document) -> None:
        """Marks a document as stale. It is judged when a figure is asked for, so no figure is ever out of date."""
        old, self._gold[index] = self._gold[index], gold
        self._stale.add(index)
        if old.text != gold.text or old.tokens is not gold.tokens:
            stretch = self._stretches[index] if self._stretches else (range(index, index + 1), range(index, index + 1))
            first, past, answers = stretch[1].start, stretch[1].stop, self.answers.in_stretch(self._gold, stretch)
            self.predictions = (*self.predictions[:first], *answers, *self.predictions[past:])
            scored = (each or self._missing_as for each in answers)
            self.scored_predictions = (*self.scored_predictions[:first], *scored, *self.scored_predictions[past:])
            self._stale.update(stretch[1])
            self._tallied[first:past] = [None] * (past - first)

    def _regroup(self, gold: Sequence[Document]) -> None:
        """After documents have come or gone. The tallies of the others are kept."""

        def pair(document: Document, answer: Document | None) -> Hashable:
            return (
                id(document.mentions),
                id(document.links),
                id(document.statements),
                document.scope,
                document.text,
                id(answer),
            )

        self._flush()
        old, before = self._tallies, (self._gold, self.predictions)  # They are held, so that no id is used again.
        known: dict[Hashable, list[int]] = defaultdict(list)
        for index, each in enumerate(map(pair, *before)):
            known[each].append(index)
        self._gold, self._stretches, self._part = list(gold), self.answers.stretches(gold), None
        self._take_answers(self.answers.in_edition(gold, self._stretches))
        places = [found.pop() if (found := known[each]) else None for each in map(pair, gold, self.predictions)]
        self._tallies = [Tally() if place is None else old[place] for place in places]
        self._tallied = [None if place is None else each for place, each in zip(places, gold, strict=True)]
        self._stale = {index for index, place in enumerate(places) if place is None}
        for index in chain.from_iterable(known.values()):
            self._whole.exchange(index, old[index], Tally())
        opened = (
            self._stretches
            if self.answers.edition.documents is self._opened
            else Answers(replace(self.answers.edition, documents=self._opened), ()).stretches(gold)
        )
        self._origins = [each[0] for each in opened] if opened else None

    def flush_pending(self) -> Iterator[None]:
        """Rescores the documents that edits left stale, yielding after each."""
        while self._stale:
            gold = self._gold[index := self._stale.pop()]
            tally = self._retallied(index, gold)
            for totals in filter(None, (self._whole, self._part)):
                totals.exchange(index, self._tallies[index], tally)
            self._tallies[index], self._tallied[index] = tally, gold
            yield

    def _retallied(self, index: int, gold: Document) -> Tally:
        task, answer, tallied = self._task, self.scored_predictions[index], self._tallied[index]
        region = tallied and task.region(tallied, gold, answer)
        if (tally := region and task.retally(self._tallies[index], region)) is None:
            tally = task.tally(gold, answer)
            if self.has_slow_tallies:
                tally.update(task.slow_tally(gold, self.predictions[index]))
        return tally

    def _flush(self) -> None:
        for _ in self.flush_pending() if self._stale else ():
            pass

    def links_differ(self, index: int) -> bool:
        return self._task.links_differ(self.tallies[index])

    def attributes_differ(self, index: int) -> bool:
        return self._task.attributes_differ(self.tallies[index])

    def faults(self, gold: Corpus) -> list[Problem]:
        tallies = zip(gold.documents, self.tallies, strict=True) if self._task.faults(self.total) else ()
        return [
            Problem("unscorable", fault, None, doc=document.id)
            for document, tally in tallies
            for fault in self._task.faults(tally, self.name)
        ]

    def errors(self, index: int, matching: str) -> int:
        return sum(filter(None, map(self.tallies[index].get, _error_keys(matching))))
