"""An entry of the review queue."""

from collections.abc import Callable

from msgspec import Struct

from ..checks.findings import Fix
from ..model import Corpus, Span
from .inputs import Label


class Proposal(Struct, frozen=True):
    fix: Fix
    reason: str
    """It names no system, so it may be shown in a blind review and published."""
    both: Fix | None = None
    """Makes the gold accept the proposal besides what it says; None if the format cannot."""
    answer: Label | None = None
    voters: tuple[str, ...] = ()
    author: str = ""
    """Of a patch's change."""


class Suspect(Struct, frozen=True, eq=False):
    """A place in the gold that may be wrong, with the evidence and the proposed corrections."""

    index: int
    keys: tuple[str, ...]
    """Of its places. A verdict on any of them settles it."""
    words: str
    """The mention's text, or the statement."""
    span: Span
    gold: Label | None
    reason: str
    proposals: tuple[Proposal, ...]
    """The likeliest first."""
    score: float
    obstacle: Callable[[Corpus], str]
    """Says why the proposals no longer fit that gold; empty while they do."""
    is_sample: bool = False
