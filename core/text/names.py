"""Shortening names that are alike, such as those of runs, so that each keeps what tells it from the others."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise

_PIECE = re.compile(r"\d+|[^\W\d_]{1,10}|.", re.DOTALL)


def short_names(names: Iterable[str], limit: int = 22) -> dict[str, str]:
    """By name. A short one exceeds the limit only if its telling parts alone do."""
    return _short_names(frozenset(names), limit)


@lru_cache(64)
def _short_names(names: frozenset[str], limit: int) -> dict[str, str]:
    pieces = {name: _PIECE.findall(" ".join(name.split())) for name in names}
    ordered, forks = sorted(names, key=pieces.__getitem__), set[tuple[str, ...]]()
    for first, second in pairwise(pieces[name] for name in ordered):
        shared = next(
            (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
        )
        forks.add(tuple(first[:shared]))
    return {
        name: _shortened(own, {n for n in range(len(own)) if tuple(own[:n]) in forks}, limit)
        for name, own in pieces.items()
    }


def _shortened(pieces: list[str], telling: set[int], limit: int) -> str:
    """The telling pieces stay, then the words beside them, and then as much of the start and the end as fits."""

    def written(kept: set[int]) -> str:
        return "".join(
            "".join(pieces[n] for n in run) if is_kept else "…"
            for is_kept, run in groupby(range(len(pieces)), kept.__contains__)
        )

    if sum(map(len, pieces)) <= limit:
        return "".join(pieces)
    kept, beside = set(telling), (n + step for step in (-1, 1) for n in sorted(telling))
    for place in (*(n for n in beside if 0 <= n < len(pieces) and pieces[n].isalnum()), len(pieces) - 1):
        kept |= {place} if len(written(kept | {place})) <= limit else set[int]()
    for place in range(len(pieces)):
        if len(written(kept | {place})) > limit:
            break
        kept.add(place)
    return written(kept)


def words_in(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", name.casefold()))


def without_words(name: str, words: frozenset[str]) -> str:
    """The name stays whole if nothing would be left."""
    shorter = (
        re.sub(r"[\W_]*([^\W_]+)", lambda found: "" if found[1].casefold() in words else found[0], name)
        if words
        else name
    )
    return name if shorter == name else shorter.lstrip("_-. ") or name


def file_name(name: str) -> str:
    """One that every system allows."""
    safe = re.sub(r"[^\w.+-]+", "_", name).strip("._")[:100] or "unnamed"
    return f"_{safe}" if is_device_name(safe) else safe


def is_device_name(name: str) -> bool:
    """On Windows, whatever its suffix."""
    return re.fullmatch(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", name) is not None
