"""JSON records, on lines or in an array: finding their places, and changing one with the smallest difference."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from ...io.limits import too_deep
from ...model.corpus import Document
from ...model.problems import InputError
from .source_files import SourceFile, spliced

_Shape = TypeVar("_Shape")
_DECODER = json.JSONDecoder()
_NOT_SPACE = re.compile(r"[^ \t\r\n]|\Z")
_INDENT = re.compile(r"(\r\n?|\n)([ \t]*)")


class Entry(NamedTuple):
    """A member of an array or an object, or a line's value."""

    start: int
    value_start: int
    end: int
    key: str | None
    value: Any


class Record(NamedTuple):
    start: int
    end: int
    line: int


def _past_space(text: str, at: int) -> int:
    found = _NOT_SPACE.search(text, at)
    return found.start() if found else len(text)


def _entries(text: str, at: int) -> Iterator[Entry]:
    """Of the array or object that starts there."""
    closing = "]" if text[at] == "[" else "}"
    if text.startswith(closing, _past_space(text, at + 1)):
        return
    while True:
        start = value_start = _past_space(text, at + 1)
        key = None
        if closing == "}":
            key, at = _DECODER.raw_decode(text, start)
            if not (isinstance(key, str) and text.startswith(":", at := _past_space(text, at))):
                raise json.JSONDecodeError("Expecting a key and ':'", text, start)
            value_start = _past_space(text, at + 1)
        value, end = _DECODER.raw_decode(text, value_start)
        yield Entry(start, value_start, end, key, value)
        if text.startswith(closing, at := _past_space(text, end)):
            return
        if not text.startswith(",", at):
            raise json.JSONDecodeError("Expecting ',' delimiter", text, at)


def _values(text: str, list_keys: Collection[str]) -> Iterator[Entry]:
    at = _past_space(text, 0)
    while at < len(text):
        entries = list(_entries(text, at)) if text[at] == "[" or (list_keys and text[at] == "{") else None
        if entries is None:
            value, end = _DECODER.raw_decode(text, at)
            yield Entry(at, at, end, None, value)
        else:
            end = _past_space(text, entries[-1].end if entries else at + 1) + 1
            inner = next((each for each in entries if each.key in list_keys and isinstance(each.value, list)), None)
            if text[at] == "[":
                yield from entries
            elif inner:
                yield from _entries(text, inner.value_start)
            else:
                yield Entry(at, at, end, None, {each.key: each.value for each in entries})
        at = _past_space(text, end)


def records_in(file: SourceFile, list_keys: Collection[str] = ()) -> Iterator[tuple[Record, Any]]:
    """The records may also be a list under one of the keys, in an object that is no record."""
    text, line, done = file.text, 1, 0
    newline = file.split[1].newline[-1]
    try:
        for entry in _values(text, list_keys):
            line, done = line + text.count(newline, done, entry.start), entry.start
            yield Record(entry.start, entry.end, line), entry.value
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        cause += "; the file seems to be cut off" * (not text.rstrip().endswith(("}", "]")))
        raise InputError("bad-json", cause, file.path, error.lineno) from None
    except RecursionError:
        raise too_deep("the JSON is", file.path, line) from None
    except ValueError:
        raise InputError("bad-json", "the JSON holds a number of thousands of digits", file.path, line) from None


def shaped(value: Any, shape: type[_Shape], what: str, file: SourceFile, record: Record) -> _Shape:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError("bad-json", f"not {what}: {error}", file.path, record.line) from None


def with_records(file: SourceFile, edited: Sequence[Document], change: Callable[[Any, Document], None]) -> bytes:
    """`change` brings a document's record up to date. Each source's details have the `record`."""
    text, replacements = file.text, []
    for document in edited:
        start, end, _ = document.source.details.record
        old, new = (json.loads(text[start:end]) for _ in range(2))
        change(new, document)
        replacements.append((start, end, _Style(text, start, end).changed(start, end, old, new)))
    return file.with_text(spliced(text, replacements))


class _Style:
    """How a record is spaced and escaped. Whatever stays the same keeps its own characters."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self._is_ascii = text, text.isascii() and "\\u" in text
        first = next(_entries(text, start), None)
        self._colon = ": " if first is None or text[first.value_start - 1] == " " else ":"
        inner = _INDENT.search(text, start, first.start) if first else None
        self._newline = inner[1] if inner else ""
        self._step = inner[2].removeprefix(self._indent_at(start)) if inner else None

    def _indent_at(self, at: int) -> str:
        start = self._text.rfind(self._newline[-1:], 0, at) + 1
        return self._text[start : _past_space(self._text, start)] if self._newline else ""

    def _dumped(self, value: Any, indent: str) -> str:
        comma = "," if self._newline or self._colon == ":" else ", "
        text = json.dumps(value, ensure_ascii=self._is_ascii, indent=self._step, separators=(comma, self._colon))
        return text.replace("\n", self._newline + indent)

    def changed(self, start: int, end: int, old: Any, new: Any) -> str:
        text = self._text
        if old == new:
            return text[start:end]
        if not (old and new and type(old) is type(new) and isinstance(old, list | dict)):
            return self._dumped(new, self._indent_at(start))
        entries = list(_entries(text, start))
        lead = text[start + 1 : entries[0].start]
        gap = text[entries[0].end : entries[1].start] if entries[1:] else "," + (lead or self._colon[1:])
        indent = self._indent_at(entries[0].start)
        pairs = _paired_by_key(entries, new) if isinstance(new, dict) else _paired_by_value(entries, new)
        pieces = (
            text[entry.start : entry.value_start] + self.changed(entry.value_start, entry.end, entry.value, value)
            if entry
            else ("" if key is None else self._dumped(key, "") + self._colon) + self._dumped(value, indent)
            for entry, key, value in pairs
        )
        return text[start : entries[0].start] + gap.join(pieces) + text[entries[-1].end : end]


def _paired_by_key(entries: list[Entry], new: dict[str, Any]) -> list[tuple[Entry | None, str | None, Any]]:
    old = {each.key: each for each in entries}
    return [(old.get(key), key, value) for key, value in new.items()]


def _paired_by_value(entries: list[Entry], new: list[Any]) -> list[tuple[Entry | None, str | None, Any]]:
    """A value that is not there yet takes after the entry in its place, if that one is gone."""
    piles: dict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        piles[repr(entry.value)].append(entry)
    same = [pile.popleft() if (pile := piles[repr(value)]) else None for value in new]
    gone = {entry.start for pile in piles.values() for entry in pile}
    spare = {place: entry for place, entry in enumerate(entries) if entry.start in gone}
    return [
        (entry or spare.get(place), None, value) for place, (entry, value) in enumerate(zip(same, new, strict=True))
    ]
