"""Cuts a text into paragraphs, and long paragraphs into blocks, by looking only near the offset that is asked for."""

import re

import regex
from msgspec import Struct

from ...core.text.sentence_starts import sentence_starts

_GRID = 2000
"""A paragraph is cut near each multiple of this that has no line break within half of it on either side."""
_SLACK = 400
_BREAK = re.compile("\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_CUTS = (re.compile(r"[.!?]\s+(?=[^\sa-z])|[。！？]"), re.compile(r"\s+"), regex.compile(r"\X\X(?=\X)"))


class Block(Struct, frozen=True):
    start: int
    end: int
    stop: int
    """Where the next block starts: after the line break, if there is one. One past the text for the last block."""


def block_at(text: str, offset: int) -> Block:
    offset = max(0, min(offset, len(text)))
    if offset and text[offset - 1 : offset + 1] == "\r\n":
        offset -= 1
    cell = offset // _GRID
    cuts = [cut for near in range(max(1, cell - 2), cell + 4) if (cut := _cut(text, near * _GRID))]
    floor = max((cut for cut in cuts if cut <= offset), default=max(0, offset - 3 * _GRID))
    start = max((found.end() for found in _BREAK.finditer(text, floor, offset)), default=floor)
    ceiling = min((cut for cut in cuts if cut > offset), default=len(text))
    if found := _BREAK.search(text, offset, ceiling):
        return Block(start, found.start(), found.end())
    return Block(start, ceiling, ceiling + (ceiling == len(text)))


def sentence_at(text: str, offset: int) -> Block:
    """The part of the offset's block that its sentence takes."""
    block = block_at(text, offset)
    starts = sentence_starts(text, block.start, block.end)
    start = max((each for each in starts if each <= offset), default=block.start)
    following = next((each for each in starts if each > offset), None)
    return Block(start, following or block.end, following or block.stop)


def _cut(text: str, near: int) -> int | None:
    """Prefers the end of a sentence, where the short line that a cut leaves looks natural."""
    if near + _GRID // 2 > len(text) or _BREAK.search(text, near - _GRID // 2, near + _GRID // 2):
        return None
    return next((found.end() for pattern in _CUTS if (found := pattern.search(text, near, near + _SLACK))), near)
