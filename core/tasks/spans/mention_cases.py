"""The cases behind the scores, each with the reason for its verdict."""

from bisect import bisect_left
from collections.abc import Sequence

from ...model.spans import merged, shared_size, size
from ...scoring.cases import Case, Verdict
from .attributes import attribute_differences
from .comparison import Comparison
from .counting import Row, outcome_counts, row_counts, rows_of
from .keys import FP, STRICT, TP, TYPE
from .matching import Marked

_CREDITS = {Verdict.CORRECT: 1.0, Verdict.PARTIAL: 0.5}


def mention_cases(comparison: Comparison, matching: str) -> list[Case]:
    of_gold = {label.key: outcome_counts(matching, label.type, TP) for label, _ in comparison.same}
    of_system: dict[int, tuple[str, str]] = {}
    for outcome, marked in comparison.rest_by_type(matching):
        (of_system if outcome == FP else of_gold)[marked.key] = outcome_counts(matching, marked.type, outcome)

    rest = comparison.rest(matching)
    crowded = _crowded_out(rest.gold, comparison.answers), _crowded_out(rest.system, comparison.labels)
    rows: list[Row] = [(label, answer, Verdict.CORRECT) for label, answer in comparison.same]
    cases = []
    for row in (*rows, *rows_of(rest, matching)):
        label, answer, verdict = row
        counts = row_counts(row, matching)
        counts += of_gold[label.key] if label else ()
        counts += of_system.get(answer.key, ()) if answer else ()
        if label and answer:
            explanation = _explain_pair(label, answer, verdict, matching)
        elif label:
            explanation = _explain_missed(label.key in crowded[0], comparison.is_answered)
        else:
            explanation = _explain_spurious(answer is not None and answer.key in crowded[1])
        gold, system = label and label.mention, answer and answer.mention
        is_same = label and answer and (label.span, label.type) == (answer.span, answer.type)
        differs = bool(label and answer and is_same and label.attributes != answer.attributes)
        credit = _CREDITS.get(verdict, 0.0)
        cases.append(Case(gold, system, verdict, explanation, credit, tuple(counts), differs=differs))

    labels, answers = comparison.unscored_gold, comparison.unscored_system
    cases += [Case(m, None, *labels[m.key]) for m in comparison.gold.mentions if m.key in labels]
    return cases + [Case(None, m, *answers[m.key]) for m in comparison.system.mentions if m.key in answers]


def _crowded_out(unpaired: Sequence[Marked], others: Sequence[Marked]) -> set[int]:
    """The keys of the unpaired spans that do overlap a span of the other side."""
    covered = merged(tuple(fragment for other in others for fragment in other.span)) if unpaired else ()

    def is_covered(start: int, end: int) -> bool:
        after = bisect_left(covered, (end,))
        return after > 0 and covered[after - 1][1] > start

    return {each.key for each in unpaired if any(is_covered(*fragment) for fragment in each.span)}


def _explain_missed(is_crowded_out: bool, is_answered: bool) -> str:
    if is_crowded_out:
        return "Missed: the system’s span here is paired with another gold span"
    return "Missed: the system " + ("marks nothing here" if is_answered else "did not answer this document")


def _explain_spurious(is_crowded_out: bool) -> str:
    if is_crowded_out:
        return "Spurious: the gold’s span here is paired with another of the system’s"
    return "Spurious: the gold marks nothing here"


def _explain_pair(label: Marked, answer: Marked, verdict: Verdict, matching: str) -> str:
    types = f"{answer.type or 'no type'} where the gold has {label.type or 'none'}"
    same_span, same_type = label.span == answer.span, label.type == answer.type
    if same_span and same_type:
        differences = attribute_differences(label, answer) if label.attributes != answer.attributes else ()
        return f"Correct in span and type, but {'; '.join(differences)}" if differences else "Correct"
    if verdict is Verdict.PARTIAL:
        return f"Partial: {_boundaries(label, answer)}, which earns half a point"
    if verdict is Verdict.CORRECT and matching == TYPE:
        return f"Correct: the type is right, and an overlap is enough here ({_boundaries(label, answer)})"
    if verdict is Verdict.CORRECT:
        return f"Correct: the span is right, and the type does not count here ({types})"
    if same_span or matching == TYPE:
        return f"Wrong type: {types}"
    if same_type or matching != STRICT:
        return f"Wrong boundaries: {_boundaries(label, answer)}"
    return f"Wrong type and boundaries: {types}, and {_boundaries(label, answer)}"


def _boundaries(label: Marked, answer: Marked) -> str:
    shared = shared_size(label.span, answer.span)
    how = "too short" if shared == size(answer.span) else "too long" if shared == size(label.span) else "shifted"
    return f"the system’s span is {how}"
