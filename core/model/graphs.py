"""Directed graphs over numbered nodes. A set of nodes or items is a bit mask, so big clusters stay cheap."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

Edge = tuple[int, int]
_Node = TypeVar("_Node", int, str)


def _successors(edges: Iterable[tuple[_Node, _Node]]) -> dict[_Node, list[_Node]]:
    successors: dict[_Node, list[_Node]] = defaultdict(list)
    for source, target in edges:
        successors[source].append(target)
    return successors


def find_cycle(edges: Iterable[tuple[_Node, _Node]]) -> list[_Node]:
    """The nodes of a cycle in order, the first again at the end. Empty if there is no cycle."""
    try:
        TopologicalSorter(_successors(edges)).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def reachable(edges: Iterable[Edge], mask_of: Callable[[int], int]) -> dict[int, int]:
    """For each node, the union of the masks of all nodes that a path from it leads to."""
    successors = _successors(edges)
    try:
        order, is_settled_in_one_pass = list(TopologicalSorter(successors).static_order()), True
    except CycleError:
        order, is_settled_in_one_pass = list(successors), False
    reach: dict[int, int] = defaultdict(int)
    while True:
        before = {} if is_settled_in_one_pass else dict(reach)
        for node in order:
            for target in successors.get(node, ()):
                reach[node] |= mask_of(target) | reach[target]
        if is_settled_in_one_pass or before == reach:
            return reach
        order.reverse()


def reduced(edges: set[Edge]) -> set[Edge]:
    """Without the edges that a longer path implies. The graph must have no cycle."""
    reach = reachable(edges, lambda node: 1 << node)
    beyond: dict[int, int] = defaultdict(int)
    for source, target in edges:
        beyond[source] |= reach[target]
    return {(source, target) for source, target in edges if not beyond[source] >> target & 1}
