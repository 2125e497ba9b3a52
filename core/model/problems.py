from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

UNREAD, UNSCORED, NO_MENTIONS, OTHER_LAYERS = LEFT_OUT = ("unread", "unscored", "no-mentions", "other-layers")
"""The codes of the notices about what a file holds and no figure counts."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Problem(Struct, frozen=True):
    """A fault or notice about a file, with its place. Programs go by its code, and people by its message."""

    code: str
    message: str
    file: Path | None = None
    line: int | None = None
    doc: str | None = None
    severity: Severity = Severity.WARNING
    repair: str = ""
    """The code of the repair that is on offer, or that was made."""
    choice_of: str = ""
    """The name of the option whose choices settle it, where a file can be read in two ways."""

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
