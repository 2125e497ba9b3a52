"""The map from the offsets of one text to those of another: a corrected edition, or a system's own copy."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain, pairwise

from ..model import Fragment, Span
from ..model.splices import Splice
from .likeness import UNSPACED, squeezed

Word = tuple[int, str]
"""Its start and its characters."""
Piece = tuple[int, int, int, int]
"""A stretch of the old text, and what stands for it in the new one."""

_WORD, _LINE = re.compile(r"\S+"), re.compile(r"\S[^\r\n]*")
_ATOM = re.compile(rf"[^\W{UNSPACED}]+|\S")


class OffsetMap:
    def __init__(self, old: str, new: str, whole_words: bool = False, within: Fragment | None = None) -> None:
        """With `whole_words`, a span on a changed word covers all of the new one, also its punctuation.

        `within` is the part of the old text outside which nothing has changed, where that is known.
        """
        self._old, self._new, self._whole_words = old, new, whole_words
        head, tail = (within[0], len(old) - within[1]) if within else _common_ends(old, new)
        head, tail = _to_word_edges(old, new, head, tail)
        between = self._of_lines(_lines(old, head, len(old) - tail), _lines(new, head, len(new) - tail))
        last = (len(old) - tail, sys.maxsize, len(new) - tail, sys.maxsize + len(new) - len(old))
        self.pieces = self._joined_up(chain([(0, head, 0, head)] * bool(head), between, [last]))
        self._starts, self._ends = [each[0] for each in self.pieces], [each[1] for each in self.pieces]

    def fragment(self, start: int, end: int) -> Fragment | None:
        """None if all its words are gone."""
        if start < 0 or start > end:
            return start, end
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end) - 1
        if first > last:
            place = self.pieces[last][3] if last >= 0 else 0
            return None if self._old[start:end].strip() else (place, place)
        begins, ends = self._point(start, self.pieces[first], False), self._point(end, self.pieces[last], True)
        return None if begins >= ends and start < end else (begins, max(begins, ends))

    def span(self, span: Span) -> Span:
        return tuple([found for start, end in span if (found := self.fragment(start, end))])

    def bounds(self, fragment: Fragment) -> Fragment:
        """For a part of the text that stays, however much of it goes, such as the evaluated part."""
        start, end = self.fragment(*fragment) or (0, 0)
        return start * (fragment[0] > 0), len(self._new) if fragment[1] == len(self._old) else end

    def splices(self) -> tuple[Splice, ...]:
        """The least changes that lead from the old text to the new one."""
        found = []
        for before, after in pairwise([(0, 0, 0, 0), *filter(self.is_same, self.pieces)]):
            old, new = self._old[before[1] : after[0]], self._new[before[3] : after[2]]
            if old != new:
                head, tail = _common_ends(old, new)
                found.append(Splice(before[1] + head, old[head : len(old) - tail], new[head : len(new) - tail]))
        return tuple(found)

    def is_same(self, piece: Piece) -> bool:
        return self._old[piece[0] : piece[1]] == self._new[piece[2] : piece[3]]

    def kept(self, piece: Piece) -> int:
        """How many characters the two sides of a piece share at their ends."""
        return sum(_common_ends(self._old[piece[0] : piece[1]], self._new[piece[2] : piece[3]]))

    def _point(self, offset: int, piece: Piece, is_end: bool) -> int:
        start, end, new_start, new_end = piece
        if offset <= start or offset >= end:
            return new_start if offset <= start else new_end
        if end - start == new_end - new_start:
            return new_start + offset - start
        head, tail = _common_ends(self._old[start:end], self._new[new_start:new_end])
        if offset - start <= head:
            return new_start + offset - start
        return new_end - min(end - offset, tail) if is_end or end - offset <= tail else new_start + head

    def _joined_up(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Unchanged pieces become one with the unchanged white space between them."""
        joined: list[Piece] = []
        was_same = False
        for piece in pieces:
            is_same, last = self.is_same(piece), joined[-1] if joined else (0, 0, 0, 0)
            if was_same and is_same and self.is_same((last[1], piece[0], last[3], piece[2])):
                joined[-1] = (last[0], piece[1], last[2], piece[3])
            else:
                joined.append(piece)
            was_same = is_same
        return joined

    def _of_lines(self, old: list[list[Word]], new: list[list[Word]]) -> Iterator[Piece]:
        """Lines are compared before words, which keeps long documents quick."""
        ours, theirs = list(map(_ink, old)), list(map(_ink, new))
        if "".join(ours) == "".join(theirs):
            yield from _by_characters(list(chain(*old)), list(chain(*new)))
            return
        for _, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes():
            if list(map(len, old[a:b])) == list(map(len, new[c:d])):
                yield from chain.from_iterable(map(self._of_words, old[a:b], new[c:d]))
            else:
                yield from self._of_words(list(chain(*old[a:b])), list(chain(*new[c:d])))

    def _of_words(self, old: Sequence[Word], new: Sequence[Word]) -> Iterator[Piece]:
        if _have_same_ink(old, new):
            yield from _by_characters(old, new)
            return
        for ours, theirs in _blocks(old, new):
            if _have_same_ink(ours, theirs):
                yield from _by_characters(ours, theirs)
            elif self._whole_words and len(ours) == len(theirs):
                yield from ((*_extent([a]), *_extent([b])) for a, b in zip(ours, theirs, strict=True))
            else:
                yield from chain.from_iterable(_of_atoms(*pair) for pair in _blocks(_atoms(ours), _atoms(theirs)))


@lru_cache(16)
def map_between(old: str, new: str, whole_words: bool = False) -> OffsetMap:
    """Cached, as every system is carried over the same edit."""
    return OffsetMap(old, new, whole_words)


def _common_ends(old: str, new: str) -> tuple[int, int]:
    most = min(len(old), len(new))
    head = bisect_left(range(most), True, key=lambda n: not new.startswith(old[: n + 1]))
    return head, bisect_left(range(most - head), True, key=lambda n: not new.endswith(old[-n - 1 :]))


def _to_word_edges(old: str, new: str, head: int, tail: int) -> tuple[int, int]:
    """The unchanged ends, less any part of a changed word."""

    def cuts(offset: int, text: str) -> bool:
        return 0 < offset < len(text) and len(squeezed(text[offset - 1 : offset + 1])) == 2

    while cuts(head, old) or cuts(head, new):
        head -= 1
    while cuts(len(old) - tail, old) or cuts(len(new) - tail, new):
        tail -= 1
    return head, tail


def _blocks(old: Sequence[Word], new: Sequence[Word]) -> list[tuple[Sequence[Word], Sequence[Word]]]:
    """Runs that correspond. As many words on both sides pair in place, unless they are clearly out of step."""
    ours, theirs = ([word.lower() for _, word in each] for each in (old, new))
    in_place = sum(map(str.__eq__, ours, theirs)) if len(ours) == len(theirs) else -2
    matcher = SequenceMatcher(None, ours, theirs) if in_place + 2 <= len(ours) else None
    if matcher is None or sum(block.size for block in matcher.get_matching_blocks()) < in_place + 2:
        return [([a], [b]) for a, b in zip(old, new, strict=True)]
    return [(old[a:b], new[c:d]) for _, a, b, c, d in matcher.get_opcodes() if a < b and c < d]


def _of_atoms(old: Sequence[Word], new: Sequence[Word]) -> Iterable[Piece]:
    if _have_same_ink(old, new):
        return _by_characters(old, new)
    pairs = zip(([a] for a in old), ([b] for b in new), strict=True) if len(old) == len(new) else [(old, new)]
    return [(*_extent(ours), *_extent(theirs)) for ours, theirs in pairs]


def _by_characters(old: Sequence[Word], new: Sequence[Word]) -> Iterator[Piece]:
    others, at, left = iter(new), 0, 0
    for start, word in old:
        end = start + len(word)
        while start < end:
            if not left:
                at, other = next(others)
                left = len(other)
            step = min(left, end - start)
            yield start, start + step, at, at + step
            start, at, left = start + step, at + step, left - step


def _lines(text: str, start: int, end: int) -> list[list[Word]]:
    lines = _LINE.finditer(text, start, end)
    return [[(word.start(), word[0]) for word in _WORD.finditer(text, *line.span())] for line in lines]


def _atoms(words: Sequence[Word]) -> list[Word]:
    """Punctuation stands apart, and so does each character of a script without spaces."""
    return [(start + atom.start(), atom[0]) for start, word in words for atom in _ATOM.finditer(word)]


def _ink(words: Sequence[Word]) -> str:
    return "".join([word for _, word in words])


def _have_same_ink(old: Sequence[Word], new: Sequence[Word]) -> bool:
    ours, theirs = _ink(old), _ink(new)
    return len(ours) == len(theirs) and ours.lower() == theirs.lower()


def _extent(words: Sequence[Word]) -> Fragment:
    return words[0][0], words[-1][0] + len(words[-1][1])
