"""The cases that explain the figures of coreference."""

from collections.abc import Iterable, Sequence

from ..model.items import Mention
from ..model.spans import extent
from ..text.wording import plural
from .cases import ClusterCase, Verdict
from .coreference import Cell, components

Clusters = Sequence[Sequence[Mention]]


def cluster_cases(
    gold: Clusters, system: Clusters, cells: Iterable[Cell], pairs: Sequence[tuple[Mention, Mention]]
) -> list[ClusterCase]:
    """From the clusters that share mentions, and the mentions that are the same."""
    groups = [({row for row, _ in own}, {column for _, column in own}) for own in components(cells)]
    shared = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    touched = [{number for group in groups for number in group[side]} for side in (0, 1)]
    groups += [({number}, set()) for number in range(len(gold)) if number not in touched[0]]
    groups += [(set(), {number}) for number in range(len(system)) if number not in touched[1]]
    cases = []
    for rows, columns in groups:
        ours, theirs = _members(gold, rows), _members(system, columns)
        if any(len(cluster) > 1 for cluster in (*ours, *theirs)):
            lacking, extra = (
                [mention for cluster in clusters for mention in cluster if mention not in both]
                for clusters, both in zip((ours, theirs), shared, strict=True)
            )
            judgement = _judgement(len(ours), len(theirs), len(lacking), len(extra))
            cases.append(ClusterCase(ours, theirs, *judgement, frozenset((*lacking, *extra))))
    return sorted(cases, key=lambda case: extent((case.gold or case.system)[0][0].span))


def _members(side: Clusters, numbers: Iterable[int]) -> tuple[tuple[Mention, ...], ...]:
    def place(mention: Mention) -> tuple[int, int]:
        return extent(mention.span)

    clusters = (tuple(sorted(side[number], key=place)) for number in sorted(numbers))
    return tuple(sorted(clusters, key=lambda cluster: place(cluster[0])))


def _judgement(gold: int, system: int, lacking: int, extra: int) -> tuple[Verdict, str]:
    if not system:
        return Verdict.MISSED, "Missed: none of its mentions matches closely enough"
    if not gold:
        return Verdict.SPURIOUS, "Spurious: none of its mentions matches closely enough"
    if gold > 1 and system > 1:
        return Verdict.WRONG, f"Mixed: the system spreads {gold} gold clusters over {system} of its own"
    if gold > 1 or system > 1:
        merged, split = (
            f"Merged: the system joins {gold} gold clusters",
            f"Split: the system makes {system} clusters of it",
        )
        return Verdict.WRONG, merged if gold > 1 else split
    differences = [f"{verb} {plural(n, 'mention')}" for verb, n in (("lacks", lacking), ("adds", extra)) if n]
    return (
        (Verdict.PARTIAL, f"The system {' and '.join(differences)}") if differences else (Verdict.CORRECT, "The same")
    )
