"""Keeping the offsets in a JSON record right when its text changes, also in the parts that Goldsmith does not read."""

from collections.abc import Container
from typing import Any

from ...model import Document
from ...text.offset_map import OffsetMap, map_between

_PAIRS = (("start", "end"), ("start_offset", "end_offset"), ("start_char", "end_char"))
_NO_OFFSETS = ("meta", "metadata", "config", "options")
"""What they hold may count in the source that the text was taken from."""
_GONE = object()


def follow_text(fields: dict[str, Any], old: str, document: Document, skipped: Container[str]) -> None:
    """Sets the text. An entry on words that are gone is removed from its list."""
    text = document.text or ""
    fields["text" if "text" in fields or "data" not in fields else "data"] = text
    follower = _Follower(old, document, map_between(old, text))
    for key in (key for key in fields if key not in skipped and key not in _NO_OFFSETS):
        fields[key] = follower.followed(fields[key])


class _Follower:
    def __init__(self, old: str, document: Document, offsets: OffsetMap) -> None:
        self._old, self._document, self._offsets = old, document, offsets

    def followed(self, value: Any) -> Any:
        """Only an entry of a list, or an object, is taken for a span: a lone pair of numbers may be anything."""
        if isinstance(value, list):
            return [new for each in value if (new := self._entry(each)) is not _GONE]
        if isinstance(value, dict):
            return {
                key: new if isinstance(each, dict) and (new := self._entry(each)) is not _GONE else self.followed(each)
                for key, each in value.items()
            }
        return value

    def _entry(self, value: Any) -> Any:
        if isinstance(value, list) and self._is_span(value[:2]) and (len(value) == 2 or isinstance(value[2], str)):
            return [*found, *value[2:]] if (found := self._offsets.fragment(*value[:2])) else _GONE
        if isinstance(value, list) and len(value) == 2 and self._is_span(value[0]):  # As ELEVANT's hyperlinks.
            return [list(found), value[1]] if (found := self._offsets.fragment(*value[0])) else _GONE
        if not isinstance(value, dict):
            return self.followed(value)
        names = next((pair for pair in _PAIRS if self._is_span([value.get(name) for name in pair])), None)
        if not (
            old := [value[name] for name in names] if names else self._is_span(value.get("span")) and value["span"]
        ):
            return self.followed(value)
        if (found := self._offsets.fragment(*old)) is None:
            return _GONE
        value = value | (dict(zip(names, found, strict=True)) if names else {"span": list(found)})
        if value.get("text") == self._old[slice(*old)]:
            value["text"] = (self._document.text or "")[slice(*found)]
        tokens = self._document.tokens.touching(found) if self._document.tokens else []
        places = {"token_start": tokens[0], "token_end": tokens[-1]} if tokens else {}
        return value | {key: int(token.id) for key, token in places.items() if key in value}

    def _is_span(self, value: Any) -> bool:
        is_pair = isinstance(value, list) and len(value) == 2 and all(type(each) is int for each in value)
        return is_pair and 0 <= value[0] <= value[1] <= len(self._old)
