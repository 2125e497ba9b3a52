"""Counts and quotations, as messages word them."""

from collections.abc import Mapping


def plural(number: int, noun: str, irregular: str = "") -> str:
    return f"{number:,} {noun if number == 1 else irregular or noun + 's'}"


def listed(counts: Mapping[str, int]) -> str:
    """Each key is a plural noun, as in “relations (2), event arguments (1)”."""
    return ", ".join(f"{noun} ({number:,})" for noun, number in counts.items() if number)


def quote(text: str, limit: int = 60) -> str:
    """User text on one line and short enough for a message."""
    text = " ".join(text[: limit * 4].encode(errors="replace").decode().split())  # JSON can hold half a character.
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
