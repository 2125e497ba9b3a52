"""GERBIL's figures from a tally."""

from collections.abc import Iterable, Iterator
from statistics import fmean

from ..cases import Tally, Verdict
from ..columns import verdict_key
from ..task import Scores
from .keys import ENTRIES, GLOBAL, ONE, OUTCOMES, RATIOS, TYPING, UNEQUAL, with_splits

Ratios = tuple[float, ...]
_NO_ENTRIES = "no gold mention has a type to compare"
UNEQUAL_NOTE = "Some pairs earn full credit although their types differ, because only some classes are counted."


def _micro(part: str, total: Tally) -> Ratios | None:
    if part == TYPING:
        if not total[ENTRIES]:
            return None
        precision, recall = (total[f"{TYPING}.{name}"] / ONE / total[ENTRIES] for name in RATIOS[:2])
    else:
        tp, fp, fn = (total[f"{part}.{outcome}"] for outcome in OUTCOMES)
        precision, recall = (tp / (tp + fp), tp / (tp + fn)) if tp else (0.0, 0.0) if fp or fn else (1.0, 1.0)
    return precision, recall, 2 * precision * recall / (precision + recall) if precision else 0.0


def _macro(part: str, total: Tally) -> Ratios | None:
    documents = total[f"{part}.documents"]
    return tuple(total[f"{part}.sum.{name}"] / ONE / documents for name in RATIOS) if documents else None


def with_document_counts(tally: Tally, parts: Iterable[str]) -> Tally:
    """Sets what one document adds to the macro figures."""
    for each in (split for part in parts for split in with_splits(part)):
        ratios = _micro(each, tally)
        tally[f"{each}.documents"] = int(ratios is not None)
        for name, ratio in zip(RATIOS, ratios or (0, 0, 0), strict=True):
            tally[f"{each}.sum.{name}"] = round(ratio * ONE)
    return tally


def _figures(parts: list[str], total: Tally) -> Iterator[tuple[str, Ratios | None]]:
    for average, compute in (("micro", _micro), ("macro", _macro)):
        if TYPING in parts:
            known = list(filter(None, (compute(part, total) for part in parts)))
            yield (
                f"{GLOBAL}.{average}",
                tuple(map(fmean, zip(*known, strict=True))) if len(known) == len(parts) else None,
            )
        for each in (split for part in parts for split in with_splits(part)):
            yield f"{each}.{average}", compute(each, total)


def scores_of(total: Tally, parts: Iterable[str], has_own_hierarchy: bool) -> Scores:
    scores = Scores.with_verdicts(total)
    scores.own[UNEQUAL] = total[UNEQUAL]
    for prefix, ratios in _figures(list(parts), total):
        keys = [f"{prefix}.{name}" for name in RATIOS]
        scores.values |= dict(zip(keys, ratios or (None,) * 3, strict=True))
        if ratios is None:
            scores.reasons |= dict.fromkeys(keys, _NO_ENTRIES)
        elif prefix.startswith(TYPING):
            if total[verdict_key(TYPING, Verdict.PARTIAL)] and not has_own_hierarchy:
                caveat = "partial credit follows DUL's hierarchy, and GERBIL's public server loads more ontologies"
                scores.approximate |= dict.fromkeys(keys, caveat)
            if total[UNEQUAL]:
                scores.notes |= dict.fromkeys(keys, UNEQUAL_NOTE)
    return scores
