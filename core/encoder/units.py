"""Cutting texts into the units that the tagger labels, and those into windows that the model reads at once."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import regex
from msgspec import Struct
from tokenizers import Tokenizer

from ..model import InputError

_UNSPACED = r"\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(rf"(?V1)([{_UNSPACED}]{{1,40}})|[\w--\p{{Han}}{_UNSPACED}]{{1,100}}|\S")
_ENDS_A_SENTENCE = frozenset(".!?。！？।؟")
_MOST_PIECES, _MOST_PIECES_OF_A_UNIT = 126, 12


class Unit(Struct, frozen=True, gc=False):
    """A word or, in a script without spaces, one of the model's pieces."""

    start: int
    end: int
    ids: tuple[int, ...]


def is_spelled_out(texts: Sequence[str]) -> bool:
    """Whether each character is a token, as in many Chinese and Japanese corpora. Their spaces are then not read."""
    words = [word for text in texts[:200] for word in text[:1000].split()]
    return sum(map(len, words)) < 1.1 * len(words)


class Splitter:
    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        except Exception as error:  # The library raises no narrower class.
            raise InputError("unusable-model", f"its tokenizer.json cannot be read ({error})", folder) from None
        self.first, *_, self.last = self._tokenizer.encode("", padding=None, truncation=None).ids
        self._unknown, self._ids = self._tokenizer.token_to_id("[UNK]") or 0, cache(self._encoded)

    def _encoded(self, word: str) -> tuple[int, ...]:
        clean = word.encode(errors="replace").decode()  # A lone surrogate cannot be passed on.
        return tuple(self._tokenizer.encode(clean, add_special_tokens=False, padding=None, truncation=None).ids) or (
            self._unknown,
        )

    def units(self, text: str, drops_spaces: bool) -> list[Unit]:
        places = [place for place, letter in enumerate(text) if letter != " "] if drops_spaces else range(len(text))
        found = self._cut(text.replace(" ", "") if drops_spaces else text)
        return [Unit(places[start], places[end - 1] + 1, ids[:_MOST_PIECES_OF_A_UNIT]) for start, end, ids in found]

    def _cut(self, text: str) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        for word in _WORD.finditer(text):
            ids = self._ids(word[0])
            if not word[1]:
                yield word.start(), word.end(), ids
                continue
            lengths = [len((self._tokenizer.id_to_token(each) or "").removeprefix("##")) for each in ids]
            if self._unknown not in ids and sum(lengths) == len(word[0]):
                edges = pairwise(accumulate(lengths, initial=word.start()))
                yield from ((start, end, (own,)) for (start, end), own in zip(edges, ids, strict=True))
            else:
                yield from ((place, place + 1, self._ids(text[place])) for place in range(*word.span()))


def windows(text: str, units: Sequence[Unit]) -> Iterator[Sequence[Unit]]:
    """They end with a line or a sentence where they can."""
    start = cut = pieces = 0
    for place, unit in enumerate(units):
        if place and (
            "\n" in text[units[place - 1].end : unit.start] or text[units[place - 1].start] in _ENDS_A_SENTENCE
        ):
            cut = place
        while pieces + len(unit.ids) > _MOST_PIECES:
            cut = cut if cut > start else place
            yield units[start:cut]
            start, pieces = cut, sum(len(each.ids) for each in units[cut:place])
        pieces += len(unit.ids)
    if units:
        yield units[start:]
