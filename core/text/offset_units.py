"""Other ways in which programs count offsets, and the way from each to code points with the end excluded."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from msgspec import Struct

from ..model import Fragment, Span
from ..model.tokens import Token, TokenTable

Recount = Callable[[int, int], Fragment]
_NOWHERE = (-1, -1)


class Counting(Struct, frozen=True):
    code: str
    how: str
    """Follows “if”."""
    prepare: Callable[[str, TokenTable | None], Recount | None]
    """Gives None where it makes no difference in the text."""
    needs_text: bool = True
    counts_tokens: bool = False


def recounted(span: Span, recount: Recount) -> Span:
    return tuple([recount(start, end) for start, end in span])


def _by_widths(
    pattern: str, width: Callable[[str], int], may_differ: Callable[[str], bool]
) -> Callable[..., Recount | None]:
    """What the pattern finds is counted with another width."""

    def prepare(text: str, _: TokenTable | None) -> Recount | None:
        if not (may_differ(text) and (found := list(re.finditer(pattern, text)))):
            return None
        excess = list(accumulate((width(each[0]) - len(each[0]) for each in found), initial=0))
        ends = [each.end() + more for each, more in zip(found, excess[1:], strict=True)]
        return lambda start, end: (start - excess[bisect_right(ends, start)], end - excess[bisect_right(ends, end)])

    return prepare


def _by_shift(first: int, last: int) -> Callable[..., Recount]:
    return lambda *_: lambda start, end: (start + first, end + last)


def _by_tokens(first: int | None, past: int) -> Callable[..., Recount | None]:
    """`first` numbers the first token; None goes by the table's ids. `past` is 1 if the end is the next token."""

    def prepare(text: str, table: TokenTable | None) -> Recount | None:
        if first is None:
            tokens = {token.id: token for token in table.tokens} if table and table.has_numeric_ids else {}
        else:
            words = (Token("", "", *word.span()) for word in re.finditer(r"\S+", text))
            tokens = {str(number): token for number, token in enumerate(table.tokens if table else words, first)}

        def recount(start: int, end: int) -> Fragment:
            a, b = tokens.get(str(start)), tokens.get(str(end - past))
            return (a.start, b.end) if a and b else _NOWHERE

        return recount if tokens else None

    return prepare


def _has_lone_line_feeds(text: str) -> bool:
    return "\n" in text and "\r" not in text


def _bytes_of(character: str) -> int:
    return len(character.encode(errors="surrogatepass"))


# Of two that fit equally well, the earlier is named.
COUNTINGS = (
    Counting(
        "offsets-crlf", "CRLF counts as one character", _by_widths("\r\n", lambda _: 1, lambda text: "\r" in text)
    ),
    Counting(
        "offsets-utf16",
        "counted in UTF-16 units",
        _by_widths("[\U00010000-\U0010ffff]", lambda _: 2, lambda text: not text.isascii()),
    ),
    Counting("offsets-bytes", "counted in bytes", _by_widths("[^\0-\x7f]", _bytes_of, lambda text: not text.isascii())),
    Counting("offsets-from-one", "counted from 1", _by_shift(-1, -1), needs_text=False),
    Counting("offsets-inclusive", "the end is included", _by_shift(0, 1), needs_text=False),
    Counting("offsets-from-one", "counted from 1 with the end included", _by_shift(-1, 0), needs_text=False),
    Counting(
        "offsets-crlf",
        "each line break counts as two characters (CRLF)",
        _by_widths("\n", lambda _: 2, _has_lone_line_feeds),
    ),
    Counting("offsets-tokens", "they are the ids of the first and last token", _by_tokens(None, 0), counts_tokens=True),
    Counting("offsets-tokens", "they count tokens", _by_tokens(0, 1), counts_tokens=True),
    Counting("offsets-tokens", "they count tokens, with the end included", _by_tokens(0, 0), counts_tokens=True),
    Counting("offsets-tokens", "they count tokens from 1, with the end included", _by_tokens(1, 0), counts_tokens=True),
)
