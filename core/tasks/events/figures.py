"""From a tally to the scores, with notes on the official scorer's oddities where they bear on one."""

from ...scoring import coreference
from ...scoring.cases import Tally
from ...scoring.metrics import RATIOS, WHOLE, Count, Ratios, harmonic, named, share
from ...scoring.task import Scores
from ...text.wording import plural
from .counting import CYCLE, FAULTS, SHARED_MEMBER, SYSTEM
from .mapping import LEVELS
from .sequencing import KINDS


def gold_types(total: Tally) -> list[str]:
    return sorted(
        key.split(".")[1] for key, n in total.items() if n and key.startswith("type.") and key.endswith(".gold")
    )


def fault(total: Tally, kind: str, system: str = "the system") -> str:
    keys = total.items() if total[FAULTS] else ()
    return min((key.removeprefix(kind) for key, number in keys if number and key.startswith(kind)), default="").replace(
        SYSTEM, system
    )


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    _mentions(scores, total)
    _types(scores, total)
    _clusters(scores, total)
    _sequencing(scores, total)
    return scores


def scores_with(key: str, total: Tally) -> Scores | None:
    adders = {"mention": _mentions, "type": _types, "coref": _clusters, "sequencing": _sequencing}
    if add := adders.get(key.partition(".")[0]):
        add(scores := Scores(), total)
        return scores
    return None


def _clusters(scores: Scores, total: Tally) -> None:
    _put_all(scores, coreference.figures(total), fault(total, SHARED_MEMBER))
    if not total["coref.muc.gold"]:
        scores.notes["coref.average.f1"] = "The gold has no clusters, so MUC is 0 and a perfect system averages 75."


def _sequencing(scores: Scores, total: Tally) -> None:
    for kind in KINDS:
        _put_all(scores, _figures(f"sequencing.{kind}", total), fault(total, SHARED_MEMBER) or fault(total, CYCLE))
    if all(total[f"sequencing.{kind}.gold"] + total[f"sequencing.{kind}.system"] for kind in ("after", "subevent")):
        caveat = "with both kinds of link, the official figure depends on the mentions' ids; this follows its rules"
        scores.approximate.update(
            {key: caveat for part in RATIOS if scores.values[key := f"sequencing.all.{part}"] is not None}
        )


def ratios_of(prefix: str, count: Count) -> Ratios:
    """Coreference is not cut to four decimals here: in resampling, that would only make up ties and gaps."""
    match prefix.split("."):
        case ["mention", level, "micro"]:
            keys = f"{level}.credit", "system", f"{level}.credit", "gold"
        case ["mention", level, "macro"]:
            keys = f"{level}.precision", "documents", f"{level}.recall", "documents"
        case ["type", *_]:
            keys = (f"{prefix}.{name}" for name in ("credit", "system", "credit", "gold"))
        case ["coref", metric]:
            return coreference.ratios_of(metric, count)
        case _:
            keys = (f"{prefix}.{name}" for name in ("precise", "system", "recalled", "gold"))
    precise, system, recalled, gold = map(count, keys)
    return harmonic(share(precise, system * WHOLE), share(recalled, gold * WHOLE))


def defined(ratios: Ratios, system: int, gold: int) -> tuple[float | None, float | None, float | None]:
    """None where the official scorer divides by 0, and prints nan."""
    return ratios[0] if system else None, ratios[1] if gold else None, ratios[2] or None


def _figures(prefix: str, total: Tally) -> dict[str, float]:
    return named(f"{prefix}.", ratios_of(prefix, total.__getitem__))


def _put_all(scores: Scores, values: dict[str, float], why_null: str) -> None:
    scores.values.update(dict.fromkeys(values) if why_null else values)
    scores.reasons.update(dict.fromkeys(values if why_null else (), why_null))


def _mentions(scores: Scores, total: Tally) -> None:
    notes = []
    if total["free"]:
        notes.append(
            f"The system has {plural(total['free'], 'mention')} in documents with no gold mention, at no cost."
        )
    if total["ties"]:
        notes.append(
            f"In {plural(total['ties'], 'document')}, line order settles which mentions pair: matching is greedy."
        )
    for level in LEVELS:
        for average, sides in (("micro", ("system", "gold")), ("macro", ("documents", "documents"))):
            prefix = f"mention.{level}.{average}"
            values = defined(ratios_of(prefix, total.__getitem__), *(total[side] for side in sides))
            for key, value in named(f"{prefix}.", values).items():
                scores.values[key] = value
                if value is None:
                    scores.reasons[key] = _why_undefined(*values[:2])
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
        scores.values.update(_figures(prefix, total))
        scores.values.update({f"{prefix}.gold": gold, f"{prefix}.system": system})
        if credit < total[f"{prefix}.credit_without_realis"]:
            scores.notes[f"{prefix}.f1"] = (
                "A wrong realis lowers this figure: the official scores by type need it right."
            )
