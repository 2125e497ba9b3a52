"""The log of edits: one list feeds undo, redo and the history."""

from enum import StrEnum

from msgspec import Struct

from .edit import Edit


class LogAction(StrEnum):
    DO = "do"
    UNDO = "undo"
    REDO = "redo"


class LogRecord(Struct, frozen=True):
    step: LogAction
    edit: Edit
    """What happened to the documents: for an undo, the reverse of the entry's edit."""
    author: str
    time: float


class HistoryEntry(Struct):
    edit: Edit
    author: str
    time: float
    is_stored: bool
    """Made on an earlier reading of the files, so its keys mean nothing now."""


class Log:
    """The edits of a project in order, and how many of them are in force."""

    def __init__(self) -> None:
        self.entries: list[HistoryEntry] = []
        self.done = 0
        """The entries from here on are undone."""

    def clear(self) -> None:
        self.entries, self.done = [], 0

    @property
    def next_undo(self) -> HistoryEntry | None:
        return self.entries[self.done - 1] if self.done else None

    @property
    def next_redo(self) -> HistoryEntry | None:
        return self.entries[self.done] if self.done < len(self.entries) else None

    def record(self, event: LogRecord, is_stored: bool = False) -> None:
        if event.step is LogAction.DO:
            self.entries[self.done :] = [HistoryEntry(event.edit, event.author, event.time, is_stored)]
            self.done += 1
        elif entry := self.next_undo if event.step is LogAction.UNDO else self.next_redo:
            entry.edit = event.edit.reversed() if event.step is LogAction.UNDO else event.edit
            entry.is_stored = is_stored
            self.done += -1 if event.step is LogAction.UNDO else 1
