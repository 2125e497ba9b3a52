"""One system's answers and its running totals."""

from collections.abc import Sequence
from pathlib import Path

from ..formats import Progress, no_progress
from ..model import Corpus, Document, Problem
from ..scoring import Scores, Tally, Task, Verdict
from ..scoring.task import verdict_key


class Run:
    def __init__(self, system: Corpus, gold: Corpus, task: Task, progress: Progress = no_progress) -> None:
        """The gold is the one as opened; `rescore` brings the run up to date with edits."""
        pairing = task.pair(gold, system)
        self.name = system.name
        self.path: Path = system.path
        self.format = system.format
        self.digests = system.digests
        self.answers = pairing.answers
        self.scored_answers = tuple(answer or pairing.stand_in for answer in self.answers)
        self.problems: tuple[Problem, ...] = (*system.problems, *pairing.problems)
        scored = [
            answer for document, answer in zip(gold.documents, self.answers, strict=True) if task.is_scored(document)
        ]
        self.answered, self.expected = sum(answer is not None for answer in scored), len(scored)
        self.total = Tally()
        self._task = task
        self._tallies: list[Tally] = []
        for document, answer in zip(gold.documents, self.scored_answers, strict=True):
            progress(len(self._tallies), len(self.answers))
            self._tallies.append(task.tally(document, answer))
            self.total.update(self._tallies[-1])
        self.opening_scores = task.scores(self.total)
        self._scores: Scores | None = self.opening_scores

    @property
    def coverage(self) -> float:
        return self.answered / self.expected

    @property
    def scores(self) -> Scores:
        if self._scores is None:
            self._scores = self._task.scores(self.total)
        return self._scores

    def full_scores(self, gold: Sequence[Document]) -> Scores:
        """Also the figures that are too slow to keep live."""
        total = self.total.copy()
        for document, answer in zip(gold, self.answers, strict=True):
            total.update(self._task.slow_tally(document, answer))
        return self._task.scores(total)

    def rescore(self, index: int, gold: Document) -> None:
        self.total.subtract(self._tallies[index])
        self._tallies[index] = self._task.tally(gold, self.scored_answers[index])
        self.total.update(self._tallies[index])
        self._scores = None

    def links_differ(self, index: int) -> bool:
        return self._task.links_differ(self._tallies[index])

    def faults(self, gold: Corpus) -> list[Problem]:
        tallies = zip(gold.documents, self._tallies, strict=True) if self._task.faults(self.total) else ()
        return [
            Problem("unscorable", fault.replace("the system", self.name), None, doc=document.id)
            for document, tally in tallies
            for fault in self._task.faults(tally)
        ]

    def errors(self, index: int, matching: str) -> int:
        return sum(self._tallies[index][verdict_key(matching, verdict)] for verdict in Verdict if verdict.is_error)
