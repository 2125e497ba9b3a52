"""One user on one pair of ontologies."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from msgspec import Struct

from ....formats.mappings import Identity
from ....model import Document
from ..comparison import mapping_set
from ..figures import thousandths
from .mapping import Mapping, Relation, as_statement, identity_of

ASKABLE = (Relation.EQUIVALENT, Relation.NARROWER, Relation.BROADER)
_OUTCOMES = {(True, True): "TP", (False, False): "TN", (True, False): "FP", (False, True): "FN"}


class Answer(Struct, frozen=True, gc=False):
    mapping: Mapping
    """As it was first asked."""
    is_yes: bool
    is_true: bool
    is_unknown: bool

    @property
    def outcome(self) -> str:
        return _OUTCOMES[self.is_yes, self.is_true]


def cost(members: Sequence[Mapping]) -> int:
    """Two or three mappings that compete, even in a chain, are one interaction."""
    if len(members) > 3:
        return len(members)
    competing = sum(a.entity1 == b.entity1 or a.entity2 == b.entity2 for a, b in combinations(members, 2))
    return len(members) - min(competing, 2)


class Session:
    def __init__(self, reference: Document, error_rate: float, seed: int) -> None:
        self.reference, self._known = reference, mapping_set(reference)
        self._error_rate = error_rate
        # By name, so that a pair's answers do not depend on the pairs before it.
        self._random = Random(f"{seed} {reference.label}")
        self.interactions = 0
        self.answers: dict[Identity, Answer] = {}
        self.intervals: list[int] = []
        self._last_asked: float | None = None

    def ask(self, members: Sequence[Mapping]) -> list[Answer]:
        """An answer for each member. One that is given twice is asked once."""
        if odd := next((member for member in members if member.relation not in ASKABLE), None):
            raise ValueError(f"the Oracle is asked about the relations =, < and >, not {str(odd.relation)!r}")
        distinct = list(dict.fromkeys(members))
        self.interactions += cost(distinct)
        answers = {member: self._answer(member) for member in distinct}
        return [answers[member] for member in members]

    def _answer(self, mapping: Mapping) -> Answer:
        now, key = time.monotonic(), identity_of(mapping)
        if self._last_asked is not None:
            self.intervals.append(round(1000 * (now - self._last_asked)))
        self._last_asked = now
        if key not in self.answers:
            is_unknown = key[:2] in self._known.unknown_pairs
            is_true = not is_unknown and key in self._known.mappings
            errs = not is_unknown and self._random.random() < self._error_rate
            self.answers[key] = Answer(mapping, is_true != errs, is_true, is_unknown)
        return self.answers[key]

    def own_reference(self) -> Document:
        """The reference as this user has told it so far."""
        denied = {key for key, answer in self.answers.items() if answer.outcome == "FN"}
        kept = (each for key, each in self._known.mappings.items() if key not in denied)
        granted = (as_statement(each.mapping) for each in self.answers.values() if each.outcome == "FP")
        return Document(self.reference.id, statements=(*kept, *granted))


def statistics(sessions: Iterable[Session]) -> dict[str, float]:
    """In the order of the columns of SEALS's table."""
    interactions, outcomes = 0, Counter[str]()
    for session in sessions:
        interactions += session.interactions
        outcomes.update(answer.outcome for answer in session.answers.values())
    counts = {outcome.lower(): outcomes[outcome] for outcome in _OUTCOMES.values()}
    return {
        "interactions": interactions,
        "distinct": outcomes.total(),
        **counts,
        "precision": thousandths(counts["tp"], counts["tp"] + counts["fp"]),
        "negative_precision": thousandths(counts["tn"], counts["tn"] + counts["fn"]),
    }
