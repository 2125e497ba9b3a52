"""After and Subevent links. They are counted between clusters, never expanded into pairs of mentions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

from ...model.graphs import Edge, find_cycle, reachable, reduced
from ...model.nuggets import SEQUENCING
from ...scoring.cases import Tally
from ...scoring.metrics import WHOLE
from .comparison import Comparison, Side

KINDS = {"after": ("After",), "subevent": ("Subevent",), "all": SEQUENCING}


def edges_of(side: Side, name: str) -> set[Edge]:
    return {edge for link, edge in side.lifted_links.items() if link.type == name and edge[0] != edge[1]}


def describe_cycle(side: Side) -> str:
    for name in SEQUENCING:
        if cycle := find_cycle(edges_of(side, name)):
            return f"{name} {' → '.join(side.mentions[side.clusters[node][0]].id for node in cycle[:12])}"
    return ""


class Order:
    """What one side says. Bits stand for the mentions that both sides have."""

    def __init__(self, side: Side, shared: Sequence[int], names: Sequence[str]) -> None:
        self.sizes = [len(cluster) for cluster in side.clusters]
        self.cluster_of_bit = [side.cluster_of[index] for index in shared]
        self.masks: dict[int, int] = defaultdict(int)
        for bit, cluster in enumerate(self.cluster_of_bit):
            self.masks[cluster] |= 1 << bit
        self.links = {(name, *edge) for name in names for edge in reduced(edges_of(side, name))}
        self._direct: dict[tuple[str, int], int] = defaultdict(int)
        for name, source, target in self.links:
            self._direct[name, source] |= self.masks[target]

    @cached_property
    def _points(self) -> tuple[dict[int, int], dict[int, int]]:
        """Cluster c starts at point 2c and ends at 2c + 1. Gives the starts after a point, and the ends before it."""
        edges = {(2 * cluster, 2 * cluster + 1) for _, *ends in self.links for cluster in ends}
        for name, a, b in self.links:
            edges |= {(2 * a + 1, 2 * b)} if name == "After" else {(2 * a, 2 * b), (2 * b + 1, 2 * a + 1)}

        def of_kind(is_end: int, graph: set[Edge]) -> dict[int, int]:
            return reachable(graph, lambda point: self.masks[point // 2] if point % 2 == is_end else 0)

        return of_kind(0, edges), of_kind(1, {(later, earlier) for earlier, later in edges})

    def entailed(self, name: str, source: int) -> int:
        starts_after, ends_before = self._points
        if name == "After":
            return starts_after[2 * source + 1]
        return starts_after[2 * source] & ends_before[2 * source + 1]

    def direct(self, name: str, source: int) -> int:
        return self._direct[name, source]

    @property
    def pair_count(self) -> int:
        return sum(self.sizes[source] * self.sizes[target] for _, source, target in self.links)

    @property
    def endpoints(self) -> int:
        return reduce(or_, (self.masks[cluster] for _, *ends in self.links for cluster in ends), 0)


class Support:
    """How many of the mention pairs behind one side's link the other side entails, or states itself."""

    def __init__(self, own: Order, other: Order) -> None:
        self._own, self._other = own, other
        self._homes: dict[int, Counter[int]] = defaultdict(Counter)
        for cluster, home in zip(own.cluster_of_bit, other.cluster_of_bit, strict=True):
            self._homes[cluster][home] += 1

    def of(self, name: str, source: int, target: int, directly: bool = False) -> int:
        targets, ask = self._own.masks[target], self._other.direct if directly else self._other.entailed
        return sum(number * (ask(name, home) & targets).bit_count() for home, number in self._homes[source].items())

    def total(self, directly: bool = False) -> int:
        return sum(self.of(*link, directly) for link in self._own.links)


def orders(comparison: Comparison, names: Sequence[str]) -> tuple[Order, Order]:
    pairs = comparison.mapping(comparison.rules.cluster_level)
    gold = Order(comparison.gold, [pair.gold for pair in pairs], names)
    return gold, Order(comparison.system, [pair.system for pair in pairs], names)


def count(comparison: Comparison) -> Tally:
    tally = Tally()
    for kind, names in KINDS.items():
        gold, system = orders(comparison, names)
        of_system = Support(system, gold)
        precise, recalled = of_system.total(), Support(gold, system).total()
        implied, both = precise - of_system.total(directly=True), (gold.endpoints & system.endpoints).bit_count()
        bonus = implied * 99 * WHOLE // (100 * max(1, 1 + both * (both - 1) // 2 - recalled))
        tally[f"sequencing.{kind}.precise"] = precise * WHOLE
        tally[f"sequencing.{kind}.recalled"] = recalled * WHOLE + bonus
        tally[f"sequencing.{kind}.gold"] = gold.pair_count
        tally[f"sequencing.{kind}.system"] = system.pair_count
    return tally
