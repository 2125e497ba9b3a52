"""Word and character boundaries, for snapping and nudging spans."""

from functools import cache
from typing import Any

from ..model.corpus import Document
from ..model.spans import Fragment

# Scripts without spaces have no visible words, so each of their characters is one.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = rf"(?:(?![{_UNSPACED}])(?=\w)\X)+|(?![\s\ufeff])\X"
_CHARACTER = r"\X"
_REACH = 200


@cache
def _compiled(pattern: str) -> Any:
    import regex  # Scoring from the command line seldom needs it.

    return regex.compile(pattern)


def _units(text: str, offset: int, by_word: bool) -> list[Fragment]:
    pattern = _compiled(_WORD if by_word else _CHARACTER)
    return [unit.span() for unit in pattern.finditer(text, max(0, offset - _REACH), offset + _REACH)]


def snapped(text: str, fragment: Fragment) -> Fragment:
    """Grown to whole words, without white space at either end. Empty if it holds nothing else."""
    start, end = fragment
    first = next((a for a, b in _units(text, start, True) if b > start), end)
    last = next((b for a, b in reversed(_units(text, end, True)) if a < end), start)
    return (first, last) if first < last and start < end else (start, start)


def cuts_a_word(text: str, offset: int) -> bool:
    pair = text[offset - 1 : offset + 1] if offset else ""
    return len(pair) == 2 and pair.isalnum() and (pair.isascii() or _compiled(_WORD).fullmatch(pair) is not None)


def snapped_in(document: Document, fragment: Fragment) -> Fragment:
    """To the document's tokens if it has a table, else to words."""
    if document.tokens and (tokens := document.tokens.touching(fragment)) and fragment[0] < fragment[1]:
        return tokens[0].start, max(token.end for token in tokens)
    return snapped(document.text or "", fragment)


def stepped_in(document: Document, offset: int, forwards: bool, is_end: bool, by_word: bool) -> int:
    """Spans that are written as token ids can only move by tokens."""
    if not (document.tokens and (by_word or document.in_tokens)):
        return stepped(document.text or "", offset, forwards, is_end, by_word)
    tokens = document.tokens.touching((offset - _REACH, offset + _REACH))
    return _next([token.end if is_end else token.start for token in tokens], offset, forwards)


def stepped(text: str, offset: int, forwards: bool, is_end: bool, by_word: bool) -> int:
    """The next place for a span's start or end; the same offset if there is none."""
    return _next([unit[is_end] for unit in _units(text, offset, by_word)], offset, forwards)


def _next(places: list[int], offset: int, forwards: bool) -> int:
    if forwards:
        return next((place for place in places if place > offset), offset)
    return next((place for place in reversed(places) if place < offset), offset)
