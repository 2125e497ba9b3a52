"""Spans that start or end with a token which the gold nearly always leaves outside, such as an article or a comma."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from msgspec.structs import replace

from ..model import Fragment, Mention
from ..text.wording import quote
from .ballots import GoldIndex
from .candidates import Candidates
from .consistency import TOKEN, times

_RATIO = 10
"""How many times as often the token must stand just outside a span as just inside."""
_REACH = 40
_PAIRS = {")": "(", "]": "[", "”": "“", '"': '"', "(": ")", "[": "]", "“": "”"}

Edge = tuple[bool, str]
"""Whether it is the end, and the token."""


def suggest_boundaries(indexes: Sequence[GoldIndex], candidates: Candidates) -> None:
    outside, inside = Counter[Edge](), list[tuple[int, Mention, Edge, Fragment]]()
    for index, gold in enumerate(indexes):
        text = gold.document.text or ""
        for mention in (each for each in gold.heads if len(each.span) == 1 and text):
            start, end = mention.span[0]
            before, after = TOKEN.findall(text, max(0, start - _REACH), start), TOKEN.search(text, end)
            outside.update([(False, token.casefold()) for token in before[-1:]])
            outside.update([(True, after[0].casefold())] if after else [])
            inside += ((index, mention, *each) for each in _edges(text, start, end))
    within = Counter(edge for _, _, edge, _ in inside)
    for index, mention, edge, rest in inside:
        if outside[edge] >= _RATIO * within[edge]:
            candidate = candidates.candidate(index, mention, replace(mention, span=(rest,)))
            candidate.evidence += min(3.0, log(outside[edge] / within[edge]) - 1)
            candidate.reasons.append(
                f"It {'ends' if edge[0] else 'starts'} with {quote(edge[1])}, which is left just outside a span "
                f"{times(outside[edge])} and taken in {times(within[edge])}."
            )


def _edges(text: str, start: int, end: int) -> Iterator[tuple[Edge, Fragment]]:
    """With what is left of the span without that token. A capital or a closed bracket belongs to the name."""
    tokens = list(TOKEN.finditer(text, start, end))
    if len(tokens) > 1:
        rests = (tokens[1].start(), end), (start, tokens[-2].end())
        for is_end, token, rest in zip((False, True), (tokens[0][0], tokens[-1][0]), rests, strict=True):
            is_abbreviation = token == "." and (len(tokens[-2][0]) < 5 or "." in text[slice(*rest)])
            if not (token[0].isupper() or is_abbreviation or _PAIRS.get(token, "\0") in text[slice(*rest)]):
                yield (is_end, token.casefold()), rest
