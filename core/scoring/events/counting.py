"""A document's tally."""

from ...model.problems import quoted
from ..cases import Tally, Verdict
from ..columns import verdict_key
from . import coreference, sequencing
from .comparison import Comparison
from .mapping import LEVELS, WHOLE, canonical

PER_TYPE_LEVEL = "mention_type+realis_status"
SHARED_MEMBER, CYCLE = "fault.cluster:", "fault.cycle:"
"""These start a tally key whose rest describes the fault."""


def tally_of(comparison: Comparison) -> Tally:
    tally = _mentions(comparison)
    sides = {"the gold": comparison.gold, "the system": comparison.system}
    where = quoted(comparison.document_id)
    for name, side in sides.items():
        if mention := side.shared_member:
            tally[f"{SHARED_MEMBER}in {where}, {name} has {mention.id} in two clusters"] = 1
            return tally
    sizes = ([len(cluster) for cluster in side.clusters] for side in sides.values())
    tally.update(coreference.count(*sizes, cells=coreference.cells_of(comparison)))
    if any(side.lifted_links for side in sides.values()):
        cycles = [
            f"in {where}, {name}'s links form a cycle: {cycle}"
            for name, side in sides.items()
            if (cycle := sequencing.describe_cycle(side))
        ]
        tally.update([CYCLE + cycle for cycle in cycles] or sequencing.count(comparison))
    return tally


def _mentions(comparison: Comparison) -> Tally:
    labels, answers = comparison.gold.mentions, comparison.system.mentions
    tally = Tally(f"type.{canonical(label.type)}.gold" for label in labels)
    tally.update(f"type.{canonical(answer.type)}.system" for answer in answers)
    if not labels:
        tally["free"] = len(answers)
        return tally
    tally.update(documents=1, gold=len(labels), system=len(answers), ties=int(comparison.mapper.has_ties))
    for level in LEVELS:
        accepted = comparison.mapping(level)
        credit, whole = sum(pair.credit for pair in accepted), sum(pair.credit == WHOLE for pair in accepted)
        wrong = 0 if level == "plain" else len(comparison.mapper.near_misses(accepted))
        tally[f"{level}.credit"] = credit
        tally[f"{level}.precision"] = credit // len(answers) if answers else 0
        tally[f"{level}.recall"] = credit // len(labels)
        tally[verdict_key(level, Verdict.CORRECT)] = whole
        tally[verdict_key(level, Verdict.PARTIAL)] = len(accepted) - whole
        tally[verdict_key(level, Verdict.WRONG)] = wrong
        tally[verdict_key(level, Verdict.MISSED)] = len(labels) - len(accepted) - wrong
        tally[verdict_key(level, Verdict.SPURIOUS)] = len(answers) - len(accepted) - wrong
    for name, level in (("credit", PER_TYPE_LEVEL), ("credit_without_realis", "mention_type")):
        credits = Tally()
        for pair in comparison.mapping(level):
            credits[labels[pair.gold].type] += pair.credit
        for kind, credit in credits.items():
            tally[f"type.{canonical(kind)}.{name}"] += credit
    return tally
