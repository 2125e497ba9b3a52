"""What a matcher may write, one JSON object on a line, and what it is told in return. See docs/oracle.md."""

from collections.abc import Mapping as Fields

import msgspec
from msgspec import Struct

from . import Mapping, Oracle, Relation

VERSION = 1


class _Mapping(Struct, array_like=True, forbid_unknown_fields=True):
    entity1: str
    entity2: str
    relation: str = Relation.EQUIVALENT
    confidence: float = 1.0


class _Request(Struct, forbid_unknown_fields=True):
    info: bool | None = None
    ask: _Mapping | None = None
    ask_set: list[_Mapping] | None = None
    alignment: list[_Mapping] | None = None


class Conversation:
    """About the task that the Oracle has started."""

    def __init__(self, oracle: Oracle, about: Fields[str, object]) -> None:
        self._oracle, self._about = oracle, about
        self.alignment: list[Mapping] | None = None
        """The matcher's last word."""

    def reply(self, line: bytes) -> bytes:
        """A ValueError says what is wrong with the line."""
        try:
            request = msgspec.json.decode(line, type=_Request)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from None
        if sum(value is not None for value in msgspec.structs.astuple(request)) != 1:
            raise ValueError("a request has one of the keys info, ask, ask_set and alignment")
        return msgspec.json.encode({**self._answer(request), "interactions": self._oracle.interactions}) + b"\n"

    def _answer(self, request: _Request) -> Fields[str, object]:
        if request.ask:
            return {"answer": self._oracle.ask(_public(request.ask))}
        if request.ask_set is not None:
            members = list(map(_public, request.ask_set))
            confirmed = self._oracle.ask_set(members)
            return {"answers": [member in confirmed for member in members]}
        if request.alignment is not None:
            self.alignment = list(map(_public, request.alignment))
            return {}
        return {"protocol": VERSION, **self._about, "confidence": self._oracle.confidence}


def _public(written: _Mapping) -> Mapping:
    return Mapping(*msgspec.structs.astuple(written))
