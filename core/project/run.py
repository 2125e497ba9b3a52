"""One system's answers and its running totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from pathlib import Path

from ..formats import Progress, no_progress
from ..model import Corpus, Document, Problem
from ..options import Options
from ..scoring import Pairing, Scores, Tally, Task, Verdict
from ..scoring.cases import exchange_part
from ..scoring.columns import verdict_key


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
        self.opening_scores = task.scores(opening)
        self._task = task
        self._scores: Scores | None = self.opening_scores if now == opening else None

    @property
    def scores(self) -> Scores:
        if self._scores is None:
            self._scores = self._task.scores(self.total)
        return self._scores

    def exchange(self, index: int, old: Tally, new: Tally) -> None:
        if (self.documents is None or index in self.documents) and exchange_part(self.total, old, new):
            self._scores = None


class Run:
    """One system's answers, paired with the gold's documents, and a live tally for each document."""

    def __init__(
        self, system: Corpus, gold: Corpus, task: Task, progress: Progress = no_progress, pairing: Pairing | None = None
    ) -> None:
        """The gold is the one as opened; `rescore` brings the run up to date with edits."""
        pairing = pairing or task.pair(gold, system)
        self.name = system.name
        self.about = system.about
        self.path: Path = system.path
        self.format = system.format
        self.digests = system.digests
        self.predictions = pairing.predictions
        self.scored_predictions = tuple(answer or pairing.missing_as for answer in self.predictions)
        self.problems: tuple[Problem, ...] = (*system.problems, *pairing.problems)
        scored = [index for index, document in enumerate(gold.documents) if task.is_scored(document)]
        self.answered_documents = frozenset(index for index in scored if self.predictions[index] is not None)
        self.answered, self.expected = len(self.answered_documents), len(scored)
        self.has_slow_tallies = False
        self._task, self._opened = task, gold.documents
        tallies: list[Tally] = []
        for document, answer in zip(gold.documents, self.scored_predictions, strict=True):
            progress(len(tallies), len(self.predictions))
            tallies.append(task.tally(document, answer))
        self._start_from(tallies)

    @property
    def tallies(self) -> list[Tally]:
        """By document. A tally is replaced and never changed, so a copy of the list is a snapshot."""
        self._flush()
        return self._tallies

    @property
    def coverage(self) -> float:
        return self.answered / self.expected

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
            now, opening = (_sum(each[i] for i in documents) for each in (self.tallies, self._opening_tallies))
            self._part = Totals(self._task, documents, now, opening)
        return self._part

    def snapshot(self) -> "Run":
        """Rescoring the one leaves the other as it is."""
        twin = copy(self)
        twin._tallies, twin._whole, twin._part = list(self._tallies), copy(self._whole), None
        twin._whole.total = self._whole.total.copy()
        twin._edited, twin._tallied = dict(self._edited), dict(self._tallied)
        return twin

    def slow_tallies(self, gold: Sequence[Document]) -> Iterable[Tally]:
        return map(self._task.slow_tally, gold, self.predictions)

    def full_scores(self, gold: Sequence[Document]) -> Scores:
        """The scores, with the figures that are too slow for a first score."""
        if self.has_slow_tallies:
            return self.scores
        return self._task.scores(_sum((self.total, *self.slow_tallies(gold))))

    def add_slow_tallies(self, gold: Sequence[Document], slow_tallies: Iterable[Tally]) -> None:
        """`slow_tallies` are those of the opened gold. From here on, the slow figures are live too."""
        if not self.has_slow_tallies:
            self.has_slow_tallies = True
            self._start_from(list(map(_sum, zip(self._opening_tallies, slow_tallies, strict=True))))
            self.catch_up(gold)

    @property
    def options(self) -> Options:
        """The options that the run was judged with."""
        return self._task.options

    def judge_anew(self, task: Task, gold: Sequence[Document]) -> None:
        self._task, self.has_slow_tallies = task, False
        self._start_from(list(map(task.tally, self._opened, self.scored_predictions)))
        self.catch_up(gold)

    def _start_from(self, opening_tallies: list[Tally]) -> None:
        self._opening_tallies, self._tallies = opening_tallies, list(opening_tallies)
        total = _sum(opening_tallies)
        self._whole = Totals(self._task, None, total, total)
        self._part: Totals | None = None
        self._edited: dict[int, Document] = {}
        self._tallied: dict[int, Document] = {}
        """The documents that the tallies are for, where those are not the opened ones."""

    def catch_up(self, gold: Sequence[Document]) -> None:
        for index, (document, original) in enumerate(zip(gold, self._opened, strict=True)):
            if document is not original:
                self.rescore(index, document)

    def rescore(self, index: int, gold: Document) -> None:
        """Marks a document as stale. It is judged when a figure is asked for, so no figure is ever out of date."""
        self._edited[index] = gold

    def flush_pending(self) -> Iterator[None]:
        """Rescores the documents that edits left stale, yielding after each."""
        while self._edited:
            index, gold = self._edited.popitem()
            tally = self._retallied(index, gold)
            for totals in filter(None, (self._whole, self._part)):
                totals.exchange(index, self._tallies[index], tally)
            self._tallies[index], self._tallied[index] = tally, gold
            yield

    def _retallied(self, index: int, gold: Document) -> Tally:
        task, answer = self._task, self.scored_predictions[index]
        region = task.region(self._tallied.get(index, self._opened[index]), gold, answer)
        if (tally := region and task.retally(self._tallies[index], region)) is None:
            tally = task.tally(gold, answer)
            if self.has_slow_tallies:
                tally.update(task.slow_tally(gold, self.predictions[index]))
        return tally

    def _flush(self) -> None:
        for _ in self.flush_pending() if self._edited else ():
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
