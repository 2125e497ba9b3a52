"""From a tally to the scores. As in conlleval, a ratio with nothing to divide by is 0."""

from math import fsum

from ...model.problems import counted, quoted
from ..cases import Tally, Verdict
from ..columns import verdict_key
from ..task import Scores
from .keys import ATTRIBUTES, MATCHINGS, OUTCOMES, RELATIONS, type_key, types_in

_PARTS = ("precision", "recall", "f1")


def scores_of(total: Tally) -> Scores:
    scores = Scores.with_verdicts(total)
    for family in (*MATCHINGS, RELATIONS, ATTRIBUTES):
        counts = {name: [total[type_key(family, name, each)] for each in OUTCOMES] for name in types_in(total, family)}
        if family in MATCHINGS:
            _add_family(scores, family, _overall(total, family), counts)
        elif counts:
            _add_family(scores, family, [sum(column) for column in zip(*counts.values(), strict=True)], counts)
    return scores


def _overall(total: Tally, matching: str) -> list[int]:
    correct, partial, wrong, spurious, missed = (
        total[verdict_key(matching, verdict)]
        for verdict in (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG, Verdict.SPURIOUS, Verdict.MISSED)
    )
    return [correct, partial, wrong + spurious, wrong + missed]


def _add_family(scores: Scores, family: str, overall: list[int], counts: dict[str, list[int]]) -> None:
    by_type = {name: _figures(*numbers) for name, numbers in counts.items()}
    macro = {part: fsum(each[part] for each in by_type.values()) / max(len(by_type), 1) for part in _PARTS}
    groups = {"micro": _figures(*overall), "macro": macro} | {f"types.{name}": each for name, each in by_type.items()}
    for group, figures in groups.items():
        scores.values.update({f"{family}.{group}.{part}": value for part, value in figures.items()})
    if strays := [name for name, figures in by_type.items() if not figures["gold"]]:
        scores.notes[f"{family}.macro.f1"] = (
            f"The mean includes a 0 for {counted(len(strays), 'type')} that the gold lacks, first {quoted(strays[0])}."
        )


def _figures(right: int, half: int, spurious: int, missed: int) -> dict[str, float]:
    credit, gold, system = right + half / 2, right + half + missed, right + half + spurious
    ratios = (credit / max(system, 1), credit / max(gold, 1), 2 * credit / max(gold + system, 1))
    return {**dict(zip(_PARTS, ratios, strict=True)), "gold": gold, "system": system}
