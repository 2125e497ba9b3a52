"""Finding the gold's way of writing a label that a system writes in another."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from unicodedata import normalize
from urllib.parse import unquote

_SEPARATOR = re.compile(r"(?<=[^\W_])[._\- ](?=[^\W_])")
_QID = re.compile(r"q[0-9]+", re.IGNORECASE)


def words(label: str) -> str:
    """Without case, and without what stands between two words. A sign at an end stays: CD4+ is not CD4-."""
    return re.sub(r"(?<=[^\W\d_])[._\- ](?=[^\W\d_])", "", normalize("NFC", label).strip().casefold())


def among(known: Iterable[str], label: str, key: Callable[[str], Hashable]) -> str:
    """The first that has the label's key; empty if none has."""
    wanted = key(label)
    return next((each for each in known if key(each) == wanted), "")


def in_style_of(known: Collection[str], label: str) -> str:
    """With the known labels' separator, their spelling of each word that they have, and else their case."""
    separators = {found[0] for each in known if (found := _SEPARATOR.search(each))}
    parts = [part for each in known for part in _SEPARATOR.split(each)]
    if not parts or len(separators) > 1:
        return label

    def spelled(part: str) -> str:
        if own := among(known_parts, part, words):
            return own
        if all(each.isupper() for each in parts):
            return part.upper()
        if all(each.islower() for each in parts):
            return part.lower()
        return part[:1].upper() + part[1:] if all(each[:1].isupper() for each in parts) else part

    known_parts = [*parts, *(part for each in known for part in _SEPARATOR.split(each, 1))]
    first, *rest = _SEPARATOR.split(label, 1)
    tail = [among(known_parts, each, words) or _each_word(each, spelled) for each in rest]
    return next(iter(separators), label[len(first) : len(first) + 1]).join((spelled(first), *tail))


def _each_word(text: str, change: Callable[[str], str]) -> str:
    return re.sub(r"[^\W_]+", lambda word: change(word[0]), text)


def entity_among(known: Collection[str], entity_id: str) -> str:
    """Ids that differ in escapes or in the case of their prefix are one. So are those of which one has no prefix."""

    def parts(written: str) -> tuple[str, str]:
        plain = normalize("NFC", unquote(written)).replace(" ", "_")
        prefix, _, local = plain.rpartition("/" if "://" in plain else ":")
        return prefix.casefold(), local.upper() if _QID.fullmatch(local) else local

    if entity_id in known:
        return entity_id
    prefix, local = parts(entity_id)
    # A bare number, or a title after a colon, may be anything.
    is_code = re.fullmatch(r"[A-Z]+[0-9]+", local)
    bare = [each for each in known if parts(each)[1] == local and not (prefix and parts(each)[0])] if is_code else []
    return among(known, entity_id, parts) or (bare[0] if len(bare) == 1 else entity_id)
