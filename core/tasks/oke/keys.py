"""The names of the sub-tasks and of their counts."""

GLOBAL, RECOGNITION, LINKING, TYPING, A2KB = "global", "recognition", "linking", "typing", "a2kb"
TITLES = {GLOBAL: "Global", RECOGNITION: "Recognition", LINKING: "Linking", TYPING: "Typing", A2KB: "A2KB"}
IN_KB, EMERGING, GOLD_IN_KB = "inkb", "ee", "gsinkb"
SPLITS = {A2KB: (IN_KB, EMERGING), LINKING: (IN_KB, EMERGING, GOLD_IN_KB)}
OUTCOMES = TP, FP, FN = "tp", "fp", "fn"

ONE = 720_720 * 4096
"""A credit of 1 in a tally. Most fractions of it are whole."""
ENTRIES = "typing.entries"
UNEQUAL = "typing.unequal"
"""Pairs with full credit whose types differ."""


def with_splits(part: str) -> list[str]:
    return [part, *(f"{part}.{split}" for split in SPLITS.get(part, ()))]
