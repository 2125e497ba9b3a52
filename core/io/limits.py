"""What Goldsmith refuses to read. Each limit is far above real corpora; docs/checking.md lists them."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..model import InputError, Mention
from ..text.wording import quote

MEGABYTE = 10**6
FILE_BYTES = 2000 * MEGABYTE
PACKED_FILE_BYTES = 250 * MEGABYTE
ARCHIVE_BYTES = 1000 * MEGABYTE
ARCHIVE_FILES = 100_000
LINES = 30_000_000
NESTING = 200
SPAN_LENGTH = 10_000_000


def too_large(what: str, limit: int, path: Path, advice: str) -> InputError:
    return InputError("too-large", f"{what} more than the limit of {limit // MEGABYTE:,} MB; {advice}", path)


def too_deep(what: str, path: Path, line: int | None) -> InputError:
    return InputError("too-deep", f"{what} nested more than {NESTING} levels deep, which is the limit", path, line)


def refuse_deep_json(text: str, path: Path) -> None:
    """For parsers that have no limit of their own."""
    depth = 0
    for mark in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', text, re.DOTALL):
        if (depth := depth + bool(mark[1]) - bool(mark[2])) > NESTING:
            raise too_deep("the JSON is", path, text.count("\n", 0, mark.start()) + 1)


def refuse_long_spans(mentions: Iterable[Mention], path: Path, line: int | None) -> None:
    for mention in mentions:
        for start, end in mention.span:
            if abs(end - start) > SPAN_LENGTH:
                span = quote(f"{start},{end}")
                message = f"the span {span} is longer than the limit of {SPAN_LENGTH:,} characters"
                raise InputError("span-too-long", message, path, line)
