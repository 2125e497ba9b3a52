"""The number keys of a gold's labels. A key keeps its label, also between starts, so that it can be learnt."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from ..state.settings import settings
from .picker import Choice

_KEYS = 9
TYPES = "types"


class Digits:
    def __init__(self, gold: Path) -> None:
        self._group = "digits/" + sha256(ascii(gold.resolve()).encode()).hexdigest()[:16]
        self._has_begun = False

    def numbered(self, kind: str, choices: Sequence[Choice]) -> list[Choice]:
        """The choices, with those that have a number key first. Free keys go to the first that have none.

        The key of a type that is gone is free after the next start, if another type needs one.
        """
        stored, name = settings(), f"{self._group}-{kind}"
        try:
            before = [str(each) for each in json.loads(str(stored.value(name, "[]")))]
        except (ValueError, TypeError):
            before = []
        titles = [choice.title for choice in choices]
        held = list(dict.fromkeys((*before, *titles)))[:_KEYS]
        if kind == TYPES and not self._has_begun:  # Only here, since the other kinds are never offered all at once.
            self._has_begun, waiting = True, (title for title in titles if title not in held)
            held = [title if title in titles else next(waiting, title) for title in held]
        if held != before:
            stored.setValue(name, json.dumps(held))
        digits = {title: digit for digit, title in enumerate(held, 1)}
        numbered = [replace(choice, digit=digits.pop(choice.title, 0)) for choice in choices]
        return sorted(numbered, key=lambda choice: choice.digit or _KEYS + 1)
