"""An entry of the review queue."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress

from msgspec import Struct

from ..checks.findings import Fix
from ..editing import EditError
from ..model import Corpus, Document, Span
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
    choice: str = ""
    """As an answer to the suspect's question, such as “Change to ORG”. If it is empty, the fix's title serves."""
    summary: str = ""
    """For a list, such as “LOC → ORG”."""
    change: Hashable = None
    """Equal for proposals that do the same to the same words."""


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
    traits: tuple[str, ...] = ()
    """What it may have in common with other suspects, in the order of `learning.TRAITS`."""
    question: str = ""
    keeping: str = "Keep the gold"
    """The answer that changes nothing."""
    backers: tuple[str, ...] = ()
    """The systems or annotators that agree with the gold."""
    is_conditional: bool = False
    """It is listed only while nothing obstructs it, as a link is only once the gold has its mentions."""


def revised_by(
    gold: Corpus, taken: Iterable[tuple[Suspect, Proposal]]
) -> tuple[dict[int, Document], list[tuple[Suspect, Proposal]]]:
    """The documents after all these proposals, and those of the proposals that could be made."""
    revised, made = dict[int, Document](), list[tuple[Suspect, Proposal]]()
    for suspect, proposal in taken:
        with suppress(EditError):
            if not suspect.obstacle(gold):
                revised |= (own := proposal.fix.revise(gold))
                gold = gold.with_documents(own)
                made.append((suspect, proposal))
    return revised, made
