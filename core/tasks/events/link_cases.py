"""The cases that explain the coreference and sequencing figures."""

from collections.abc import Iterable

from ...model import Mention
from ...model.nuggets import SEQUENCING
from ...model.spans import extent
from ...scoring.cases import ClusterCase, LinkCases, Verdict
from ...scoring.coreference import components
from ...text.wording import plural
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
    groups = [
        ({row for row, _ in cells}, {column for _, column in cells}) for cells in components(cells_of(comparison))
    ]
    pairs = shared_pairs(comparison)
    shared = {gold.mentions[pair.gold] for pair in pairs}, {system.mentions[pair.system] for pair in pairs}
    touched = [{number for group in groups for number in group[side]} for side in (0, 1)]
    groups += [({number}, set()) for number in range(len(gold.clusters)) if number not in touched[0]]
    groups += [(set(), {number}) for number in range(len(system.clusters)) if number not in touched[1]]
    cases = []
    for rows, columns in groups:
        ours, theirs = _members(gold, rows), _members(system, columns)
        if any(len(cluster) > 1 for cluster in (*ours, *theirs)):
            lacking, extra = (
                [mention for cluster in clusters for mention in cluster if mention not in both]
                for clusters, both in zip((ours, theirs), shared, strict=True)
            )
            judgement = _cluster_judgement(len(ours), len(theirs), len(lacking), len(extra))
            cases.append(ClusterCase(ours, theirs, *judgement, frozenset((*lacking, *extra))))
    return sorted(cases, key=lambda case: extent((case.gold or case.system)[0][0].span))


def _members(side: Side, numbers: Iterable[int]) -> tuple[tuple[Mention, ...], ...]:
    def place(mention: Mention) -> tuple[int, int]:
        return extent(mention.span)

    clusters = (tuple(sorted((side.mentions[index] for index in side.clusters[n]), key=place)) for n in sorted(numbers))
    return tuple(sorted(clusters, key=lambda cluster: place(cluster[0])))


def _cluster_judgement(gold: int, system: int, lacking: int, extra: int) -> Judgement:
    if not system:
        return Verdict.MISSED, "Missed: none of its mentions matches closely enough"
    if not gold:
        return Verdict.SPURIOUS, "Spurious: none of its mentions matches closely enough"
    if gold > 1 and system > 1:
        return Verdict.WRONG, f"Mixed: {gold} gold clusters are spread over {system}"
    if gold > 1 or system > 1:
        return Verdict.WRONG, f"Merged: the system joins {gold}" if gold > 1 else f"Split: the system makes {system}"
    differences = [f"{verb} {plural(n, 'mention')}" for verb, n in (("lacks", lacking), ("adds", extra)) if n]
    return (
        (Verdict.PARTIAL, f"The system {' and '.join(differences)}") if differences else (Verdict.CORRECT, "The same")
    )
