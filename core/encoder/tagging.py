"""What the tagger says of a gold's texts: the likeliest mentions, and how likely any other one is."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

import numpy
from msgspec import Struct
from msgspec.structs import replace

from ..model import Fragment
from .network import Floats

OUTSIDE = 0
"""The tag of a unit outside all mentions. Label n has the tags 2n + 1, at a mention's start, and 2n + 2."""
_SURE = 1 - 1e-6


class Tagged(Struct, frozen=True):
    """One text."""

    starts: Sequence[int]
    ends: Sequence[int]
    scores: Floats
    """The log-probability of each tag at each unit."""
    mentions: Sequence[tuple[Fragment, int]] = ()
    """The likeliest, each with its label."""

    def units(self, place: Fragment) -> range:
        return range(bisect_right(self.ends, place[0]), bisect_left(self.starts, place[1]))

    def nothing(self, place: Fragment) -> float:
        """The log-probability that no mention touches the place."""
        units = self.units(place)
        return float(self.scores[units.start : units.stop, OUTSIDE].sum())

    def mention(self, place: Fragment, label: int) -> float:
        """The log-probability of a mention with just these edges."""
        units, inside = self.units(place), 2 * label + 2
        if not units:
            return 0
        goes_on = numpy.exp(self.scores[units.stop : units.stop + 1, inside]).sum()
        own = self.scores[units.start, inside - 1] + self.scores[units.start + 1 : units.stop, inside].sum()
        return float(own + numpy.log1p(-min(float(goes_on), _SURE)))

    def decoded(self) -> "Tagged":
        """With the mentions of the likeliest sequence of tags in which every mention has a start (Viterbi)."""
        count, tags = self.scores.shape
        best, keeps, before = numpy.full(tags, -numpy.inf), numpy.zeros((count, tags // 2), bool), list[int]()
        best[OUTSIDE] = 0
        for unit, own in enumerate(self.scores):
            before.append(top := int(best.argmax()))
            keeps[unit], inside = best[2::2] > best[1::2], numpy.maximum(best[2::2], best[1::2])
            best[:] = best[top]
            best[2::2] = inside
            best += own
        tag, end, found = int(best.argmax()), None, list[tuple[Fragment, int]]()
        for unit in reversed(range(count)):
            if tag != OUTSIDE:
                end = end or self.ends[unit]
            if tag % 2 and end:
                found.append(((self.starts[unit], end), tag // 2))
                end = None
            tag = tag - (not keeps[unit, tag // 2 - 1]) if tag != OUTSIDE and tag % 2 == 0 else before[unit]
        return replace(self, mentions=found[::-1])


class Tagging(Struct, frozen=True):
    """A text is found by its characters, so an edit of labels leaves all valid, and a corrected text has no tags."""

    labels: Mapping[str, int]
    """The number of each type. Where types are not what is scored, there is one label, the empty one."""
    texts: Mapping[str, Tagged]
    taught: int
    """How many mentions the tagger has learnt from."""
