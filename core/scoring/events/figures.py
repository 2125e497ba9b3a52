"""From a tally to the scores, with notes on the official scorer's oddities where they bear on one."""

from ...model.problems import counted
from ..cases import Tally
from ..task import Scores
from . import coreference
from .counting import CYCLE, FAULTS, SHARED_MEMBER
from .mapping import LEVELS, WHOLE
from .sequencing import KINDS

_PARTS = ("precision", "recall", "f1")


def gold_types(total: Tally) -> list[str]:
    return sorted(
        key.split(".")[1] for key, n in total.items() if n and key.startswith("type.") and key.endswith(".gold")
    )


def fault(total: Tally, kind: str) -> str:
    keys = total.items() if total[FAULTS] else ()
    return min((key.removeprefix(kind) for key, number in keys if number and key.startswith(kind)), default="")


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    _mentions(scores, total)
    _types(scores, total)
    _put_all(scores, coreference.figures(total), fault(total, SHARED_MEMBER))
    if not total["coref.muc.gold"]:
        scores.notes["coref.average.f1"] = "The gold has no clusters, so MUC is 0 and a perfect system averages 75."
    for kind in KINDS:
        prefix = f"sequencing.{kind}"
        precision = ratio(total[f"{prefix}.precise"], total[f"{prefix}.system"])
        recall = ratio(total[f"{prefix}.recalled"], total[f"{prefix}.gold"])
        _put_all(scores, _or_zero(prefix, precision, recall), fault(total, SHARED_MEMBER) or fault(total, CYCLE))
    if all(total[f"sequencing.{kind}.gold"] + total[f"sequencing.{kind}.system"] for kind in ("after", "subevent")):
        caveat = "with both kinds of link, the official figure depends on the mentions' ids; this follows its rules"
        scores.approximate.update(
            {key: caveat for part in _PARTS if scores.values[key := f"sequencing.all.{part}"] is not None}
        )
    return scores


def ratio(credit: int, count: int) -> float | None:
    return credit / (count * WHOLE) if count else None


def f1(precision: float | None, recall: float | None) -> float | None:
    if precision is None or recall is None or not precision + recall:
        return None
    return 2 * precision * recall / (precision + recall)


def _or_zero(prefix: str, precision: float | None, recall: float | None) -> dict[str, float]:
    values = (precision, recall, f1(precision, recall))
    return {f"{prefix}.{part}": value or 0.0 for part, value in zip(_PARTS, values, strict=True)}


def _put_all(scores: Scores, values: dict[str, float], why_null: str) -> None:
    scores.values.update(dict.fromkeys(values) if why_null else values)
    scores.reasons.update(dict.fromkeys(values if why_null else (), why_null))


def _mentions(scores: Scores, total: Tally) -> None:
    notes = []
    if total["free"]:
        notes.append(
            f"The system has {counted(total['free'], 'mention')} in documents with no gold mention, at no cost."
        )
    if total["ties"]:
        notes.append(
            f"In {counted(total['ties'], 'document')}, line order settles which mentions pair: matching is greedy."
        )
    for level in LEVELS:
        credit = total[f"{level}.credit"]
        averages = {
            "micro": (ratio(credit, total["system"]), ratio(credit, total["gold"])),
            "macro": (
                ratio(total[f"{level}.precision"], total["documents"]),
                ratio(total[f"{level}.recall"], total["documents"]),
            ),
        }
        for average, (precision, recall) in averages.items():
            prefix = f"mention.{level}.{average}"
            for part, value in zip(_PARTS, (precision, recall, f1(precision, recall)), strict=True):
                scores.values[f"{prefix}.{part}"] = value
                if value is None:
                    scores.reasons[f"{prefix}.{part}"] = _why_undefined(precision, recall)
            if notes:
                scores.notes[f"{prefix}.f1"] = " ".join(notes)


def _why_undefined(precision: float | None, recall: float | None) -> str:
    if recall is None:
        return "undefined: the gold has no event mentions"
    if precision is None:
        return "undefined: the system has no mentions in documents with gold mentions"
    return "undefined: precision and recall are both 0"


def _types(scores: Scores, total: Tally) -> None:
    for name in gold_types(total):
        prefix = f"type.{name}"
        credit, gold, system = (total[f"{prefix}.{part}"] for part in ("credit", "gold", "system"))
        scores.values.update(_or_zero(prefix, ratio(credit, system), ratio(credit, gold)))
        scores.values.update({f"{prefix}.gold": gold, f"{prefix}.system": system})
        if credit < total[f"{prefix}.credit_without_realis"]:
            scores.notes[f"{prefix}.f1"] = (
                "A wrong realis lowers this figure: the official scores by type need it right."
            )
