"""Token tables: they lead from token ids to characters and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from operator import add

from msgspec import Struct

from .items import Mention
from .spans import Fragment, Span


class Token(Struct, frozen=True, gc=False):
    id: str
    text: str
    start: int
    end: int
    """Excluded, whichever convention the file follows."""


class TokenTable:
    """A document's tokens, to be found by id or by the characters that they cover."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        """Most tables are never asked, so the tokens are gone through only on first use."""
        self._given = list(tokens) if isinstance(tokens, Iterator) else tokens

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return sorted(self._given, key=lambda token: (token.start, token.end))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {token.id: place for place, token in enumerate(self.tokens)}

    @cached_property
    def _furthest(self) -> list[int]:
        return list(accumulate((token.end for token in self.tokens), max))

    @property
    def has_numeric_ids(self) -> bool:
        """Only such ids can be mistaken for offsets."""
        return all(token.id.isdecimal() for token in self.tokens[:10])

    def get(self, token_id: str) -> Token | None:
        return self.tokens[self._places[token_id]] if token_id in self._places else None

    def touching(self, fragment: Fragment) -> list[Token]:
        first = bisect_left(self._furthest, fragment[0] + 1)
        last = bisect_left(self.tokens, fragment[1], key=lambda token: token.start)
        return [token for token in self.tokens[first:last] if token.end > fragment[0]]

    def ids_in(self, span: Span) -> tuple[str, ...]:
        """The official converter's rule: each token that lies inside a fragment or contains one."""
        return self._ordered(
            token
            for start, end in span
            for token in self.touching((start, end))
            if (start <= token.start and token.end <= end) or (token.start <= start and end <= token.end)
        )

    def ids_touching(self, span: Span) -> tuple[str, ...]:
        return self._ordered(token for fragment in span for token in self.touching(fragment))

    def span_of(self, token_ids: Iterable[str]) -> Span:
        """A fragment for each run of consecutive tokens. Ids that the table lacks are passed over."""
        fragments: list[Fragment] = []
        places = sorted({self._places[token_id] for token_id in token_ids if token_id in self._places})
        for number, place in enumerate(places):
            token = self.tokens[place]
            if number and place == places[number - 1] + 1:
                fragments[-1] = (fragments[-1][0], max(token.end, fragments[-1][1]))
            else:
                fragments.append((token.start, token.end))
        return tuple(fragments)

    def _ordered(self, tokens: Iterable[Token]) -> tuple[str, ...]:
        return tuple(sorted({token.id for token in tokens}, key=self._places.__getitem__))


WORD = "\0"
"""Stands for the token in its row."""


class TokenRow(Struct, frozen=True, gc=False, omit_defaults=True):
    """A token that the gold's own file holds, with all that is needed to write it again."""

    start: int
    end: int
    row: str = ""
    """What the file says of it, such as its line. Empty for a token that is new."""
    lead: str = ""
    """The lines before it that belong with it, such as comments."""
    trail: str = ""
    """The blank lines after it."""


class RowTable(TokenTable):
    """The tokens of a file that holds them itself, so that they can be edited. Their ids are their places."""

    def __init__(self, text: str, rows: Iterable[TokenRow]) -> None:
        self._text, self._rows = text, rows

    @cached_property
    def rows(self) -> Sequence[TokenRow]:
        return list(self._rows)

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return [
            Token(str(n), self._text[each.start : each.end], each.start, each.end) for n, each in enumerate(self.rows)
        ]

    def around(self, start: int, end: int) -> tuple[int, int]:
        """The place of the first token that overlaps or borders on the stretch, and the place past the last."""
        first = bisect_left(self.rows, start, key=lambda each: each.end)
        return first, max(first, bisect_left(self.rows, end + 1, key=lambda each: each.start))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, RowTable) and self.rows == other.rows)

    __hash__ = object.__hash__


HEAD = "head"
"""The attribute that gives the place of a mention's head among its words, from 1."""


def head_place(mention: Mention) -> int:
    """From 0. The first word where none is given."""
    written = mention.attribute(HEAD) or ""
    return max(0, int(written[:9]) - 1) if written.isdecimal() else 0


class WordTable(TokenTable):
    """The words of a format in which mentions are made of whole ones. They are counted through the document."""

    def __init__(
        self, words: Sequence[str], gaps: Sequence[str], ids: Sequence[str] = (), parents: Sequence[str] = ()
    ) -> None:
        """In a treebank, an id is `SENTENCE:WORD`. An empty node has a dot in its id, and all its DEPS as parents."""
        self.text = "".join(map(add, words, (*gaps[:-1], "")))
        self._starts = list(accumulate(map(add, map(len, words), map(len, gaps)), initial=0))[:-1]
        self._ends = list(map(add, self._starts, map(len, words)))
        self.ids, self.parents = ids, parents

    @classmethod
    def spaced(cls, sentences: Iterable[Sequence[str]]) -> "WordTable":
        """With a sentence to a line."""
        held = [each for each in sentences if each]
        gaps = [gap for each in held for gap in (*" " * (len(each) - 1), "\n")]
        return cls([word or "_" for each in held for word in each], gaps)

    def __len__(self) -> int:
        return len(self._starts)

    @cached_property
    def tokens(self) -> Sequence[Token]:
        ids, places = self.ids or map(str, range(len(self))), zip(self._starts, self._ends, strict=True)
        return [Token(name, self.text[start:end], start, end) for name, (start, end) in zip(ids, places, strict=True)]

    def fragment(self, run: range) -> Fragment:
        return self._starts[run.start], self._ends[run.stop - 1]

    def places(self, fragment: Fragment) -> range:
        """Of the words that it touches."""
        return range(bisect_right(self._ends, fragment[0]), bisect_left(self._starts, fragment[1]))

    def places_in(self, span: Span) -> list[int]:
        return sorted({place for fragment in span for place in self.places(fragment)})

    def is_empty_node(self, place: int) -> bool:
        return bool(self.ids) and "." in self.ids[place]

    def head_of(self, places: Sequence[int]) -> int:
        """The first word that depends on none of the others."""
        inside = {self.ids[each].partition(":")[2] for each in places} if self.ids else set[str]()
        roots = (each for each in places if not self.is_empty_node(each) and self.parents[each] not in inside)
        return next(roots, places[0]) if self.parents else places[0]
