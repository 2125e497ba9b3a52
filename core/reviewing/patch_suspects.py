"""A colleague's patch as a review queue, in the patch's own order."""

import msgspec

from ..checks.findings import Fix
from ..editing import EditError
from ..editing.patches import Correction, Patch
from ..editing.patches.applying import State, apply, attempt, placed, revised_documents
from ..editing.patches.fingerprints import place_of
from ..editing.patches.wording import described, main_change
from ..model import FACTS, Corpus, Document, Link, Mention
from .inputs import Label, ReviewInput, stable_key
from .proposals import CHANGED
from .questions import words_of
from .suspects import Proposal, Suspect


def patch_suspects(inputs: ReviewInput, patch: Patch) -> list[Suspect]:
    return [_suspect(inputs, change) for change in patch.changes if change.parts and not change.changes_text]


def _suspect(inputs: ReviewInput, change: Correction) -> Suspect:
    parts = placed(change, inputs.gold)
    (part, main), reason = main_change(parts), change.reason or "The patch gives no reason."
    item, index = main and (main.before or main.after), max(part.index, 0)
    item = next(iter(part.mentions()), None) if isinstance(item, Link) else item
    held = (each for each in inputs.gold.at(part.index).labels if main and main.before and _is_at(each, item))
    is_fact = part.index == FACTS

    def revise(gold: Corpus) -> dict[int, Document]:
        patched, (outcome,) = apply([change], gold)
        if outcome.state is not State.FITS:
            raise EditError(outcome.why)
        return revised_documents(gold, patched)

    def obstacle(gold: Corpus) -> str:
        outcome = attempt(change, gold)
        return {State.FITS: "", State.PRESENT: CHANGED}.get(outcome.state, f"Conflict: {outcome.why}")

    answer = main.after if main and not is_fact and not isinstance(main.after, Link) else None
    return Suspect(
        index,
        (stable_key(msgspec.to_builtins(change.parts)),),
        words_of(inputs, index, item) if item and not is_fact else "",
        item.span if isinstance(item, Mention) else (),
        None if is_fact else next(held, None),
        reason,
        (
            Proposal(
                Fix(described(parts, inputs.short_name), revise), change.reason, answer=answer, author=change.author
            ),
        ),
        0,
        obstacle,
    )


def _is_at(label: Label, item: Label | None) -> bool:
    return item is not None and place_of(label) == place_of(item)
