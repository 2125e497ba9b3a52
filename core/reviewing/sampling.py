"""A random sample of the labels that nothing suspects, and what it tells of the errors among them."""

from collections.abc import Container, Iterable
from math import sqrt

from msgspec import Struct

from ..model import Mention
from .ballots import GoldIndex
from .inputs import ReviewInput, stable_key
from .proposals import obstacle_for
from .questions import words_of
from .suspects import Suspect

_Z = 1.959964
MOST_SAMPLED = 1000
_REASON = "Drawn at random. If it is wrong, correct it with the usual keys."


class Sample(Struct, frozen=True):
    drawn: list[Suspect] = []
    population: int = 0


def draw(inputs: ReviewInput, suspected: Container[str]) -> Sample:
    """In the order of a hash of each label, so a review that is taken up again goes on with the same sample."""
    labels = [
        (stable_key("sample", key), key, index, label)
        for index, document in enumerate(inputs.gold.documents)
        for label in document.statements or GoldIndex(inputs, document).heads
        if (key := inputs.key(index, label)) not in suspected
    ]
    drawn = [
        Suspect(
            index,
            (key,),
            words_of(inputs, index, label),
            label.span if isinstance(label, Mention) else (),
            label,
            _REASON,
            (),
            0,
            obstacle_for(inputs, index, label, []),
            is_sample=True,
        )
        for _, key, index, label in sorted(labels, key=lambda each: each[0])[:MOST_SAMPLED]
    ]
    return Sample(drawn, len(labels))


class Estimate(Struct, frozen=True):
    wrong: int
    judged: int
    unseen: int

    @property
    def left(self) -> float:
        return self.unseen * self.wrong / self.judged

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Unlike the normal one, it is sound when no error has been found."""
        share, spread = self.wrong / self.judged, _Z**2 / self.judged
        centre, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
        return max(0, self.unseen * (centre - half) / (1 + spread)), self.unseen * (centre + half) / (1 + spread)


def mixed(suspects: Iterable[Suspect], sample: Iterable[Suspect], start: int = 0) -> list[Suspect]:
    """Every fifth entry is from the sample, and the rest of it follows the last suspect. `start` entries precede."""
    result, drawn = list[Suspect](), iter(sample)
    for suspect in suspects:
        if (start + len(result)) % 5 == 4 and (extra := next(drawn, None)):
            result.append(extra)
        result.append(suspect)
    return [*result, *drawn]
