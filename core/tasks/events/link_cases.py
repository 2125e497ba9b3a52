"""The cases that explain the coreference and sequencing figures."""

from ...model.nuggets import SEQUENCING
from ...scoring.cases import ClusterCase, LinkCases, Verdict
from ...scoring.cluster_cases import cluster_cases
from .comparison import Comparison, Side, cells_of, shared_pairs
from .sequencing import Order, Support, describe_cycle, orders

Judgement = tuple[Verdict, str]


def link_cases(comparison: Comparison) -> LinkCases:
    sides = (comparison.gold, comparison.system)
    if any(side.shared_member for side in sides):
        return LinkCases()
    cases = LinkCases(clusters=_cluster_cases(comparison))
    if any(side.lifted_links for side in sides) and not any(map(describe_cycle, sides)):
        for name in SEQUENCING:
            gold, system = orders(comparison, (name,))
            missed = Verdict.MISSED, "Missed: it does not follow from the system's links"
            cases.gold.update(_judge(comparison.gold, name, gold, system, missed))
            spurious = Verdict.SPURIOUS, "Wrong: it does not follow from the gold's links"
            cases.system.update(_judge(comparison.system, name, system, gold, spurious))
    return cases


def _judge(side: Side, name: str, own: Order, other: Order, unsupported: Judgement) -> dict[int, Judgement]:
    support, judged = Support(own, other), {}
    for link, (source, target) in side.lifted_links.items():
        if link.type != name:
            continue
        found, pairs = support.of(name, source, target), own.sizes[source] * own.sizes[target]
        if source == target:
            judged[link.key] = Verdict.IGNORED, "Not scored: both ends are in one cluster"
        elif (name, source, target) not in own.links:
            judged[link.key] = Verdict.IGNORED, "Not scored: a longer path implies it"
        elif found == pairs:
            judged[link.key] = Verdict.CORRECT, "Correct"
        elif found:
            judged[link.key] = Verdict.PARTIAL, f"Partial: right for {found} of the {pairs} pairs between its clusters"
        elif own.masks[source] and own.masks[target]:
            judged[link.key] = unsupported
        else:
            judged[link.key] = unsupported[0], f"{unsupported[1]}, as the mention at one end has no match"
    return judged


def _cluster_cases(comparison: Comparison) -> list[ClusterCase]:
    gold, system = comparison.gold, comparison.system
    ours, theirs = ([[side.mentions[index] for index in own] for own in side.clusters] for side in (gold, system))
    pairs = [(gold.mentions[pair.gold], system.mentions[pair.system]) for pair in shared_pairs(comparison)]
    return cluster_cases(ours, theirs, cells_of(comparison), pairs)
