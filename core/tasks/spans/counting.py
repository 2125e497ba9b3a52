"""A document's tally."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ...model import Document, Fragment, Mention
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


def tally_of(gold: Document, system: Document | None) -> Tally:
    """Where only spans and types count, hits need no matching, and most errors have a shape that was judged before."""
    if not (system and _is_plain(gold) and _is_plain(system)):
        return Tally(_counts(gold, system))
    labels, answers = ({(each.span[0], each.type): each for each in own.mentions} for own in (gold, system))
    if len(labels) + len(answers) < len(gold.mentions) + len(system.mentions):
        return Tally(_counts(gold, system))
    keys = [key for _, kind in labels.keys() & answers.keys() for key in _correct_counts(kind)]
    for group in _overlapping(sorted(labels.keys() ^ answers.keys())):
        if sum(each in labels for each in group) > 1:  # The nearest is chosen, which depends on the text.
            sides = ((gold, labels), (system, answers))
            keys += _counts(*(replace(own, mentions=tuple(held[e] for e in group if e in held)) for own, held in sides))
        else:
            ranks = {edge: n for n, edge in enumerate(sorted({edge for place, _ in group for edge in place}))}
            keys += _counts_of_shape(
                tuple((((a, b), kind) in labels, ranks[a], ranks[b], kind) for (a, b), kind in group)
            )
    return Tally(keys)


def _is_plain(document: Document) -> bool:
    return not (document.links or document.scope or document.in_tokens) and all(
        len(each.span) == 1 and each.span[0][0] < each.span[0][1] and not each.attributes and each.parent is None
        for each in document.mentions
    )


def _overlapping(marks: list[tuple[Fragment, str]]) -> list[list[tuple[Fragment, str]]]:
    groups, reached = list[list[tuple[Fragment, str]]](), 0
    for mark in marks:
        if not groups or mark[0][0] >= reached:
            groups.append([])
        groups[-1].append(mark)
        reached = max(reached, mark[0][1])
    return groups


@lru_cache(4096)
def _counts_of_shape(marks: tuple[tuple[bool, int, int, str], ...]) -> list[str]:
    """Each is whether it is the gold's, its edges, and its type."""
    sides = (
        (Mention(n, ((a, b),), kind) for n, (own, a, b, kind) in enumerate(marks) if own is side)
        for side in (True, False)
    )
    return _counts(*(Document("", mentions=tuple(each)) for each in sides))


def _counts(gold: Document, system: Document | None) -> list[str]:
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
    return [*keys, *relation_counts(comparison)]
