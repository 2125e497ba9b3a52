"""Where sentences start in running text, as far as punctuation and capitals tell. It is only for display."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

_SHORT_FORM = r"(?<!\b(?:\p{Lu}\p{Ll}?|Mrs|Prof|Gen|Gov|Sen|Rev|Col|Capt|Nr|[ei]\.[ge]|vs|cf|al)(?= ?\.) ?)"


@cache
def _start() -> "regex.Pattern[str]":
    import regex  # Scoring needs none of it.

    return regex.compile(
        rf"""{_SHORT_FORM}[.!?…।؟]+["'”’»)\]]* +(?=["'“‘«„(\[¿¡]* ?[\p{{Lu}}\p{{Lo}}])|[。！？]+[”’」』）]*(?=\S)"""
    )


def sentence_starts(text: str, start: int, end: int) -> list[int]:
    """The offsets between `start` and `end` at which a sentence other than the first begins."""
    return [found.end() for found in _start().finditer(text, start, end)]
