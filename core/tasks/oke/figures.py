"""GERBIL's figures from a tally."""

from collections.abc import Iterable, Iterator

from ...scoring.cases import Tally, Verdict
from ...scoring.columns import verdict_key
from ...scoring.metrics import RATIOS, Count, Ratios, harmonic, mean_where, perfect_if, share
from ...scoring.task import Scores
from .keys import ENTRIES, GLOBAL, ONE, OUTCOMES, TYPING, UNEQUAL, with_splits

_NO_ENTRIES = "no gold mention has a type to compare"
UNEQUAL_NOTE = "Some pairs earn full credit although their types differ, because only some classes are counted."


def ratios_of(prefix: str, count: Count, parts: Iterable[str]) -> Ratios:
    part, _, average = prefix.rpartition(".")
    if part == GLOBAL:
        has_entries = count(ENTRIES) > 0
        return mean_where((has_entries, ratios_of(f"{each}.{average}", count, ())) for each in parts)
    if average == "macro":
        precision, recall, f1 = (share(count(f"{part}.sum.{n}") / ONE, count(f"{part}.documents")) for n in RATIOS)
        return precision, recall, f1
    if part == TYPING:
        return harmonic(*(share(count(f"{TYPING}.{name}") / ONE, count(ENTRIES)) for name in RATIOS[:2]))
    tp, fp, fn = (count(f"{part}.{outcome}") for outcome in OUTCOMES)
    return perfect_if(tp + fp + fn <= 0, harmonic(share(tp, tp + fp), share(tp, tp + fn)))


def with_document_counts(tally: Tally, parts: Iterable[str]) -> Tally:
    """Sets what one document adds to the macro figures."""
    for each in (split for part in parts for split in with_splits(part)):
        tally[f"{each}.documents"] = int(each != TYPING or tally[ENTRIES] > 0)
        for name, ratio in zip(RATIOS, ratios_of(f"{each}.micro", tally.__getitem__, ()), strict=True):
            tally[f"{each}.sum.{name}"] = round(ratio * ONE)
    return tally


def _figures(parts: list[str], total: Tally) -> Iterator[tuple[str, Ratios | None]]:
    for average in ("micro", "macro"):
        for each in (*[GLOBAL] * (TYPING in parts), *(split for part in parts for split in with_splits(part))):
            prefix, is_defined = f"{each}.{average}", total[ENTRIES] or each not in (GLOBAL, TYPING)
            yield prefix, ratios_of(prefix, total.__getitem__, parts) if is_defined else None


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
