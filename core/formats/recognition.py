"""Tests of a file's first characters, for the formats that one pattern cannot tell."""

import re

_TAG = re.compile(r"O|[BIESLUM](-\S+)?")
_ROWS = 2000


def _rows(head: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", head, maxsplit=_ROWS)[:_ROWS]
    return [line.rstrip() for line in lines if line.strip() and not line.startswith(("#", "-DOCSTART-"))]


def is_json(head: str) -> bool:
    return re.match(r'\s*(\{|\[\s*".*\{)', head) is not None


def has_keys(pattern: str) -> "re.Pattern[str]":
    """A quote inside a JSON string is escaped, so a pattern that starts with a quoted key finds only keys."""
    return re.compile(rf'\A\s*[{{\[](?s:.*?)"(?:{pattern})')


def is_conll(head: str) -> bool:
    rows = [row.split() for row in _rows(head)]
    tags = [found for row in rows if len(row) > 1 and (found := list(filter(_TAG.fullmatch, row)))]
    is_plain = any(tag == "O" or len(tag) > 1 for found in tags for tag in found)
    return is_plain and 2 * len(tags) >= len(rows) and sum(map(len, rows)) < 30 * len(rows)
