"""A page's quads as two sets, with the near misses paired."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from ...formats.nquads.terms import is_blank, is_literal, value_of
from ...formats.nquads.writing import page_named_by
from ...model import Document, Statement
from ...scoring.cases import StatementCase, Verdict
from ...scoring.columns import verdict_key

QUADS = "quads"
TP, FP, FN, PAGES = "tp", "fp", "fn", "pages"
_OUTCOMES = {Verdict.CORRECT: (TP,), Verdict.WRONG: (FP, FN), Verdict.MISSED: (FN,), Verdict.SPURIOUS: (FP,)}
_MOST_COMPARISONS, _COMPARED_LENGTH = 400, 120

Identity = tuple[str, str, str, str]
_Side = dict[Identity, Statement]


@lru_cache(1 << 16)
def normal(term: str) -> str:
    if is_blank(term):
        return "_"
    return f'"{value_of(term).strip()}' if is_literal(term) else f"<{value_of(term)}"


def identity(quad: Statement) -> Identity:
    return normal(quad.subject), normal(quad.predicate), normal(quad.object), value_of(page_named_by(quad))


def dataset_key(dataset: str, outcome: str) -> str:
    return f"datasets.{dataset}.{outcome}"


def cases_of(gold: Document, system: Document | None) -> list[StatementCase]:
    counts = {
        verdict: (verdict_key(QUADS, verdict), *outcomes, *(dataset_key(gold.source.dataset, o) for o in outcomes))
        for verdict, outcomes in _OUTCOMES.items()
    }
    (labels, repeated_labels), (answers, repeated_answers) = _as_set(gold), _as_set(system or Document(""))
    cases: list[StatementCase] = []

    def add(label: Statement | None, answer: Statement | None, verdict: Verdict, explanation: str) -> None:
        cases.append(StatementCase(label, answer, verdict, explanation, counts.get(verdict, ())))

    for key in [key for key in labels if key in answers]:
        add(labels.pop(key), answers.pop(key), Verdict.CORRECT, "Matched")
    for label, answer in _near_misses(labels, answers, lambda key: (key[0], key[2], key[3])):
        add(label, answer, Verdict.WRONG, "Near miss: another predicate")
    for label, answer in _near_misses(labels, answers, lambda key: (key[0], key[1], key[3])):
        add(label, answer, Verdict.WRONG, f"Near miss: {_difference(label.object, answer.object)}")
    for label in labels.values():
        add(label, None, Verdict.MISSED, "Missing: the system lacks it")
    for answer in answers.values():
        add(None, answer, Verdict.SPURIOUS, "Spurious: the gold lacks it")
    for pair in (*((label, None) for label in repeated_labels), *((None, answer) for answer in repeated_answers)):
        add(*pair, Verdict.IGNORED, "Counted once: an earlier quad of the page is the same to the scorer")
    return cases


def _as_set(document: Document) -> tuple[_Side, list[Statement]]:
    firsts: _Side = {}
    return firsts, [quad for quad in document.statements if firsts.setdefault(identity(quad), quad) is not quad]


def _near_misses(
    labels: _Side, answers: _Side, shared: Callable[[Identity], Hashable]
) -> Iterator[tuple[Statement, Statement]]:
    """Takes them out of both sides. Pairing changes no score: a near miss is one missing and one spurious quad."""
    groups: defaultdict[Hashable, tuple[list[Identity], list[Identity]]] = defaultdict(lambda: ([], []))
    for place, side in enumerate((labels, answers)):
        for key in side:
            groups[shared(key)][place].append(key)
    for wanted, given in groups.values():
        if 1 < len(wanted) * len(given) <= _MOST_COMPARISONS:
            pairs = sorted(((label, answer) for label in wanted for answer in given), key=_unlikeness)
        else:
            pairs = zip(wanted, given, strict=False)
        yield from ((labels.pop(a), answers.pop(b)) for a, b in pairs if a in labels and b in answers)


def _unlikeness(pair: tuple[Identity, Identity]) -> float:
    label, answer = (key[2][:_COMPARED_LENGTH].casefold() for key in pair)
    return -SequenceMatcher(None, label, answer).quick_ratio()


def _difference(label: str, answer: str) -> str:
    kinds = ["a blank node" if is_blank(t) else "a text" if is_literal(t) else "an address" for t in (label, answer)]
    if kinds[0] != kinds[1]:
        return f"{kinds[1]} where the gold has {kinds[0]}"
    wanted, given = value_of(label).strip(), value_of(answer).strip()
    if wanted.split() == given.split():
        return "only the white space differs"
    if wanted.casefold() == given.casefold():
        return "only the case differs"
    if not is_literal(label) and ("://" in wanted) != ("://" in given):
        return "one address is relative and the other absolute"
    return "another object"
