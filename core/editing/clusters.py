"""Operations on clusters. They touch as few links as they can, so that a diff stays small."""

from collections.abc import Collection
from itertools import pairwise

from msgspec.structs import replace

from ..model import Document, Link, LinkKind
from ..model.clusters import Cluster, clusters_of


def cluster_with(document: Document, key: int, cluster_type: str | None = None) -> Cluster | None:
    fitting = (cluster for cluster in clusters_of(document) if cluster_type in (None, cluster.type))
    return next((cluster for cluster in fitting if key in cluster.members), None)


def merge(document: Document, first: int, second: int, cluster_type: str, as_chain: bool) -> Document:
    """Puts two mentions, each with its whole cluster, into one cluster."""
    ours, theirs = (cluster_with(document, key, cluster_type) for key in (first, second))
    if first == second or (ours and second in ours.members):
        return document
    if as_chain:
        return _with_link(document, LinkKind.RELATION, cluster_type, (first, second))
    links = [link for cluster in (ours, theirs) if cluster for link in cluster.links]
    members = (*(ours.members if ours else (first,)), *(theirs.members if theirs else (second,)))
    if not links:
        return _with_link(document, LinkKind.CLUSTER, cluster_type, members)
    kept = min(links, key=document.links.index)
    if kept.kind is not LinkKind.CLUSTER:
        return _with_link(document, LinkKind.RELATION, cluster_type, (first, second))
    whole = replace(kept, members=tuple(dict.fromkeys((*kept.members, *members))))
    return replace(
        document,
        links=tuple(whole if link is kept else link for link in document.links if link is kept or link not in links),
    )


def join(document: Document, key: int, other: int, cluster_type: str, as_chain: bool) -> Document:
    """Moves one mention out of its cluster and into the other mention's."""
    own = cluster_with(document, key, cluster_type)
    if own and other not in own.members:
        document = remove_members(document, own, {key})
    return merge(document, other, key, cluster_type, as_chain)


def remove_members(document: Document, cluster: Cluster, leaving: Collection[int]) -> Document:
    """The members that stay remain one cluster, even if those that leave were what joined them."""
    links = []
    for link in document.links:
        members = tuple(key for key in link.members if key not in leaving)
        if members == link.members or link not in cluster.links:
            links.append(link)
        elif len(members) > 1:
            links.append(replace(link, members=members))
    return _connected(
        replace(document, links=tuple(links)), cluster, [key for key in cluster.members if key not in leaving]
    )


def split(document: Document, cluster: Cluster, moving: Collection[int]) -> Document:
    """The moving members become a cluster of their own."""
    inside = [link for link in cluster.links if link.kind is LinkKind.RELATION and set(link.members) <= set(moving)]
    revised = remove_members(document, cluster, moving)
    kept = {link.key: link for link in (*revised.links, *inside)}
    links = [kept.pop(link.key) for link in document.links if link.key in kept]
    revised = replace(
        revised,
        links=(*links, *(replace(link, key=key) for key, link in enumerate(kept.values(), document.free_key()))),
    )
    return _connected(revised, cluster, [key for key in cluster.members if key in moving])


def _connected(document: Document, like: Cluster, members: list[int]) -> Document:
    as_chain = like.links[0].kind is LinkKind.RELATION
    pieces = {
        key: cluster.members[0]
        for cluster in clusters_of(document)
        if cluster.type == like.type
        for key in cluster.members
    }
    leaders = list(dict.fromkeys(pieces.get(key, key) for key in members))
    if not as_chain and len(leaders) == len(members) > 1:
        return _with_link(document, LinkKind.CLUSTER, like.type, tuple(members))
    for first, second in pairwise(leaders):
        document = merge(document, first, second, like.type, as_chain)
    return document


def _with_link(document: Document, kind: LinkKind, link_type: str, members: tuple[int, ...]) -> Document:
    return replace(document, links=(*document.links, Link(document.free_key(), kind, link_type, members)))
