"""Replacing the corpus's words in any string by their places in the corpus, and back."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from urllib.parse import quote

from ...model import Fragment
from ...text.likeness import UNSPACED

# In a script without spaces, each character counts as a word.
_WORD = re.compile(f"(?=\\w)[{UNSPACED}]|[^\\W_{UNSPACED}]+")
_LONG = 4
"""A word of this length is found inside others too. A shorter number is no word."""
_SPELLINGS = {"": str, "%": quote, "u": lambda word: json.dumps(word)[1:-1]}
_PLACE = re.compile(r"⟦(?:([0-9]{1,9}):([0-9]{1,9})-([0-9]{1,9})([%u]?)(?:\^([0-9a-f]+))?)?⟧")
"""A text's number, offsets, a spelling, and a bit for each letter of the other case. With none, it is “⟦” itself."""
_ESCAPE_BEFORE = re.compile(r"(?:%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|\\[a-z])$")


def _lower(string: str) -> str:
    """Of the same length, whatever stands around each letter."""
    return string.lower() if string.isascii() else "".join(each.lower()[0] for each in string)


def _recased(word: str, bits: int) -> str:
    return "".join(each.swapcase()[0] if bits >> place & 1 else each for place, each in enumerate(word))


def _is_edge(string: str, place: int) -> bool:
    """Between words, also in an IRI, an escaped string or camel case."""
    before, after = string[max(0, place - 1) : place], string[place : place + 1]
    is_joined = (before.isalpha() and after.isalpha()) or (before.isdigit() and after.isdigit())
    is_escape = _ESCAPE_BEFORE.search(string, max(0, place - 6), place)
    return not is_joined or (before.islower() and after.isupper()) or bool(is_escape)


class Words:
    def __init__(self, texts: Iterable[tuple[str, Fragment]]) -> None:
        """A word's place is the first that it has in these parts of texts."""
        self.quoted: dict[str, int] = {}
        """The texts that `hidden` has referred to, with their numbers."""
        self._places: dict[str, tuple[str, Fragment, str]] = {}
        seen = set[str]()
        for text, (start, end) in texts:
            for found in (each for each in _WORD.finditer(text, start, end) if each[0] not in seen):
                seen.add(word := found[0])
                for name in () if word.isdigit() and len(word) < _LONG else ("",) if word.isascii() else _SPELLINGS:
                    self._places.setdefault(_lower(_SPELLINGS[name](word)), (text, found.span(), name))
        self._lengths = sorted(set(map(len, self._places)), reverse=True)
        self.hidden = cache(self._hidden)

    def has_any(self, string: str) -> bool:
        return any(is_word for _, is_word in self._pieces(string))

    def _hidden(self, string: str) -> str:
        return "".join(
            self._place(piece) if is_word else piece.replace("⟦", "⟦⟧") for piece, is_word in self._pieces(string)
        )

    def _pieces(self, string: str) -> Iterator[tuple[str, bool]]:
        """The longest words, and the single characters between them."""
        start, lowered = 0, _lower(string)
        while start < len(string):
            fitting = (start + length for length in self._lengths if start + length <= len(string))
            ends = (end for end in fitting if lowered[start:end] in self._places and _is_word(string, start, end))
            end = next(ends, None)
            yield string[start : end or start + 1], end is not None
            start = end or start + 1

    def _place(self, written: str) -> str:
        text, (start, end), name = self._places[_lower(written)]
        word = _SPELLINGS[name](text[start:end])
        bits = sum(1 << place for place, (own, other) in enumerate(zip(word, written, strict=True)) if own != other)
        if _recased(word, bits) != written:  # A letter with three cases, or the Turkish İ.
            return written
        return f"⟦{self.quoted.setdefault(text, len(self.quoted))}:{start}-{end}{name}{f'^{bits:x}' * bool(bits)}⟧"


def _is_word(string: str, start: int, end: int) -> bool:
    is_unspaced = re.match(f"[{UNSPACED}]", string[start]) is not None
    return end - start >= _LONG or is_unspaced or (_is_edge(string, start) and _is_edge(string, end))


def shown(string: str, texts: Sequence[str | None], unknown: str | None = None) -> str:
    """Raises a LookupError for a text that is not at hand, unless something can stand for its words."""

    def word(found: re.Match[str]) -> str:
        if found[1] is None:
            return "⟦"
        if int(found[1]) < len(texts) and (text := texts[int(found[1])]) is not None:
            return _recased(_SPELLINGS[found[4]](text[int(found[2]) : int(found[3])]), int(found[5] or "0", 16))
        if unknown is None:
            raise LookupError(found[0])
        return unknown

    return _PLACE.sub(word, string)
