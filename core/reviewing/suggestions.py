"""Mentions that an annotator may want next: repeats of what has been labelled, and a system's answers."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, compress, count, islice
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from ..model import Document, Fragment, Mention, Span
from ..model.spans import extent, merged
from ..text.words import cuts_a_word, snapped_in

LONGEST = 100
"""In characters. A longer mention is not looked for again."""
_MOST_DOCUMENTS = 2000
"""That are read to see how often a word goes unmarked."""
_Labelling = tuple[str, str | None, str, bool, str]
"""A mention's type, entity, the entity's name, whether it is an event, and its layer."""


class Suggestion(Struct, frozen=True):
    """A mention that the gold lacks. It is never scored or saved unless it is accepted."""

    mention: Mention
    source: str = ""
    """The system that answers so; empty for a repeat."""

    @property
    def place(self) -> Fragment:
        return extent(self.mention.span)


class Rejection(Struct, frozen=True, array_like=True, order=True):
    """A suggestion that the user has turned down. It names no offset, so it outlives corrections of the text."""

    words: str
    occurrence: int
    """How often the words stand earlier in the document."""
    label: str

    @classmethod
    def of(cls, text: str, suggestion: Suggestion) -> "Rejection":
        (start, end), mention = suggestion.place, suggestion.mention
        return cls(text[start:end], text.count(text[start:end], 0, start), mention.entity or mention.type)


class LabelledStrings:
    """How each string of a gold is labelled. After an edit, only the changed mentions are counted again."""

    def __init__(self) -> None:
        self.types = Counter[str]()
        self._counted: list[Document] = []
        self._judged: dict[tuple[str, int, str], bool] = {}
        self._labels: dict[str, Counter[_Labelling]] = defaultdict(Counter)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        """Of the strings that start with each pair of characters."""

    def catch_up(self, documents: Sequence[Document]) -> Iterator[None]:
        """Yields after each document that has changed."""
        while len(self._counted) > len(documents):
            gone = self._counted.pop()
            self._count(gone, gone.mentions, -1)
        self._counted += [Document("")] * (len(documents) - len(self._counted))
        for index in list(compress(count(), map(is_not, self._counted, documents))):
            old, new = self._counted[index], documents[index]
            kept = set(map(id, old.mentions)) & set(map(id, new.mentions)) if old.text == new.text else set[int]()
            for document, step in ((old, -1), (new, 1)):
                self._count(document, (each for each in document.mentions if id(each) not in kept), step)
            self._counted[index] = new
            yield

    def _count(self, document: Document, mentions: Iterable[Mention], step: int) -> None:
        for each in mentions:
            self.types[each.type] += step
            if each.parent is None and len(words := document.text_of(each)) <= LONGEST:
                self._labels[words][each.type, each.entity, each.name, each.is_event, each.layer] += step
                self._lengths[words[:2]].add(len(words))

    def uses(self, words: str) -> list[tuple[Mention, int]]:
        """Each way in which the string is labelled, as a mention with no span, and how often. The commonest first."""
        return [
            (Mention(0, (), kind, entity, name, is_event=is_event, layer=layer), number)
            for (kind, entity, name, is_event, layer), number in self._labels.get(words, Counter()).most_common()
            if number > 0
        ]

    def repeats(self, document: Document, stretch: Fragment) -> Iterator[Suggestion]:
        """The longest labelled string at each start in the stretch, if it is whole words. They may overlap."""
        text = document.text or ""
        for start in range(stretch[0], min(stretch[1], len(text))):
            if (lengths := self._lengths.get(text[start : start + 2])) and not cuts_a_word(text, start):
                ends = (start + length for length in sorted(lengths, reverse=True) if 1 < length <= len(text) - start)
                for end in (each for each in ends if text[start:each] in self._labels and not cuts_a_word(text, each)):
                    fits_tokens = document.tokens is None or snapped_in(document, (start, end)) == (start, end)
                    if fits_tokens and (uses := self.uses(text[start:end])):
                        if self._is_mostly_labelled(text[start:end], sum(number for _, number in uses), document):
                            yield Suggestion(replace(uses[0][0], span=((start, end),)))
                        break

    def _is_mostly_labelled(self, words: str, uses: int, document: Document) -> bool:
        """A common word such as “there” is not suggested if the other labelled documents mostly leave it unmarked."""
        if not words.islower():
            return True
        if (question := (words, uses, document.id)) not in self._judged:
            worked = (each for each in self._counted if each.mentions and each.id != document.id)
            self._judged[question] = all(
                total <= uses for total in accumulate(count_unmarked(list(islice(worked, _MOST_DOCUMENTS)), words))
            )
        return self._judged[question]


def count_unmarked(documents: Sequence[Document], words: str) -> Iterator[int]:
    """For each document, how often the string stands there as whole words outside all mentions."""
    pattern = re.compile(re.escape(words))
    for document in documents:
        text = document.text or ""
        places = [each.span() for each in pattern.finditer(text)] if words in text else []
        covered = _Cover(each.span for each in document.mentions) if places else None
        yield sum(
            not (covered and covered.touches(place)) and not any(cuts_a_word(text, edge) for edge in place)
            for place in places
        )


class _Cover:
    """The characters that some spans cover."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._fragments = merged(tuple(fragment for span in spans for fragment in span))

    def touches(self, place: Fragment) -> bool:
        following = bisect_right(self._fragments, place[0], key=lambda fragment: fragment[1])
        return following < len(self._fragments) and self._fragments[following][0] < place[1]


def open_suggestions(
    document: Document, answers: Sequence[Suggestion], repeats: Iterable[Suggestion], rejected: Collection[Rejection]
) -> list[Suggestion]:
    """Those that the gold leaves room for and the user has not rejected, in text order. Answers go before repeats.

    An answer may overlap a gold mention that the system has too. A repeat overlaps nothing.
    """
    text, held = document.text or "", {each.span for each in document.mentions}
    scope, refused = document.scope or (0, len(text)), {each.words for each in rejected}

    def is_wanted(suggestion: Suggestion) -> bool:
        start, end = suggestion.place
        is_rejected = text[start:end] in refused and Rejection.of(text, suggestion) in rejected
        return scope[0] <= start < end <= min(scope[1], len(text)) and not is_rejected

    disputed = _Cover(held - {each.mention.span for each in answers}) if answers else _Cover(())
    fitting = (each for each in answers if each.mention.span not in held and not disputed.touches(each.place))
    found = {each.place: each for each in fitting if is_wanted(each)}
    taken, reached = _Cover((*held, tuple(found))), 0
    for each in repeats:
        if each.place[0] >= reached and not taken.touches(each.place) and is_wanted(each):
            found[each.place], reached = each, each.place[1]
    return [found[place] for place in sorted(found)]
