"""Corpora that their keepers have corrected, and a reviewer who knows the corrections."""

from collections import Counter
from functools import cache

from goldsmith.core.loading.project import open_project
from goldsmith.core.model import Mention
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import Lesson
from goldsmith.core.reviewing.learning import Learner
from support import CONFORMANCE


@cache
def edition(name):
    """The first edition as a project, and the places that the second one changes."""
    old, new = (open_project(OpenRequest(CONFORMANCE / "editions" / name / f"{each}.conll")) for each in ("old", "new"))
    return old, Places(old.gold, new.gold)


class Places:
    """A place is a connected group of overlapping mentions that only one edition has."""

    def __init__(self, old, new):
        self._places = [_joined(_marks(a) ^ _marks(b)) for a, b in zip(old.documents, new.documents, strict=True)]

    def __len__(self):
        return sum(map(len, self._places))

    def at(self, index, *spans):
        fragments = [fragment for span in spans for fragment in span]
        return {(index, a) for a, b in self._places[index] for start, end in fragments if a < end and start < b}

    def under(self, suspect):
        return self.at(suspect.index, suspect.span, suspect.gold.span if isinstance(suspect.gold, Mention) else ())


def _marks(document):
    return {(*each.span[0], each.type) for each in document.mentions}


def _joined(marks):
    places = []
    for start, end, _ in sorted(marks):
        if places and start < places[-1][1]:
            places[-1][1] = max(end, places[-1][1])
        else:
            places.append([start, end])
    return places


def hits_of(ranked):
    """Whether each finds a place that no earlier one has found. Each is given as the places under it."""
    found = set()
    for places in ranked:
        yield bool(places - found)
        found |= places


def reviewed(suspects, places, learns, count=100):
    """Whether each of the first suspects is a hit. The reviewer calls exactly the hits errors."""
    learner, lessons, found, seen = Learner(suspects), [], set(), set()
    for _ in range(min(count, len(suspects))):
        suspect = next(each for each in (learner.ranked(lessons) if learns else suspects) if each not in seen)
        lessons.append(Lesson(suspect.traits, suspect.score, bool(places.under(suspect) - found)))
        found |= places.under(suspect)
        seen.add(suspect)
    return [each.is_error for each in lessons]


def voted(inputs, places):
    """Plain voting: each span that a system marks, by the votes for the most popular other reading less those for the
    gold's.
    """
    ranked = []
    for index, document in enumerate(inputs.gold.documents):
        gold, *said = (
            {m.span: m.type for m in d.mentions} for d in (document, *(a.predictions[index] for a in inputs.annotators))
        )
        for span in sorted({span for own in said for span in own}):
            votes = Counter(own[span] for own in said if span in own)
            backers = votes.pop(gold.get(span), 0)
            ranked += [(backers - max(votes.values()), places.at(index, span))] if votes else []
    return list(hits_of(own for _, own in sorted(ranked, key=lambda each: each[0])))[:100]
