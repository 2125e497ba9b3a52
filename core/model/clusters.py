"""Clusters, whether a format stores them whole or as a chain of Coreference relations."""

from msgspec import Struct

from .corpus import Document
from .items import Link, LinkKind

COREFERENCE = "Coreference"


class Cluster(Struct, frozen=True):
    type: str
    members: tuple[int, ...]
    links: tuple[Link, ...]


def is_cluster_link(link: Link) -> bool:
    return link.kind is LinkKind.CLUSTER or (link.kind is LinkKind.RELATION and link.type == COREFERENCE)


def is_coreference(link: Link) -> bool:
    return link.type == COREFERENCE and is_cluster_link(link)


def clusters_of(document: Document) -> list[Cluster]:
    """Links of one type that share a member are one cluster. Clusters come in the order of their first link."""
    links = [link for link in document.links if is_cluster_link(link) and link.members]
    leaders: dict[tuple[str, int], tuple[str, int]] = {}

    def leader(node: tuple[str, int]) -> tuple[str, int]:
        while (above := leaders.setdefault(node, node)) != node:
            leaders[node] = node = leaders[above]
        return node

    for link in links:
        for member in link.members[1:]:
            leaders[leader((link.type, member))] = leader((link.type, link.members[0]))
    groups: dict[tuple[str, int], list[Link]] = {}
    for link in links:
        groups.setdefault(leader((link.type, link.members[0])), []).append(link)
    return [
        Cluster(kind, tuple(dict.fromkeys(member for link in group for member in link.members)), tuple(group))
        for (kind, _), group in groups.items()
    ]
