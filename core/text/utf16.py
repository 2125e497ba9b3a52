"""Offsets that count UTF-16 units, as Java's and JavaScript's do."""

import re
from bisect import bisect_left

from ..model.spans import Fragment

_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Utf16:
    def __init__(self, text: str) -> None:
        self._wide = [each.start() for each in _WIDE.finditer(text)]
        self._written = [offset + number for number, offset in enumerate(self._wide)]
        self.differs = bool(self._wide)

    def in_characters(self, start: int, end: int) -> Fragment:
        """Half a character counts as the whole one."""
        return start - bisect_left(self._written, start), end - bisect_left(self._written, end - 1)

    def in_units(self, start: int, end: int) -> Fragment:
        return start + bisect_left(self._wide, start), end + bisect_left(self._wide, end)
