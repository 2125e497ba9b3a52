"""A candidate is one way in which the gold may be wrong at one place. Each signal adds its evidence to it."""

from collections.abc import Hashable, Iterator
from enum import StrEnum

from msgspec import Struct

from ..model import Document, Mention
from .inputs import Label, ReviewInput, place_of


class Kind(StrEnum):
    ADD = "add"
    DELETE = "delete"
    RELABEL = "relabel"
    RESIZE = "resize"


def kind_of(gold: Label | None, answer: Label | None) -> Kind:
    if gold is None or answer is None:
        return Kind.ADD if gold is None else Kind.DELETE
    is_moved = isinstance(gold, Mention) and isinstance(answer, Mention) and place_of(gold) != place_of(answer)
    return Kind.RESIZE if is_moved else Kind.RELABEL


class Candidate(Struct, eq=False):
    index: int
    gold: Label | None
    answer: Label | None
    """What the gold should say instead; None for nothing."""
    kind: Kind
    evidence: float = 0
    """The log of how much likelier the signals are if the candidate is right than if the gold is."""
    support: float = 0
    """The part of it that its voters give."""
    reasons: list[str] = []
    voters: list[int] = []
    """Among the subject's annotators."""
    backers: list[int] = []
    """Those that have what the gold has."""
    source: Document | None = None
    """The annotator's document, if the answer is an event to add, which comes with its arguments."""
    in_the_way: tuple[Mention, ...] = ()
    """The gold's other mentions that the answer overlaps."""

    @property
    def item(self) -> Label:
        item = self.answer or self.gold
        assert item is not None
        return item


class Candidates:
    def __init__(self, inputs: ReviewInput) -> None:
        self._inputs = inputs
        self._candidates: dict[Hashable, Candidate] = {}

    def __iter__(self) -> Iterator[Candidate]:
        return iter(list(self._candidates.values()))

    def candidate(
        self, index: int, gold: Label | None, answer: Label | None, source: Document | None = None
    ) -> Candidate:
        inputs = self._inputs
        is_new_event = gold is None and isinstance(answer, Mention) and answer.is_event
        source = source if is_new_event and inputs.are_peers else None
        if isinstance(answer, Mention):
            said = place_of(answer), inputs.label(answer), source and inputs.arguments(source, answer)
        else:
            said = answer and inputs.task.adapter and inputs.task.adapter.identity(answer)
        key = index, gold and gold.key, said
        if key not in self._candidates:
            self._candidates[key] = Candidate(index, gold, answer, kind_of(gold, answer), source=source)
        return self._candidates[key]
