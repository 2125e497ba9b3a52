"""Where a line of span JSONL keeps its spans. A line may have several lists, and one of them is read."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

Place = tuple[str, ...]
"""The keys that lead to a list of spans."""

CHOSEN = "gold_list"
"""A key that names the list to read, such as `spans.sc`."""
STARTS = ("start", "start_offset", "start_char")
_LISTS = ("ents", "spans", "entities", "label", "labels", "annotations")
BY_WORDS = ("label", "")
"""The place of CLUENER's spans, which are grouped by type and words, and include their ends."""


def lists_in(fields: dict[str, Any]) -> dict[Place, list[Any]]:
    """The likeliest first. doccano's `label` may also list classes, and `annotations` anything."""
    found: dict[Place, list[Any]] = {
        (key,): fields[key] for key in _LISTS if isinstance(fields.get(key), list) and _fits(key, fields[key])
    }
    if isinstance(groups := fields.get("spans"), dict):
        found |= {("spans", name): spans for name, spans in groups.items() if isinstance(spans, list)}
    if isinstance(groups := fields.get("label"), dict) and all(isinstance(each, dict) for each in groups.values()):
        found[BY_WORDS] = [
            {"start": start, "end": last + 1, "label": kind, "text": words}
            for kind, group in msgspec.convert(groups, dict[str, dict[str, list[tuple[int, int]]]]).items()
            for words, places in group.items()
            for start, last in places
        ]
    return found


def _fits(key: str, values: list[Any]) -> bool:
    if key == "annotations" and values:
        return isinstance(values[0], dict) and any(name in values[0] for name in STARTS)
    return not (values and key.startswith("label") and isinstance(values[0], str))


def ranked(filled: Iterable[Place], empty: Iterable[Place]) -> list[Place]:
    """A file's places in the order of preference, which all its lines follow."""

    def rank(place: Place) -> int:
        return _LISTS.index(place[0]) + len(_LISTS) * (len(place) - 1)

    return list(dict.fromkeys((*sorted(filled, key=rank), *sorted(empty, key=rank))))


def chosen(lists: dict[Place, list[Any]], order: Sequence[Place]) -> tuple[Place, list[Any]]:
    return next(((place, lists[place]) for place in order if place in lists), (order[0] if order else ("spans",), []))


def place_name(place: Place) -> str:
    return ".".join(filter(None, place))


def put(fields: dict[str, Any], place: Place, spans: list[Any], text: str) -> None:
    if place == BY_WORDS:
        groups = fields["label"] = {}
        for span in spans:
            start, end = span["start"], span["end"]
            groups.setdefault(span["label"], {}).setdefault(span.get("text", text[start:end]), []).append(
                [start, end - 1]
            )
    elif len(place) == 1:
        fields[place[0]] = spans
    else:
        fields[place[0]] = (fields.get(place[0]) or {}) | {place[1]: spans}


def layer_name(place: Place) -> str:
    """A span group goes by its own name, unless a list has that too."""
    return place[-1] if place[-1] and (len(place) == 1 or place[-1] not in _LISTS) else place_name(place)
