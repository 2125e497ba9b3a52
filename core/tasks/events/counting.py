"""A document's tally."""

from collections import Counter

from ...scoring import coreference
from ...scoring.cases import Tally, Verdict
from ...scoring.columns import verdict_key
from ...scoring.metrics import WHOLE
from ...text.likeness import canonical
from ...text.wording import quote
from . import sequencing
from .comparison import Comparison, cells_of
from .mapping import LEVELS

PER_TYPE_LEVEL = "mention_type+realis_status"
SHARED_MEMBER, CYCLE = "fault.cluster:", "fault.cycle:"
"""These start a tally key whose rest describes the fault."""
FAULTS = "faults"
SPELLING = "spelling:"
"""Starts a tally key whose rest is a type as the gold writes it."""
FP, FN = "fp", "fn"
_MACRO_KEYS = [(f"{level}.credit", f"{level}.precision", f"{level}.recall") for level in LEVELS]
SYSTEM = "\0"
"""In the key of a fault, it stands for the name of the system."""


def type_key(written: str, part: str) -> str:
    return f"type.{canonical(written)}.{part}"


def tally_of(comparison: Comparison) -> Tally:
    return with_document_counts(_sums(comparison))


def with_document_counts(tally: Tally) -> Tally:
    """Sets the counts that follow from a document's sums."""
    if labels := tally["gold"]:
        tally["documents"], tally["ties"], answers = 1, int(tally["tied"] > 0), tally["system"]
        for credit, precision, recall in _MACRO_KEYS:
            tally[precision], tally[recall] = tally[credit] // answers if answers else 0, tally[credit] // labels
    coreference.count_pairs_apart(tally)
    return tally


def _sums(comparison: Comparison) -> Tally:
    tally = _mentions(comparison)
    sides = {"the gold": comparison.gold, SYSTEM: comparison.system}
    where = quote(comparison.document_id)
    for name, side in sides.items():
        if mention := side.shared_member:
            tally[f"{SHARED_MEMBER}in {where}, {name} has {mention.id} in two clusters"] = tally[FAULTS] = 1
            return tally
    sizes = ([len(cluster) for cluster in side.clusters] for side in sides.values())
    dict.update(tally, coreference.count(*sizes, cells=cells_of(comparison)))
    if any(side.lifted_links for side in sides.values()):
        cycles = [
            f"in {where}, {name}'s links form a cycle: {cycle}"
            for name, side in sides.items()
            if (cycle := sequencing.describe_cycle(side))
        ]
        tally[FAULTS] = len(cycles)
        tally.update([CYCLE + cycle for cycle in cycles] or sequencing.count(comparison))
    return tally


def _mentions(comparison: Comparison) -> Tally:
    labels, answers = comparison.gold.mentions, comparison.system.mentions
    tally = _types(comparison)
    if not labels:
        tally["free"] = len(answers)
        return tally
    tally["gold"], tally["system"], tally["tied"] = len(labels), len(answers), comparison.mapper.ties
    for level in LEVELS:
        accepted = comparison.mapping(level)
        credit, whole = sum(pair.credit for pair in accepted), sum(pair.credit == WHOLE for pair in accepted)
        wrong = 0 if level == "plain" else len(comparison.mapper.near_misses(accepted))
        tally[f"{level}.credit"] = credit
        tally[verdict_key(level, Verdict.CORRECT)] = whole
        tally[verdict_key(level, Verdict.PARTIAL)] = len(accepted) - whole
        tally[verdict_key(level, Verdict.WRONG)] = wrong
        tally[verdict_key(level, Verdict.MISSED)] = len(labels) - len(accepted) - wrong
        tally[verdict_key(level, Verdict.SPURIOUS)] = len(answers) - len(accepted) - wrong
    return tally


def _types(comparison: Comparison) -> Tally:
    labels, answers = comparison.gold.mentions, comparison.system.mentions
    tally = Tally()
    for kind, number in Tally(label.type for label in labels).items():
        tally[SPELLING + kind] = number
        tally[type_key(kind, "gold")] += number
        tally[type_key(kind, FN)] += number
    for kind, number in Tally(answer.type for answer in answers).items():
        tally[type_key(kind, "system")] += number
        tally[type_key(kind, FP)] += number
    accepted = comparison.mapping(PER_TYPE_LEVEL)
    pairs = Counter((labels[pair.gold].type, answers[pair.system].type, pair.credit == WHOLE) for pair in accepted)
    for (kind, answered, is_whole), number in pairs.items():
        tally[type_key(kind, Verdict.CORRECT if is_whole else Verdict.PARTIAL)] += number
        tally[type_key(kind, FN)] -= number
        if canonical(kind) == canonical(answered):
            tally[type_key(kind, FP)] -= number
    for name, level in (("credit", PER_TYPE_LEVEL), ("credit_without_realis", "mention_type")):
        credits = Tally()
        for pair in comparison.mapping(level):
            credits[labels[pair.gold].type] += pair.credit
        for kind, credit in credits.items():
            tally[type_key(kind, name)] += credit
    return tally
