"""A user who goes through a system's alignment, the least confident mappings first, and strikes out the false ones."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from ...formats.mappings import UNPRINTABLE, confidence_of
from ...model import Document, Statement
from ...scoring.cases import Tally
from .comparison import Comparison
from .competing import competing
from .figures import ratios
from .judging import FN, FP, TP, tally_of
from .oracle.mapping import Mapping
from .oracle.session import ASKABLE, Session, cost

ERROR_RATES = (0.0, 0.1, 0.2, 0.3)
USERS = 10
"""At each error rate, as the OAEI repeats its runs."""


class Question(Struct, frozen=True):
    confidence: float
    pair: int
    members: list[Mapping]


class Step(Struct, frozen=True):
    interactions: int
    f1: float
    oracle_f1: float
    """Against the reference as the user has told it so far."""


class Validation:
    """The gold and the system's documents of each pair. It changes neither, so it may run on another thread."""

    def __init__(self, pairs: Sequence[tuple[Document, Document]], threshold: float | None = None) -> None:
        comparisons = [Comparison(gold, system, threshold) for gold, system in pairs]
        self._references = [gold for gold, _ in pairs]
        self._start = sum(map(tally_of, comparisons), Tally())
        questions = (each for pair, held in enumerate(comparisons) for each in _questions(pair, held))
        self.questions = sorted(questions, key=lambda question: question.confidence)

    def sessions(self, error_rate: float, seed: int) -> list[Session]:
        return [Session(reference, error_rate, seed) for reference in self._references]

    def steps(self, sessions: Sequence[Session]) -> Iterator[Step]:
        """Before the first question, and after each."""
        true, own, interactions = self._start.copy(), self._start.copy(), 0
        yield Step(0, _f1(true), _f1(own))
        for question in self.questions:
            interactions += cost(question.members)
            for answer in sessions[question.pair].ask(question.members):
                if not answer.is_unknown:
                    for counts, changes in zip((true, own), _CHANGES[answer.outcome], strict=True):
                        for outcome, change in changes.items():
                            counts[outcome] += change
            yield Step(interactions, _f1(true), _f1(own))

    def mean_steps(self, error_rate: float, seed: int, progress: Callable[[float], None]) -> list[Step]:
        """All users are asked the same questions. `progress` may raise to end the work."""
        users, runs = USERS if error_rate else 1, list[list[Step]]()
        for user in range(users):
            runs.append([])
            for step in self.steps(self.sessions(error_rate, seed * USERS + user)):
                progress((user + len(runs[-1]) / (len(self.questions) + 1)) / users)
                runs[-1].append(step)
        return [
            Step(steps[0].interactions, fmean(each.f1 for each in steps), fmean(each.oracle_f1 for each in steps))
            for steps in zip(*runs, strict=True)
        ]


# What an answer does to the counts against the true reference, and against the Oracle's.
_CHANGES: dict[str, tuple[dict[str, int], dict[str, int]]] = {
    "TP": ({}, {}),
    "TN": ({FP: -1}, {FP: -1}),
    "FP": ({}, {FP: -1, TP: 1}),
    "FN": ({TP: -1, FN: 1}, {TP: -1}),
}


def _f1(counts: Tally) -> float:
    return ratios(counts[TP], counts[FP], counts[FN])[2]


def _is_askable(mapping: Statement) -> bool:
    return mapping.predicate in ASKABLE and not UNPRINTABLE.search(mapping.subject + mapping.object)


def _questions(pair: int, comparison: Comparison) -> Iterator[Question]:
    askable = sorted((each for each in comparison.given.values() if _is_askable(each)), key=confidence_of)
    by_entity: defaultdict[str, list[Statement]] = defaultdict(list)
    for mapping in askable:
        by_entity[mapping.subject].append(mapping)
        by_entity[mapping.object].append(mapping)
    asked: set[int] = set()
    for mapping in (each for each in askable if each.key not in asked):
        rivals = (each for each in (*by_entity[mapping.subject], *by_entity[mapping.object]) if each.key not in asked)
        members = competing(mapping, rivals)
        asked.update(each.key for each in members)
        yield Question(confidence_of(mapping), pair, [Mapping(m.subject, m.object, m.predicate) for m in members])
