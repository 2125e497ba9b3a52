"""The span column, which holds character offsets or token ids. Nothing in a file says which."""

import re
from collections.abc import Sequence

from ...model import Span

_FRAGMENT = re.compile(r" *(-?[0-9]{1,18}) *, *(-?[0-9]{1,18}) *")
_TOKEN_IDS = re.compile(r" *(?:[0-9]+|[A-Za-z][^, ]*)(?: *, *(?:[0-9]+|[A-Za-z][^, ]*))*,? *")
_SAMPLED = 500
# A few odd spans among offsets are mistakes to report, not a sign of token mode.
_SHARE_OF_NON_PAIRS = 0.25


def parse_offsets(written: str) -> Span | None:
    if only := _FRAGMENT.fullmatch(written):
        return ((int(only[1]), int(only[2])),)
    matches = [_FRAGMENT.fullmatch(fragment) for fragment in written.split(";") if fragment.strip()]
    return tuple((int(match[1]), int(match[2])) for match in matches if match) if all(matches) else None


def parse_token_ids(written: str) -> tuple[str, ...] | None:
    return None if ";" in written else tuple(filter(None, map(str.strip, written.split(","))))


def is_token_mode(mention_lines: Sequence[str], is_expected: bool) -> bool:
    """`3,5` is legal in both modes. It is taken for token ids only if those are expected and its text allows it."""
    sampled = (line.split("\t") for line in mention_lines[:: 1 + len(mention_lines) // _SAMPLED])
    columns = [(fields[3], fields[4]) for fields in sampled if len(fields) > 4 and fields[3].strip()]
    if not columns:
        return is_expected
    if any(";" in span for span, _ in columns):
        return False
    pairs = [(match, text) for span, text in columns if (match := _FRAGMENT.fullmatch(span))]
    others = sum(bool(_TOKEN_IDS.fullmatch(span)) for span, _ in columns if not _FRAGMENT.fullmatch(span))
    as_offsets = sum(int(match[2]) - int(match[1]) == len(text) > 2 for match, text in pairs)
    as_tokens = sum(len(text.split()) == 2 for _, text in pairs) - as_offsets
    if others > _SHARE_OF_NON_PAIRS * len(columns) or (others and 2 * as_tokens > len(pairs)):
        return True
    return is_expected and 2 * as_offsets <= len(pairs)
