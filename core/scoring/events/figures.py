"""From a tally to mention scores."""

from ..cases import Tally
from ..task import Scores
from .mapping import LEVELS, WHOLE


def gold_types(total: Tally) -> list[str]:
    return sorted(
        key.split(".")[1] for key, n in total.items() if n and key.startswith("type.") and key.endswith(".gold")
    )


def mention_scores(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    for level in LEVELS:
        credit = total[f"{level}.credit"]
        _put(scores, f"mention.{level}.micro", _ratio(credit, total["system"]), _ratio(credit, total["gold"]))
        means = (_ratio(total[f"{level}.{name}"], total["documents"]) for name in ("precision", "recall"))
        _put(scores, f"mention.{level}.macro", *means)
    for name in gold_types(total):
        credit, gold, system = (total[f"type.{name}.{part}"] for part in ("credit", "gold", "system"))
        precision, recall = _ratio(credit, system) or 0.0, _ratio(credit, gold) or 0.0
        values = {"precision": precision, "recall": recall, "f1": _f1(precision, recall) or 0.0}
        scores.values.update(
            {f"type.{name}.{key}": n for key, n in (values | {"gold": gold, "system": system}).items()}
        )
    return scores


def _ratio(credit: int, count: int) -> float | None:
    return credit / (count * WHOLE) if count else None


def _f1(precision: float | None, recall: float | None) -> float | None:
    if precision is None or recall is None or not precision + recall:
        return None
    return 2 * precision * recall / (precision + recall)


def _put(scores: Scores, prefix: str, precision: float | None, recall: float | None) -> None:
    if recall is None:
        reason = "undefined: the gold has no event mentions"
    elif precision is None:
        reason = "undefined: the system has no mentions in documents with gold mentions"
    else:
        reason = "undefined: precision and recall are both 0"
    for name, value in (("precision", precision), ("recall", recall), ("f1", _f1(precision, recall))):
        scores.values[f"{prefix}.{name}"] = value
        if value is None:
            scores.reasons[f"{prefix}.{name}"] = reason
