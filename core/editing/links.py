"""Operations on relations and event arguments."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ..model import Document, Link, LinkKind
from ..model.arguments import base_role
from . import clusters
from .edit import EditError


class LinkType(Struct, frozen=True):
    kind: LinkKind
    name: str
    roles: tuple[str, ...] = ()
    as_chain: bool = False
    """For a cluster: stored as relations between pairs."""


def add(document: Document, source: int, target: int, link_type: LinkType) -> Document:
    if source == target:
        raise EditError("A mention cannot be linked to itself.")
    if link_type.kind is LinkKind.CLUSTER:
        return clusters.merge(document, source, target, link_type.name, link_type.as_chain)
    name = _name(document, source, target, link_type)
    link = Link(document.free_key(), link_type.kind, name, (source, target), link_type.roles)
    return replace(document, links=(*document.links, link))


def retype(document: Document, link: Link, link_type: LinkType) -> Document:
    source, target = link.members
    if link_type.kind is not link.kind:
        return add(delete(document, link.key), source, target, link_type)
    name = _name(delete(document, link.key), source, target, link_type)
    return update(document, replace(link, type=name, roles=link_type.roles or link.roles))


def reverse(document: Document, link: Link) -> Document:
    if link.kind is not LinkKind.RELATION:
        raise EditError("Only a relation has a direction that can be reversed.")
    return update(document, replace(link, members=link.members[::-1]))


def retarget(document: Document, link: Link, key: int, end: int = 1) -> Document:
    """Moves the link's target, or with `end` 0 its source, to another mention. Its id and its note stay."""
    if len(link.members) != 2 or link.kind is LinkKind.CLUSTER:
        raise EditError("Only a relation or an argument has an end that can be moved.")
    source, target = (link.members[0], key) if end else (key, link.members[1])
    is_argument, holder = link.kind is LinkKind.ARGUMENT, document.mention(source)
    if source == target:
        raise EditError("A mention cannot be linked to itself.")
    if is_argument and not (holder and holder.is_event):
        raise EditError("Only an event has arguments.")
    name = _name(
        delete(document, link.key),
        source,
        target,
        LinkType(link.kind, base_role(link.type) if is_argument else link.type),
    )
    return update(document, replace(link, members=(source, target), type=link.type if end else name))


def delete(document: Document, key: int) -> Document:
    return replace(document, links=tuple(link for link in document.links if link.key != key))


def update(document: Document, changed: Link) -> Document:
    return replace(document, links=tuple(changed if link.key == changed.key else link for link in document.links))


def _name(document: Document, source: int, target: int, link_type: LinkType) -> str:
    siblings = [link for link in document.links if link.kind is link_type.kind and link.members[:1] == (source,)]
    is_argument = link_type.kind is LinkKind.ARGUMENT
    for link in siblings:
        if link.members[1] == target and link_type.name in (link.type, base_role(link.type) if is_argument else None):
            raise EditError(f"These two are linked by {link_type.name} already.")
    taken = {link.type for link in siblings} if is_argument else set()
    names = (link_type.name if number == 1 else f"{link_type.name}{number}" for number in count(1))
    return next(name for name in names if name not in taken)
