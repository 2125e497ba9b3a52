"""From a tally to the scores, and the columns that show them."""

from collections.abc import Iterable
from math import fsum

from ...formats.text_files import natural_order
from ..cases import Tally, Verdict
from ..columns import Column, Term, Unit, ratio_columns, revealing, verdict_key
from ..task import Scores
from .comparison import FN, FP, PAGES, QUADS, TP, dataset_key

_PARTS = ("precision", "recall", "f1")
_ERRORS = {
    Verdict.MISSED: ("Missing", "Gold quads that the system lacks, without the near misses."),
    Verdict.SPURIOUS: ("Spurious", "The system’s quads that the gold lacks, without the near misses."),
    Verdict.WRONG: ("Near misses", "Pairs that differ in one term. Each is one false positive and one false negative."),
}


def datasets_in(keys: Iterable[str]) -> list[str]:
    names = (key.removeprefix("datasets.").removesuffix(f".{PAGES}") for key in keys if key.endswith(f".{PAGES}"))
    return sorted(names, key=natural_order)


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    by_dataset = {
        name: _ratios(*(total[dataset_key(name, outcome)] for outcome in (TP, FP, FN))) for name in datasets_in(total)
    }
    groups = {
        "micro": _ratios(total[TP], total[FP], total[FN]),
        "macro": [fsum(figures) / len(by_dataset) for figures in zip(*by_dataset.values(), strict=True)],
        **{f"datasets.{name}": figures for name, figures in by_dataset.items() if name},
    }
    for group, figures in groups.items():
        scores.values.update({f"{QUADS}.{group}.{part}": value for part, value in zip(_PARTS, figures, strict=False)})
    scores.values.update({f"{QUADS}.{outcome}": total[outcome] for outcome in (TP, FP, FN)})
    return scores


def _ratios(tp: int, fp: int, fn: int) -> list[float]:
    if not tp:
        return [float(not (fp or fn))] * 3
    return [tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)]


def column_sets(total: Tally) -> dict[str, list[Column]]:
    errors = [_error_column(verdict, *words) for verdict, words in _ERRORS.items()]
    if not (datasets := list(filter(None, datasets_in(total)))):
        return {"Overview": [*_ratio_columns("macro", "Quads", "Over the distinct quads of all pages."), *errors]}
    mean = _ratio_columns("macro", "Mean of the datasets", "The unweighted mean of the datasets’ figures.")
    pooled = _ratio_columns("micro", "All quads", "From the counts of all datasets together.")
    each = [_ratio_columns(f"datasets.{name}", name, "Over the quads of this dataset.", name) for name in datasets]
    return {"Overview": [*mean, *pooled, *errors], "By dataset": revealing(c for columns in each for c in columns)}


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
