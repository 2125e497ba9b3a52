"""How far the work on each document has come, and what the annotator has noted about it."""

from collections import Counter
from collections.abc import Callable, Mapping
from enum import StrEnum
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..model import Corpus
from ..reviewing.suggestions import Rejection
from ..text.editions import aligned


class Status(StrEnum):
    NEW = "new"
    IN_PROGRESS = "in progress"
    DONE = "done"
    FLAGGED = "flagged"


class DocumentState(Struct, frozen=True, omit_defaults=True):
    """It is stored in the project file, so a new field needs a default."""

    status: Status = Status.NEW
    comment: str = ""
    rejections: tuple[Rejection, ...] = ()


UNTOUCHED = DocumentState()


def document_keys(gold: Corpus) -> list[str]:
    """What each document is stored under: its id or, where ids are only places, a hash of its text."""
    if gold.has_ids:
        names = [document.id for document in gold.documents]
    else:
        names = [sha256((each.text or "").encode(errors="replace")).hexdigest()[:20] for each in gold.documents]
    seen, keys = Counter[str](), list[str]()
    for name in names:
        keys.append(f"{seen[name]} {name}")
        seen[name] += 1
    return keys


class WorkProgress:
    """The state of each document of one gold. It follows documents that are corrected, renamed, split or moved."""

    def __init__(self, gold: Corpus) -> None:
        self._gold, self._known_keys = gold, list[str]()
        self.states: dict[str, DocumentState] = {}
        """By `document_keys`. Those of documents that are gone stay, as an undo may bring them back."""
        self.before_change: Callable[[Mapping[str, DocumentState]], None] | None = None
        """Called before states change. If it raises, nothing changes."""

    @property
    def _keys(self) -> list[str]:
        self._known_keys = self._known_keys or document_keys(self._gold)
        return self._known_keys

    def of(self, index: int) -> DocumentState:
        return self.states.get(self._keys[index], UNTOUCHED) if self.states else UNTOUCHED

    def having(self, status: Status) -> frozenset[int]:
        return frozenset(index for index in range(len(self._gold.documents)) if self.of(index).status is status)

    def change(self, index: int, **fields: Any) -> None:
        self._take({self._keys[index]: replace(self.of(index), **fields)})

    def follow(self, gold: Corpus) -> None:
        """After an edit of texts or documents. The parts of a split document both have its state."""
        old = self._gold
        states = [self.of(index) for index in range(len(old.documents))] if self.states else []
        self._gold, self._known_keys = gold, []
        stretches = aligned(old.documents, gold.documents, gold.has_ids) if states else ()
        moved = {index: _joined([states[n] for n in before]) for before, now in stretches if before for index in now}
        self._take({self._keys[index]: state for index, state in moved.items() if state != self.of(index)})

    def _take(self, states: Mapping[str, DocumentState]) -> None:
        if states and self.before_change:
            self.before_change(states)
        self.states |= states


def _joined(states: list[DocumentState]) -> DocumentState:
    """A document is done only if all its parts were."""
    if len(states) == 1:
        return states[0]
    held = {each.status for each in states}
    status = Status.FLAGGED if Status.FLAGGED in held else Status.IN_PROGRESS if len(held) > 1 else states[0].status
    comment = " ".join(filter(None, dict.fromkeys(each.comment for each in states)))
    return DocumentState(status, comment, tuple(dict.fromkeys(r for each in states for r in each.rejections)))
