"""Which of a BioC document's annotations and relations have to change, whatever its syntax."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ...model.corpus import Document
from ...model.items import NIL, Link, Mention
from ..parts.entity_relations import MESH, entity_id
from .records import Annotation, Details, Location, Node, Passage, Relation, end_keys, entity_key, type_key


class Change(NamedTuple):
    kind: str
    """The list: annotations or relations."""
    holder: int
    place: int | None
    """None for an addition."""
    new: Annotation | Relation | None


def changes_in(document: Document) -> Iterator[Change]:
    source, details = document.source, document.source.details
    holders, places = details.content.holders, details.places
    read, now = ({each.key: each for each in (*own.mentions, *own.links)} for own in (source, document))
    taken = {str(each.id) for holder in holders for each in (*holder.annotations, *holder.relations)}
    numbers, names = ((name for n in count(1) if (name := f"{start}{n}") not in taken) for start in ("", "R"))
    written = {m.key: holders[places[m.key][0]].annotations[places[m.key][1]] for m in source.mentions}
    ids = {each.key: written[each.key].id if each.key in written else "" for each in document.mentions}
    linked = {key for link in document.links if not link.entities for key in link.members}
    for key in (key for key, own in ids.items() if own == "" and (key in linked or key not in written)):
        ids[key] = next(numbers)
    for key in (key for key in read if key not in now):
        yield Change("annotations" if key in written else "relations", places[key][0], places[key][1], None)
    for mention in document.mentions:
        old = written.get(mention.key)
        if mention == read.get(mention.key) and old and old.id == ids[mention.key]:
            continue
        holder, place = places.get(mention.key, (0, None))
        new, home = _annotation(mention, old, ids[mention.key], details), _home(details, mention)
        if old and (holder in (0, home) or old.locations == new.locations):
            yield Change("annotations", holder, place, new)
        else:
            yield from [Change("annotations", holder, place, None)] if old else []
            yield Change("annotations", home, None, new)
    for link in (each for each in document.links if each != read.get(each.key)):
        holder, place = places.get(link.key, (0, None))
        like = _blank(link, details, next(names)) if place is None else holders[holder].relations[place]
        yield Change("relations", holder, place, _relation(link, like, ids, details))


def _home(details: Details, mention: Mention) -> int:
    passages = enumerate(details.content.holders)
    started = (n for n, each in passages if isinstance(each, Passage) and each.offset <= mention.span[0][0])
    return max(started, default=0)


def _spelt(entity: str, old: object, details: Details) -> str:
    if isinstance(old, str) and entity_id(old) == entity:
        return old
    bare = entity.replace(MESH, "")
    return "-1" if entity == NIL else bare if details.habits.is_mesh_bare and entity_id(bare) == entity else entity


def _annotation(mention: Mention, old: Annotation | None, name: str | int, details: Details) -> Annotation:
    infons = dict(old.infons if old else {})
    if mention.type != str(infons.get("type") or "").strip():
        infons["type"] = mention.type
    if mention.entity is not None:
        key = entity_key(infons) or details.habits.entity_key
        infons[key] = _spelt(mention.entity, infons.get(key), details)
    while mention.entity is None and (key := entity_key(infons)):
        del infons[key]
    locations = [Location(start, end - start) for start, end in mention.span]
    if old and sorted(old.locations, key=lambda each: each.offset) == locations:
        return replace(old, id=name, infons=infons)
    return Annotation(name, infons, mention.text, locations)


def _blank(link: Link, details: Details, name: str) -> Relation:
    like = details.habits.relation
    keys = (end_keys(like) or ["entity1", "entity2"]) if link.entities else []
    nodes = [] if link.entities else like.nodes or [Node("", "Arg1"), Node("", "Arg2")]
    return Relation(name, dict.fromkeys((type_key(like.infons), *keys), ""), nodes)


def _relation(link: Link, like: Relation, ids: dict[int, str | int], details: Details) -> Relation:
    ends = zip(end_keys(like), link.entities, strict=False)
    infons = like.infons | {key: _spelt(each, like.infons[key] or None, details) for key, each in ends}
    if link.type != str(infons.get(key := type_key(infons)) or "").strip():
        infons[key] = link.type
    return Relation(
        like.id, infons, [Node(ids[k], node.role) for node, k in zip(like.nodes, link.members, strict=False)]
    )
