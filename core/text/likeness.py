"""How far two copies of a text, or two spellings of a label, are the same."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import zip_longest

from .wording import quote

TELLING_WORDS = 8
"""A shorter text may be in two corpora by chance."""
_SAME_DOCUMENT = 0.5
"""The least share of words that two copies have in common."""
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\U00020000-\U0003ffff"
"""The characters of Thai, Lao, Burmese, Khmer, Chinese and Japanese, which put no spaces between words."""
_WORD = r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+|[^\w\s]"


@lru_cache(maxsize=4096)
def canonical(label: str) -> str:
    return "".join(filter(str.isalnum, label.lower()))


def composed(name: str) -> str:
    """In NFC. macOS and some tools write “é” as two characters, which look the same."""
    return unicodedata.normalize("NFC", name)


def squeezed(text: str) -> str:
    """What is left of a text however it is split into tokens and sentences."""
    return "".join(text.split())


def is_masked_copy(masked: str | None, text: str | None) -> bool:
    """Licensed benchmarks are published with words replaced by asterisks."""
    if masked is None or text is None or len(masked) != len(text) or "*" not in masked:
        return False
    return all(shown in ("*", character) for shown, character in zip(masked, text, strict=True))


def is_masked(first: str | None, second: str | None) -> bool:
    return is_masked_copy(first, second) or is_masked_copy(second, first)


def words_of(text: str | None) -> Counter[str]:
    return Counter(re.findall(_WORD, (text or "").lower()))


def are_alike(gold: str | None, system: str | None) -> bool:
    """A system may have cut a long text short, and a licensed gold may hide words behind asterisks."""
    if gold is None or system is None or squeezed(gold) == squeezed(system) or is_masked(gold, system):
        return True
    ours, theirs = words_of(gold), words_of(system)
    is_cut_short = theirs.total() >= TELLING_WORDS and squeezed(gold).startswith(squeezed(system))
    return is_cut_short or (ours & theirs).total() >= _SAME_DOCUMENT * max(ours.total(), theirs.total())


def first_difference(gold: str, system: str) -> str:
    ours, theirs = gold.split(), system.split()
    place = next((place for place, (own, other) in enumerate(zip_longest(ours, theirs)) if own != other), None)
    if place is None:
        return ""
    own, other = (quote(" ".join(words[max(place - 1, 0) : place + 3])) for words in (ours, theirs))
    return f": {other} for {own}"
