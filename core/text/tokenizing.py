"""Making token tables. The official maker uses Stanford's tokenizer, so its ids differ from these."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ..model import Fragment

if TYPE_CHECKING:
    import regex

SEPARATORS = "/-\\"


@cache
def _token() -> "regex.Pattern[str]":
    import regex  # Scoring needs none of it.

    return regex.compile(
        r"""
    </?[A-Za-z][^<>]*>                    # markup
    | \p{Han}
    | (?:\p{Lu}\.){2,}                    # U.S.
    | \p{N}+(?:[.,:]\p{N}+)+              # 1,000.5
    | [^\W\p{Han}]+?(?=(?i:n['’]t)\b)     # do, before n't
    | (?i:n['’]t|['’](?:s|re|ve|ll|d|m))\b
    | [^\W\p{Han}]+
    | \.{3}
    | (?![\s\ufeff])\X
    """,
        regex.VERBOSE,
    )


def tokenize(text: str, marked: Iterable[Fragment], separators: str = SEPARATORS) -> list[Fragment]:
    """Separators are dropped, except in markup. A token is cut wherever a marked fragment starts or ends in it."""
    cuts = {offset for fragment in marked for offset in fragment}
    tokens = []
    for match in _token().finditer(text):
        start, end = match.span()
        is_markup = end - start > 1 and text[start] == "<"
        dropped = set() if is_markup else {at for at in range(start, end) if text[at] in separators}
        inner = (at for at in range(start + 1, end) if at in cuts or at in dropped or at - 1 in dropped)
        tokens += [piece for piece in pairwise((start, *inner, end)) if piece[0] not in dropped]
    return tokens


def table_of(text: str, tokens: Iterable[Fragment]) -> bytes:
    """Ids from 1 and excluded ends, with no header."""
    blanks = str.maketrans("\t\r\n", "   ")
    rows = (
        f"{number}\t{text[start:end].translate(blanks)}\t{start}\t{end}\n"
        for number, (start, end) in enumerate(tokens, 1)
    )
    return "".join(rows).encode("utf-8")
