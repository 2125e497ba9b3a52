"""From a tally to the scores. As in conlleval, a ratio with nothing to divide by is 0."""

from ...scoring.cases import Tally, Verdict
from ...scoring.columns import verdict_key
from ...scoring.metrics import Count, Number, Ratios, mean_where, named, pooled
from ...scoring.task import Scores
from ...text.wording import plural, quote
from .keys import ATTRIBUTES, MATCHINGS, OUTCOMES, RELATIONS, type_key, types_in
from .surface import surface_values, without_forms

_VERDICTS = (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG, Verdict.SPURIOUS, Verdict.MISSED)


def _sums(family: str, group: str, count: Count, keys: Tally) -> tuple[Number, Number, Number]:
    """The credit, and the numbers of the system's and the gold's items."""
    if group == "micro" and family in MATCHINGS:
        right, half, wrong, spurious, missed = (count(verdict_key(family, verdict)) for verdict in _VERDICTS)
        spurious, missed = spurious + wrong, missed + wrong
    else:
        names = types_in(keys, family) if group == "micro" else [group.removeprefix("types.")]
        right, half, spurious, missed = (sum(count(type_key(family, n, each)) for n in names) for each in OUTCOMES)
    return right + half / 2, right + half + spurious, right + half + missed


def ratios_of(prefix: str, count: Count, keys: Tally) -> Ratios:
    family, _, group = prefix.partition(".")
    if group != "macro":
        return pooled(*_sums(family, group, count, keys))
    by_type = (_sums(family, f"types.{name}", count, keys) for name in types_in(keys, family))
    return mean_where((system + gold > 0, pooled(credit, system, gold)) for credit, system, gold in by_type)


def scores_of(total: Tally) -> Scores:
    surface, total = surface_values(total), without_forms(total)
    scores = Scores.with_verdicts(total)
    for family in (*MATCHINGS, RELATIONS, ATTRIBUTES):
        _add_family(scores, family, total)
    scores.values |= surface
    return scores


def scores_with(key: str, total: Tally) -> Scores | None:
    (family, _, rest), scores = key.partition("."), Scores()
    if family in MATCHINGS and rest.startswith("micro."):
        _add_group(scores, family, "micro", total)
    elif family in (*MATCHINGS, RELATIONS, ATTRIBUTES):
        _add_family(scores, family, without_forms(total))
    else:
        return None
    return scores


def _add_family(scores: Scores, family: str, total: Tally) -> None:
    names = types_in(total, family)
    for group in ("micro", "macro", *(f"types.{name}" for name in names)) if names or family in MATCHINGS else ():
        _add_group(scores, family, group, total)
    if strays := [name for name in names if not scores.values[f"{family}.types.{name}.gold"]]:
        lacking = f"{plural(len(strays), 'type')} that the gold lacks, first {quote(strays[0])}"
        scores.notes[f"{family}.macro.f1"] = f"The mean includes a 0 for {lacking}."


def _add_group(scores: Scores, family: str, group: str, total: Tally) -> None:
    prefix, count = f"{family}.{group}", total.__getitem__
    if group == "macro":
        scores.values |= named(f"{prefix}.", ratios_of(prefix, count, total))
    else:
        credit, system, gold = _sums(family, group, count, total)
        scores.values |= named(f"{prefix}.", pooled(credit, system, gold))
        scores.values |= {f"{prefix}.gold": gold, f"{prefix}.system": system}
