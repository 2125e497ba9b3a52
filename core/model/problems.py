from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

UNREAD, UNSCORED, NO_MENTIONS = LEFT_OUT = ("unread", "unscored", "no-mentions")
"""The codes of the notices about what a file holds and no figure counts."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Problem(Struct, frozen=True):
    code: str
    message: str
    file: Path | None = None
    line: int | None = None
    doc: str | None = None
    severity: Severity = Severity.WARNING
    repair: str = ""
    """The code of the repair that is on offer, or that was made."""

    def __str__(self) -> str:
        if self.file is None:
            return self.message
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


class InputError(Exception):
    """A file cannot be used. The text of the exception names the file, the line and the cause."""

    def __init__(self, code: str, message: str, file: Path | None = None, line: int | None = None) -> None:
        self.problem = Problem(code, message, file, line, severity=Severity.ERROR)
        super().__init__(str(self.problem))

    @classmethod
    def of(cls, problem: Problem) -> "InputError":
        error = cls(problem.code, problem.message, problem.file, problem.line)
        error.problem = replace(problem, severity=Severity.ERROR)
        return error


def out_of_memory() -> InputError:
    return InputError("out-of-memory", "There is not enough memory. Close other programs, or take fewer files at once.")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(counts: Mapping[str, int]) -> str:
    """Each key is a plural noun, as in “relations (2), event arguments (1)”."""
    return ", ".join(f"{noun} ({number:,})" for noun, number in counts.items() if number)


def unread(path: Path, counts: Mapping[str, int], advice: str = "") -> list[Problem]:
    """A reader's notice of the annotations that it passes over, by plural noun. Empty if there are none."""
    message = f"kept in the file, but not shown or scored: {listed(counts)}{advice and '; '}{advice}"
    return [Problem(UNREAD, message, path)] if any(counts.values()) else []


def quoted(text: str, limit: int = 60) -> str:
    """User text on one line and short enough for a message."""
    text = " ".join(text[: limit * 4].encode(errors="replace").decode().split())  # JSON can hold half a character.
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
