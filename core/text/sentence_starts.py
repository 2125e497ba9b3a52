"""Where sentences start in running text, as far as punctuation and capitals tell. It is only for display."""

import regex

_SHORT_FORM = r"(?<!\b(?:\p{Lu}\p{Ll}?|Mrs|Prof|Gen|Gov|Sen|Rev|Col|Capt|Nr|[ei]\.[ge]|vs|cf|al)(?= ?\.) ?)"
_START = regex.compile(
    rf"""{_SHORT_FORM}[.!?…।؟]+["'”’»)\]]* +(?=["'“‘«„(\[¿¡]* ?[\p{{Lu}}\p{{Lo}}])|[。！？]+[”’」』）]*(?=\S)"""
)


def sentence_starts(text: str, start: int, end: int) -> list[int]:
    """The offsets between `start` and `end` at which a sentence other than the first begins."""
    return [found.end() for found in _START.finditer(text, start, end)]
