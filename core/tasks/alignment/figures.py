"""Precision, recall and F1 of pooled counts, and the columns that show them."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from ...scoring.cases import Tally, Verdict
from ...scoring.columns import Column, Term, Unit, ratio_columns, verdict_key
from ...scoring.metrics import RATIOS, Number, Ratios, pooled
from ...scoring.task import Scores
from .judging import FN, FP, KINDS, MAPPINGS, TP, kind_key

_OUTCOMES = {TP: "true positives", FP: "false positives", FN: "false negatives"}
_VERDICTS = {
    Verdict.CORRECT: ("Correct", "Mappings that both have, in either direction."),
    Verdict.MISSED: ("Missing", "Mappings of the reference between entities that the system does not relate so."),
    Verdict.SPURIOUS: ("Spurious", "The system's mappings that the reference lacks."),
    Verdict.WRONG: ("Wrong relation", "The same two entities in another relation: a false positive and negative each."),
    Verdict.UNKNOWN: ("Unknown", "Mappings between entities that the reference marks “?”. They are not scored."),
}


def ratios(tp: Number, fp: Number, fn: Number) -> Ratios:
    return pooled(tp, tp + fp, tp + fn)


def thousandths(part: int, whole: int) -> float:
    """Rounded half up, as SEALS prints its figures."""
    return floor(Fraction(1000 * part, whole) + Fraction(1, 2)) / 1000 if whole else 0.0


def seals_ratios(tp: int, fp: int, fn: int) -> tuple[float, float, float]:
    """SEALS takes F1 from the rounded precision and recall."""
    precision, recall = thousandths(tp, tp + fp), thousandths(tp, tp + fn)
    p, r = round(1000 * precision), round(1000 * recall)
    return precision, recall, thousandths(2 * p * r, 1000 * (p + r))


def figures_of(total: Tally) -> dict[str, float | None]:
    counts = {outcome: total[outcome] for outcome in _OUTCOMES}
    seals = {f"seals.{name}": value for name, value in zip(RATIOS, seals_ratios(**counts), strict=True)}
    return {**dict(zip(RATIOS, ratios(**counts), strict=True)), **counts, **seals}


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    scores.values = figures_of(total)
    for kind in KINDS:
        counts = {outcome: total[kind_key(kind, outcome)] for outcome in _OUTCOMES}
        scores.own |= {kind_key(kind, name): value for name, value in zip(RATIOS, ratios(**counts), strict=True)}
    return scores


def _ratio_columns(prefix: str, group: str, help_text: str) -> list[Column]:
    tp, fp, fn = (Term(title, (prefix + outcome,), outcome != TP) for outcome, title in _OUTCOMES.items())
    columns = ratio_columns("", group, help_text, MAPPINGS, (tp, fp), (tp, fn), Unit.STATEMENT)
    return [replace(column, key=prefix + name) for column, name in zip(columns, RATIOS, strict=True)]


def _count_column(key: str, group: str, title: str, help_text: str, term: Term) -> Column:
    return Column(
        key, group, title, help_text, MAPPINGS, (term,), False, lower_is_better=term.is_error, unit=Unit.STATEMENT
    )


def column_sets(total: Tally) -> dict[str, list[Column]]:
    main = _ratio_columns("", "Mappings", "Over the mappings of all pairs of ontologies, as the OAEI pools them.")
    verdicts = []
    for verdict, (title, help_text) in _VERDICTS.items():
        key = verdict_key(MAPPINGS, verdict)
        verdicts.append(_count_column(key, "Cases", title, help_text, Term("mappings", (key,), verdict.is_error)))
    counts = [
        _count_column(key, "Counts", key.upper(), f"The {title}, as SEALS counts them.", Term(title, (key,), key != TP))
        for key, title in _OUTCOMES.items()
    ]
    by_relation = [
        column
        for kind, title in KINDS.items()
        if kind != "other" or total[kind_key(kind, TP)] + total[kind_key(kind, FN)]
        for column in _ratio_columns(kind_key(kind, ""), title, "Over the mappings with such a relation.")
    ]
    return {"Overview": [*main, *verdicts], "Counts": [*main, *counts], "By relation": by_relation}
