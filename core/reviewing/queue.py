"""The review queue for programs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..model import Corpus, Mention
from .decisions import Lesson
from .learning import Learner
from .suspects import Suspect

BY_HAND = "Check it by hand"


class ReviewQueue:
    """The places where a gold is likeliest to be wrong. It changes no file."""

    def __init__(self, gold: Corpus, suspects: Sequence[Suspect], lessons: Iterable[Lesson] = ()) -> None:
        self._gold, self._learner, self._open = gold, Learner(suspects), set(suspects)
        self._lessons: dict[object, Lesson] = dict(enumerate(lessons))
        self._given: dict[str, Suspect] = {}
        self._order: list[Suspect] | None = None
        """The likeliest last."""

    def __len__(self) -> int:
        """How many suspects `next` has yet to give."""
        return len(self._open)

    def next(self) -> dict[str, Any] | None:
        """The likeliest suspect that has not been given yet, with the keys of `goldsmith review --json`."""
        if self._order is None:
            self._order = [each for each in self._learner.ranked(self._lessons.values()) if each in self._open][::-1]
        if not self._order:
            return None
        self._open.remove(suspect := self._order.pop())
        self._given[_name(data := _as_data(self._gold, suspect))] = suspect
        return data

    def judge(self, suspect: Mapping[str, Any], is_error: bool) -> None:
        """Ranks the rest anew. A second verdict on a suspect replaces the first."""
        if (own := self._given.get(_name(suspect))) is None:
            raise ValueError("this suspect did not come from this queue's next()")
        self._lessons[own], self._order = Lesson(own.traits, own.score, bool(is_error)), None


def _name(data: Mapping[str, Any]) -> str:
    return json.dumps([data.get(key) for key in ("doc", "span", "gold_span", "proposal", "reason")])


def _as_data(gold: Corpus, suspect: Suspect) -> dict[str, Any]:
    proposal = next(iter(suspect.proposals), None)
    return {
        "doc": gold.documents[suspect.index].id,
        "span": list(map(list, suspect.span)),
        "reason": suspect.reason,
        "proposal": proposal.fix.title if proposal else BY_HAND,
        "score": suspect.score,
        "text": suspect.words,
        "gold_span": list(map(list, suspect.gold.span)) if isinstance(suspect.gold, Mention) else None,
        "systems": list(proposal.voters) if proposal else [],
    }
