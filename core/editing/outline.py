"""Finding a sentence again in texts that were changed outside: moved, joined with another, split or corrected."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, islice, pairwise

from ..text.likeness import squeezed
from .edit import Quote

# Quotes are stored, so other values here would make stored edits harder to find.
_SENTENCE_END = re.compile(r"[.!?]\s+|[\n。！？]\s*")
_LONGEST_SENTENCE = 600
_CONTEXT = 24
_LEAST_LIKENESS = 0.6
_INK = re.compile(r"\S")

Finder = Callable[[int], int | None]
"""From a character of a quote to one of the outline's stream, neither counting whitespace. None if it is gone."""


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    for start, end in pairwise((0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text))):
        while end - start > _LONGEST_SENTENCE:
            yield start, (start := start + _LONGEST_SENTENCE)
        yield start, end


def sentences_in(text: str) -> list[str]:
    """Without whitespace."""
    return [words for start, end in _sentences(text) if (words := squeezed(text[start:end]))]


class Outline:
    """The sentences of some documents as one stream without whitespace, so that joins and splits change nothing."""

    def __init__(self, texts: Mapping[int, str]) -> None:
        self._texts = texts
        self._spans: list[tuple[int, int, int]] = []
        self._words: list[str] = []
        for index, text in texts.items():
            for start, end in _sentences(text):
                if words := squeezed(text[start:end]):
                    self._spans.append((index, start, end))
                    self._words.append(words)
        self._stream = "".join(self._words)
        self._starts = [0, *accumulate(map(len, self._words))]
        self._numbers: defaultdict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self._words):
            self._numbers[words].append(number)
        self._contexts: dict[str, Counter[tuple[str | None, str | None]]] = {}

    def _context(self, number: int) -> tuple[str, str]:
        before, after = self._words[max(number - 1, 0) : number], self._words[number + 1 : number + 2]
        return "".join(before)[-_CONTEXT:], "".join(after)[:_CONTEXT]

    def quotes(self, index: int, start: int, end: int) -> Iterator[Quote]:
        """Of the sentences that a fragment of a document touches."""
        first = max(bisect_right(self._spans, (index, start + 1)) - 1, 0)
        for number in range(first, bisect_right(self._spans, (index, end))):
            if self._spans[number][0] == index:
                yield self._quote(number)

    def _quote(self, number: int) -> Quote:
        (index, start, end), words = self._spans[number], self._words[number]
        twins, (before, after) = self._numbers[words], self._context(number)
        if words not in self._contexts:
            sides = (side for b, a in map(self._context, twins) for side in ((b, a), (b, None), (None, a)))
            self._contexts[words] = Counter(sides)
        both, left, right = (
            self._contexts[words][key] == 1 for key in ((before, after), (before, None), (None, after))
        )
        return Quote(start, self._texts[index][start:end], before, after, len(twins), (both, left, right))

    def _follows(self, before: str, at: int) -> bool:
        return self._stream.endswith(before, 0, at) if before else at == 0

    def _precedes(self, after: str, at: int) -> bool:
        return self._stream.startswith(after, at) if after else at == len(self._stream)

    @cached_property
    def _bounds(self) -> frozenset[int]:
        return frozenset(self._starts)

    def _occurrences(self, quote: Quote, words: str) -> list[int]:
        whole = [self._starts[number] for number in self._numbers.get(words, ())]
        if len(whole) >= quote.twins:
            return whole
        found, at = [], -1
        while (at := self._stream.find(words, at + 1)) >= 0:
            # Inside a longer sentence, the words count only if they were joined with their old neighbour.
            starts = at in self._bounds or self._follows(quote.before, at)
            if starts and (at + len(words) in self._bounds or self._precedes(quote.after, at + len(words))):
                found.append(at)
        return found

    def find(self, quote: Quote) -> Finder | None:
        """None if the sentence is gone, or cannot be told from another with the same words."""
        words = squeezed(quote.text)
        if not (found := self._occurrences(quote, words)):
            return self._corrected(quote, words) if quote.is_told_by[0] else None
        left = {at for at in found if self._follows(quote.before, at)}
        right = {at for at in found if self._precedes(quote.after, at + len(words))}
        by_both, by_left, by_right = quote.is_told_by
        if len(found) == quote.twins == 1:
            fitting = set(found)
        elif by_both and left & right:
            fitting = left & right
        elif len(found) >= quote.twins:  # If a twin is gone, the other may have gained its neighbour.
            fitting = (left if by_left else set[int]()) | (right if by_right else set[int]())
        else:
            return None
        return fitting.pop().__add__ if len(fitting) == 1 else None

    def _corrected(self, quote: Quote, words: str) -> Finder | None:
        """A sentence that is much the same, between the same neighbours."""
        fitting = [
            (start, self._stream[start:end])
            for start, end in pairwise(self._starts)
            if self._follows(quote.before, start) and self._precedes(quote.after, end)
        ]
        if len(fitting) != 1:
            return None
        start, now = fitting[0]
        matcher = SequenceMatcher(None, words, now, autojunk=False)
        if matcher.ratio() < _LEAST_LIKENESS:
            return None
        return {old + n: start + new + n for old, new, size in matcher.get_matching_blocks() for n in range(size)}.get

    def point(self, at: int) -> tuple[int, int]:
        """The document and offset of a character of the stream."""
        number = bisect_right(self._starts, at) - 1
        index, start, end = self._spans[number]
        ink = _INK.finditer(self._texts[index], start, end)
        return index, next(islice(ink, at - self._starts[number], None)).start()
