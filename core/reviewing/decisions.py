"""A reviewer's decision on a suspect, as the project file keeps it."""

from enum import StrEnum

from msgspec import Struct

from ..editing.edit import DocumentEdit


class ReviewOutcome(StrEnum):
    RIGHT = "gold is right"
    TAKEN = "taken"
    BOTH = "both fine"
    UNSURE = "unsure"
    CORRECTED = "corrected by hand"


class Lesson(Struct, frozen=True, array_like=True):
    """What the queue learns from a verdict. It is stored, since a corrected suspect is never found again."""

    traits: tuple[str, ...]
    score: float
    is_error: bool


class ReviewDecision(Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...]
    """The suspect's, and those of the places that its edit has left, so that they do not come up in turn."""
    ruling: ReviewOutcome
    author: str
    time: float
    note: str = ""
    edit_time: float | None = None
    """Of its edit in the log. Without that edit, undone or discarded, the judgement does not count."""
    is_sample: bool = False
    taken: str = ""
    """The title of the proposal whose edit was made."""
    place: DocumentEdit | None = None
    """It changes nothing. Its context is the mentions behind the keys, by which those follow their words."""
    lesson: Lesson | None = None
