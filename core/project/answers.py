"""A system's answers, as they stand in any edition of the gold. Its own offsets never change."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..formats import format_named
from ..model import Corpus, Document
from ..text.carrying import carried, regrouped
from ..text.editions import Stretch, aligned
from ..text.offset_map import map_between

_last_aligned: list[tuple[Sequence[Document], Sequence[Document], list[Stretch]]] = []
"""Every system asks for the same two editions, one after the other."""


def have_same_texts(first: Sequence[Document], second: Sequence[Document]) -> bool:
    """And the same ids and tokens."""
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(
        a is b or (a.id, a.text, a.tokens) == (b.id, b.text, b.tokens) for a, b in pairs
    )


class Answers:
    def __init__(self, edition: Corpus, predictions: Sequence[Document | None]) -> None:
        self.edition, self.predictions = edition, predictions
        """The gold that the system's file was read against, and the answer to each of its documents."""
        self._whole_words = format_named(edition.format).capabilities.has_spaced_tokens

    def stretches(self, gold: Sequence[Document]) -> list[Stretch] | None:
        """For each document of another edition, its stretch. None if they all are in their old places."""
        old = self.edition.documents
        if len(old) == len(gold) and all(
            a is b or (a.id, a.text) == (b.id, b.text) for a, b in zip(old, gold, strict=True)
        ):
            return None
        for first, second, found in _last_aligned[:]:
            if first is old and second is gold:
                return found
        by_index = {index: each for each in aligned(old, gold, self.edition.has_ids) for index in each[1]}
        found = [by_index[index] for index in range(len(gold))]
        _last_aligned[:] = [(old, gold, found)]
        return found

    def in_edition(self, gold: Sequence[Document], stretches: Sequence[Stretch] | None) -> tuple[Document | None, ...]:
        if stretches is None:
            return tuple(self.predictions)
        firsts = (each for index, each in enumerate(stretches) if index == each[1].start)
        return tuple(answer for each in firsts for answer in self.in_stretch(gold, each))

    def in_stretch(self, gold: Sequence[Document], stretch: Stretch) -> Sequence[Document | None]:
        old, new = ([side[n] for n in each] for side, each in zip((self.edition.documents, gold), stretch, strict=True))
        answers = [self.predictions[n] for n in stretch[0]]
        if not any(answers):
            return [None] * len(new)
        if len(old) == len(new) == 1 and (answer := answers[0]):
            if old[0].text == new[0].text:
                return answers
            offsets = map_between(old[0].text or "", new[0].text or "", self._whole_words)
            return [carried(answer, offsets, answer.text and new[0].text)]
        placed = [replace(answer or Document(""), text=each.text) for answer, each in zip(answers, old, strict=True)]
        return regrouped(placed, new, self._whole_words)
