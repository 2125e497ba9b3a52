"""A document's tally."""

from collections import Counter
from collections.abc import Iterator

from ..cases import Tally, Verdict
from ..columns import verdict_key
from .attributes import attribute_counts
from .comparison import Comparison, verdict_of
from .keys import MATCHINGS, STRICT, TP, WRONG_BOTH, WRONG_BOUNDARIES, WRONG_TYPE, any_type_key, type_key
from .matching import Marked, Matched
from .relations import relation_tally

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


def outcome_counts(matching: str, name: str, outcome: str) -> tuple[str, str]:
    return type_key(matching, name, outcome), any_type_key(matching, outcome)


def tally_of(comparison: Comparison) -> Tally:
    tally = relation_tally(comparison)
    keys = [
        key for pair in comparison.same if pair[0].attributes or pair[1].attributes for key in attribute_counts(*pair)
    ]
    same = Counter(label.type for label, _ in comparison.same)
    for matching in MATCHINGS:
        for name, number in same.items():
            for key in (verdict_key(matching, Verdict.CORRECT), *outcome_counts(matching, name, TP)):
                tally[key] += number
        for row in rows_of(comparison.rest(matching), matching):
            keys += row_counts(row, matching)
        for outcome, marked in comparison.rest_by_type(matching):
            keys += outcome_counts(matching, marked.type, outcome)
    tally.update(keys)
    return tally
