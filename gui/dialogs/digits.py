"""The number keys of a gold's attributes and links. A key keeps its choice between starts, so that it can be learnt."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from ..state.settings import settings
from .picker import Choice

_KEYS = 9


class Digits:
    def __init__(self, gold: Path) -> None:
        self._group = "digits/" + sha256(ascii(gold.resolve()).encode()).hexdigest()[:16]

    def stored(self, kind: str) -> list[str]:
        """The titles that have the keys from 1 on."""
        try:
            return [str(each) for each in json.loads(str(settings().value(f"{self._group}-{kind}", "[]")))]
        except (ValueError, TypeError):
            return []

    def numbered(self, kind: str, choices: Sequence[Choice]) -> list[Choice]:
        """The choices with their number keys. Free keys go to the first that have none."""
        before = self.stored(kind)
        held = list(dict.fromkeys((*before, *(choice.title for choice in choices))))[:_KEYS]
        if held != before:
            settings().setValue(f"{self._group}-{kind}", json.dumps(held))
        digits = {title: digit for digit, title in enumerate(held, 1)}
        return by_digit([replace(choice, digit=digits.pop(choice.title, 0)) for choice in choices])


def by_digit(choices: Sequence[Choice]) -> list[Choice]:
    """In the order of their keys, but those that the schema forbids last."""
    return sorted(choices, key=lambda choice: (choice.is_forbidden, choice.digit or _KEYS + 1))
