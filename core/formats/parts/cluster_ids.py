"""For the formats that store a cluster by giving each of its mentions one id."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ...model.clusters import COREFERENCE, clusters_of
from ...model.corpus import Document
from ...model.items import Link, LinkKind, Mention

_Id = TypeVar("_Id", bound=Hashable)


def cluster_links(ids: Mapping[int, Hashable], first_key: int) -> list[Link]:
    """From the id of each mention, by key. A singleton is no cluster."""
    members: dict[Hashable, list[int]] = {}
    for key, own in ids.items():
        members.setdefault(own, []).append(key)
    clusters = (tuple(keys) for keys in members.values() if keys[1:])
    return [Link(key, LinkKind.CLUSTER, COREFERENCE, keys) for key, keys in enumerate(clusters, first_key)]


def chains_of(document: Document, mentions: Iterable[Mention]) -> list[list[Mention]]:
    """The mentions by cluster, singletons too, in text order."""
    clusters = (each for each in clusters_of(document) if each.links[0].kind is LinkKind.CLUSTER)
    leaders = {key: each.members[0] for each in clusters for key in each.members}
    chains: dict[int, list[Mention]] = {}
    for mention in sorted(mentions, key=lambda each: (each.span[0][0], -each.span[-1][1], each.key)):
        chains.setdefault(leaders.get(mention.key, mention.key), []).append(mention)
    return list(chains.values())


def by_id(chains: Sequence[list[Mention]], read: Mapping[int, _Id], fresh: Iterator[_Id]) -> dict[_Id, list[Mention]]:
    """As many mentions as possible keep the id that they were read with."""
    votes = Counter((place, read[m.key]) for place, chain in enumerate(chains) for m in chain if m.key in read)
    ids, taken, used = dict[int, _Id](), set[_Id](), set(read.values())
    for (place, own), _ in votes.most_common():
        if place not in ids and own not in taken:
            ids[place] = own
            taken.add(own)
    free = (each for each in fresh if each not in used)
    return {ids[place] if place in ids else next(free): chain for place, chain in enumerate(chains)}
