"""Edits and verdicts as a project file holds them: JSON with a checksum, which is read whole or not at all."""

import json
from typing import Any, TypeVar
from zlib import crc32

import msgspec

_Value = TypeVar("_Value", bound=msgspec.Struct)
_CHECK = "check"


class UnknownFieldError(ValueError):
    """The value is intact, and says more than this release understands."""


def encoded(value: msgspec.Struct) -> str:
    fields = msgspec.to_builtins(value)
    return json.dumps(fields | {_CHECK: _checksum(fields)})


def intact_fields(text: str) -> tuple[dict[str, Any], bool]:
    """A stored value's fields, and whether it has a checksum, as early ones lack. Raises ValueError on damage."""
    if not isinstance(text, str) or not isinstance(fields := json.loads(text), dict):
        raise ValueError("a stored value is damaged")
    if (check := fields.pop(_CHECK, None)) not in (None, _checksum(fields)):
        raise ValueError("a stored value does not match its checksum")
    return fields, check is not None


def decoded(text: str, kind: type[_Value]) -> _Value:
    """A field that was passed over would turn an edit into another one, so it raises ValueError."""
    fields, is_checked = intact_fields(text)
    try:
        value = msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    if name := _dropped(fields, msgspec.to_builtins(value)):
        raise (UnknownFieldError if is_checked else ValueError)(f"a stored value has the unknown field “{name}”")
    return value


def _checksum(fields: dict[str, Any]) -> int:
    return crc32(json.dumps(fields).encode())


def _dropped(stored: Any, kept: Any) -> str:
    """An empty value is left out on writing, and says nothing."""
    if isinstance(stored, dict):
        found = (_dropped(value, kept[name]) if name in kept else value and name for name, value in stored.items())
    elif isinstance(stored, list):
        found = map(_dropped, stored, kept)
    else:
        return ""
    return next(filter(None, found), "")
