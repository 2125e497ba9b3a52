"""A candidate in words: as a question, as one of its answers, and as a line in a list."""

from collections.abc import Hashable

from ..model import Mention, Statement
from ..text.wording import quote
from .candidates import Candidate, Kind
from .inputs import Label, ReviewInput


def words_of(inputs: ReviewInput, index: int, item: Label) -> str:
    if isinstance(item, Statement):
        return inputs.named(item)
    return inputs.gold.documents[index].text_of(item) or ",".join(item.tokens)


def question_for(inputs: ReviewInput, candidate: Candidate) -> str:
    item, kind = candidate.item, candidate.kind
    words = quote(words_of(inputs, candidate.index, candidate.gold or item), 60)
    if not isinstance(item, Mention):
        return f"Is {words} right?" if candidate.gold else f"Does the gold lack {words}?"
    if kind is Kind.RESIZE:
        return f"Should {words} be {quote(words_of(inputs, candidate.index, item), 60)}?"
    return f"Is {words} a mention at all?" if kind is Kind.DELETE else f"Should {words} be {inputs.named(item)} here?"


def keeping_title(inputs: ReviewInput, candidate: Candidate) -> str:
    if not isinstance(candidate.gold, Mention):
        return "Keep it" if candidate.gold else "Leave it out"
    return f"Keep the gold: {inputs.named(candidate.gold)}"


def choice_title(inputs: ReviewInput, candidate: Candidate) -> str:
    """Empty where only the fix's own title says all that it does."""
    if candidate.kind is Kind.DELETE:
        return "Delete it"
    is_plain = candidate.kind is Kind.RELABEL and isinstance(candidate.answer, Mention)
    return f"Change to {inputs.named(candidate.item)}" if is_plain else ""


def summary_of(inputs: ReviewInput, candidate: Candidate) -> str:
    old, new = (
        inputs.short_name(each) if isinstance(each, Mention) else "" for each in (candidate.gold, candidate.answer)
    )
    if candidate.kind is Kind.RELABEL:
        return f"{old} → {new}" if old != new else "attribute" if old else "change"
    return {Kind.ADD: f"add {new}".strip(), Kind.DELETE: "delete", Kind.RESIZE: "span"}[candidate.kind]


def change_of(inputs: ReviewInput, candidate: Candidate) -> Hashable:
    if not isinstance(candidate.item, Mention):
        return None
    sides = (candidate.gold, candidate.answer)
    return tuple(each and (words_of(inputs, candidate.index, each), inputs.named(each)) for each in sides)
