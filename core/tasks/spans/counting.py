"""A document's tally."""

from collections.abc import Iterator
from functools import lru_cache

from ...model import Document
from ...scoring.cases import Tally, Verdict
from ...scoring.columns import verdict_key
from .attributes import attribute_counts
from .comparison import Comparison, verdict_of
from .keys import MATCHINGS, STRICT, TP, WRONG_BOTH, WRONG_BOUNDARIES, WRONG_TYPE, any_type_key, type_key
from .matching import Marked, Matched
from .relations import relation_counts

Row = tuple[Marked | None, Marked | None, Verdict]


def rows_of(rest: Matched, matching: str) -> Iterator[Row]:
    yield from ((label, answer, verdict_of(label, answer, matching)) for label, answer in rest.pairs)
    yield from ((label, None, Verdict.MISSED) for label in rest.gold)
    yield from ((None, answer, Verdict.SPURIOUS) for answer in rest.system)


def row_counts(row: Row, matching: str) -> list[str]:
    """All of a case's tally keys but those by type."""
    label, answer, verdict = row
    counts = [verdict_key(matching, verdict)]
    if matching == STRICT:
        if label and answer and verdict is Verdict.WRONG:
            counts.append(verdict_key(STRICT, _error_kind(label, answer)))
        if (label and label.attributes) or (answer and answer.attributes):
            counts += attribute_counts(label, answer)
    return counts


def _error_kind(label: Marked, answer: Marked) -> str:
    return WRONG_TYPE if label.span == answer.span else WRONG_BOUNDARIES if label.type == answer.type else WRONG_BOTH


@lru_cache(4096)
def outcome_counts(matching: str, name: str, outcome: str) -> tuple[str, str]:
    """Cached, like `_correct_counts`, so that the tallies of all documents share their keys."""
    return type_key(matching, name, outcome), any_type_key(matching, outcome)


@lru_cache(4096)
def _correct_counts(name: str) -> tuple[str, ...]:
    return tuple(
        key for each in MATCHINGS for key in (verdict_key(each, Verdict.CORRECT), *outcome_counts(each, name, TP))
    )


def _are_plain_copies(gold: Document, system: Document) -> bool:
    """Whether every mention is right, and there is nothing to score or to leave out besides spans and types."""
    if gold.links or system.links or gold.scope or gold.in_tokens or system.in_tokens:
        return False
    return len(gold.mentions) == len(system.mentions) and all(
        label.span == answer.span
        and label.type == answer.type
        and not (label.attributes or answer.attributes)
        and label.parent is None
        for label, answer in zip(gold.mentions, system.mentions, strict=True)
    )


def tally_of(gold: Document, system: Document | None) -> Tally:
    if system and _are_plain_copies(gold, system):  # Most sentences of a good system.
        return Tally([key for mention in gold.mentions for key in _correct_counts(mention.type)])
    comparison, keys = Comparison(gold, system), []
    for label, answer in comparison.same:
        keys += _correct_counts(label.type)
        if label.attributes or answer.attributes:
            keys += attribute_counts(label, answer)
    for matching in MATCHINGS:
        for row in rows_of(comparison.rest(matching), matching):
            keys += row_counts(row, matching)
        for outcome, marked in comparison.rest_by_type(matching):
            keys += outcome_counts(matching, marked.type, outcome)
    return Tally((*keys, *relation_counts(comparison)))
