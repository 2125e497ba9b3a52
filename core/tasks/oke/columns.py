"""The score table's columns."""

from collections.abc import Collection

from ...scoring.cases import Verdict
from ...scoring.columns import Column, Term, ratio_columns, verdict_column, verdict_columns, verdict_key
from .keys import (
    A2KB,
    EMERGING,
    FN,
    FP,
    GLOBAL,
    GOLD_IN_KB,
    IN_KB,
    LINKING,
    RECOGNITION,
    SPLITS,
    TITLES,
    TP,
    TYPING,
    UNEQUAL,
)

_HELP = {
    GLOBAL: "The mean of this figure over the sub-tasks. Its F1 ranks the systems.",
    RECOGNITION: "Whether the system finds the spans (ERec). In task 2, those of the type strings.",
    LINKING: "Whether it links the gold's exact spans rightly (D2KB). Its other spans cost nothing.",
    TYPING: "How far its classes on the gold's exact spans agree, each taken with its direct subclasses.",
    A2KB: "Whether the system finds a span and links it rightly.",
}
_SPLITS = {
    IN_KB: ("In KB", "Only the mentions that their own side links to a knowledge base."),
    EMERGING: ("Emerging", "Only the mentions that their own side links to no knowledge base (EE)."),
    GOLD_IN_KB: ("Gold in KB", "Only the spans that the gold links to a knowledge base (GSInKB)."),
}
_AVERAGES = {"micro": "Over all mentions.", "macro": "The mean over the documents."}
_CREDITS = {
    Verdict.CORRECT: "right",
    Verdict.PARTIAL: "partly right",
    Verdict.WRONG: "wrong",
    Verdict.MISSED: "missed",
    Verdict.SPURIOUS: "spurious",
}


def _ratios(part: str, average: str, split: str = "") -> list[Column]:
    prefix, (group, limit) = (f"{part}.{split}", _SPLITS[split]) if split else (part, (TITLES[part], ""))
    if part in (GLOBAL, TYPING):
        precision = recall = [Term(title, (verdict_key(part, v),), v.is_error) for v, title in _CREDITS.items()]
    else:
        right = Term("true positives", (f"{prefix}.{TP}",))
        precision = [right, Term("false positives", (f"{prefix}.{FP}",), True)]
        recall = [right, Term("false negatives", (f"{prefix}.{FN}",), True)]
    explained = " ".join(filter(None, (_HELP[part], limit, _AVERAGES[average])))
    group += " (macro)" if average == "macro" else ""
    return ratio_columns(f"{prefix}.{average}", group, explained, part, precision, recall)


def _errors(part: str) -> list[Column]:
    columns = verdict_columns(part, "Wrong")[: 2 if part == RECOGNITION else 3]
    if part in (GLOBAL, TYPING):
        columns.append(verdict_column(part, Verdict.PARTIAL, "Partial", "Classes that agree in part."))
    if part == TYPING:
        why = "Pairs whose types differ and that earn full credit, as only some classes are counted."
        terms = (Term("pairs", (UNEQUAL,)),)
        columns.append(Column(UNEQUAL, "Full credit", "Types differ", why, part, terms, is_ratio=False))
    return columns


def column_sets(part: str, parts: Collection[str]) -> dict[str, list[Column]]:
    if part == GLOBAL:
        sets = {
            average.capitalize(): [column for each in (GLOBAL, *parts) for column in _ratios(each, average)]
            for average in _AVERAGES
        }
        return sets | {"Errors": _errors(part)}
    sets = {"Overview": [*_ratios(part, "micro"), *_ratios(part, "macro"), *_errors(part)]}
    for average in _AVERAGES if part in SPLITS else ():
        columns = [column for split in SPLITS[part] for column in _ratios(part, average, split)]
        sets[f"In KB and emerging ({average})"] = columns
    return sets
