"""From a tally to the scores, and the columns that show them."""

from collections.abc import Iterable

from ...model.ordering import natural_order
from ...scoring.cases import Tally, Verdict
from ...scoring.columns import Column, Term, Unit, ratio_columns, revealing, verdict_key
from ...scoring.metrics import Count, Number, Ratios, mean_where, named, perfect_if, pooled
from ...scoring.task import Scores
from .comparison import FN, FP, PAGES, QUADS, TP, dataset_key

_ERRORS = {
    Verdict.MISSED: ("Missing", "Gold quads that the system lacks, without the near misses."),
    Verdict.SPURIOUS: ("Spurious", "The system’s quads that the gold lacks, without the near misses."),
    Verdict.WRONG: ("Near misses", "Pairs that differ in one term. Each is one false positive and one false negative."),
}


def datasets_in(keys: Iterable[str]) -> list[str]:
    names = (key.removeprefix("datasets.").removesuffix(f".{PAGES}") for key in keys if key.endswith(f".{PAGES}"))
    return sorted(names, key=natural_order)


def ratios_of(prefix: str, count: Count, keys: Tally) -> Ratios:
    """The mean is over the datasets that have a page in the total."""
    group = prefix.partition(".")[2]
    if group == "micro":
        return _ratios(*map(count, (TP, FP, FN)))
    names = datasets_in(keys) if group == "macro" else [group.removeprefix("datasets.")]
    return mean_where(
        (count(dataset_key(name, PAGES)) > 0, _ratios(*(count(dataset_key(name, each)) for each in (TP, FP, FN))))
        for name in names
    )


def _ratios(tp: Number, fp: Number, fn: Number) -> Ratios:
    return perfect_if(tp + fp + fn <= 0, pooled(tp, tp + fp, tp + fn))


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    for group in ("micro", "macro", *(f"datasets.{name}" for name in datasets_in(total) if name)):
        scores.values |= named(f"{QUADS}.{group}.", ratios_of(f"{QUADS}.{group}", total.__getitem__, total))
    scores.values |= {f"{QUADS}.{outcome}": total[outcome] for outcome in (TP, FP, FN)}
    return scores


def column_sets(total: Tally) -> dict[str, list[Column]]:
    errors = [_error_column(verdict, *words) for verdict, words in _ERRORS.items()]
    if not (datasets := list(filter(None, datasets_in(total)))):
        return {"Overview": [*_ratio_columns("macro", "Quads", "Over the distinct quads of all pages."), *errors]}
    mean = _ratio_columns("macro", "Mean of the datasets", "The unweighted mean of the datasets’ figures.")
    together = _ratio_columns("micro", "All quads", "From the counts of all datasets together.")
    each = [_ratio_columns(f"datasets.{name}", name, "Over the quads of this dataset.", name) for name in datasets]
    return {"Overview": [*mean, *together, *errors], "By dataset": revealing(c for columns in each for c in columns)}


def _ratio_columns(prefix: str, group: str, help_text: str, dataset: str = "") -> list[Column]:
    tp, fp, fn = (
        Term(title, (dataset_key(dataset, outcome) if dataset else outcome,), outcome != TP)
        for outcome, title in ((TP, "true positives"), (FP, "false positives"), (FN, "false negatives"))
    )
    return ratio_columns(f"{QUADS}.{prefix}", group, help_text, QUADS, (tp, fp), (tp, fn), Unit.STATEMENT)


def _error_column(verdict: Verdict, title: str, help_text: str) -> Column:
    key = verdict_key(QUADS, verdict)
    terms = (Term("errors", (key,), is_error=True),)
    return Column(
        key, "Errors", title, help_text, QUADS, terms, is_ratio=False, lower_is_better=True, unit=Unit.STATEMENT
    )
