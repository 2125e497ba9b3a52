"""The labels to choose from, commonest first: from the schema, a type list and the values in use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ..formats import format_named
from ..model import UNKNOWN_ENTITIES, Corpus, Document, Entity, LinkKind, Mention
from ..model.clusters import COREFERENCE
from ..model.nuggets import SEQUENCING
from ..scoring import Task
from . import spelling
from .links import LinkType, base_role

_QID = re.compile(r"[Qq][0-9]+")


def _ranked(used: Counter[Any], offered: Iterable[Any]) -> dict[Any, int]:
    return dict(used.most_common()) | {value: used[value] for value in offered}


class Vocabulary:
    def __init__(self, gold: Corpus, task: Task, answers: Sequence[Document] = ()) -> None:
        self._gold = gold
        self._task = task
        self._answers = answers
        self._schema = gold.schema
        self._can = format_named(gold.format).capabilities

    def _mentions(self) -> Iterator[Mention]:
        return (mention for document in self._gold.documents for mention in document.mentions)

    def types(self) -> dict[str, int]:
        """Each with the number of gold mentions that have it."""
        answered = (mention.type for document in self._answers for mention in document.mentions if mention.type)
        offered = dict.fromkeys((*self._task.known_types(), *answered))
        return _ranked(Counter(self._own_types), map(self.own_spelling, offered))

    @cached_property
    def _own_types(self) -> dict[str, int]:
        used = Counter(mention.type for mention in self._mentions())
        comparable = set(map(self._task.comparable_type, used))
        declared = (*self._schema.event_types, *self._schema.entity_types)
        return _ranked(used, (name for name in declared if self._task.comparable_type(name) not in comparable))

    def event_types(self) -> set[str]:
        answered = (mention for document in self._answers for mention in document.mentions)
        return {*self._schema.event_types, *(m.type for m in (*self._mentions(), *answered) if m.is_event)}

    def type_fields(self, name: str, was_event: bool | None = None) -> dict[str, Any]:
        """A type, and whether it makes a mention an event. For a new name that stays as it was."""
        if not (self._can.events and self._can.plain_mentions):
            return {"type": name, "is_event": self._can.events}
        if name in self._schema.event_types or name in self._schema.entity_types:
            return {"type": name, "is_event": name in self._schema.event_types}
        uses = {mention.is_event for mention in self._mentions() if mention.type == name}
        if len(uses) == 1:
            return {"type": name, "is_event": uses.pop()}
        if was_event is None:
            was_event = any(mention.is_event for mention in self._mentions()) or (
                self._task.label_field == "type" and bool(self._answers)
            )
        return {"type": name, "is_event": was_event}

    def commonest_type(self) -> str:
        """For a new mention that was given only an entity."""
        return next(iter(self.types()), "Entity")

    def own_spelling(self, name: str) -> str:
        """The gold's way of writing a type. One that it lacks gets the style of the others, if the scorer allows."""
        comparable, own = self._task.comparable_type, self._own_types
        known = spelling.among(own, name, comparable) or spelling.among(own, name, spelling.words)
        new = spelling.among(self._task.known_types(), name, comparable) or name
        styled = spelling.in_style_of(own, new)
        return known or (styled if comparable(styled) == comparable(name) else new)

    def own_entity(self, entity_id: str) -> str:
        return spelling.entity_among(self._entity_ids, entity_id)

    def own_attributes(self, attributes: Sequence[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
        used = Counter(pair for mention in self._mentions() for pair in mention.attributes) if attributes else Counter()
        declared = ((name, rule.values) for name, rule in self._schema.attributes.items())
        usual = (*declared, *(self._can.attributes or {}).items(), *self._task.attributes.items())
        known = _ranked(used, ((name, value) for name, values in usual for value in values or ("",)))
        spelled = {}
        for written, value in attributes:
            name = spelling.among([name for name, _ in known], written, spelling.words) or written
            values = [each for held, each in known if held == name]
            alike = spelling.among(values, value, self._task.comparable_type) if name in self._task.attributes else ""
            spelled[name] = alike or spelling.among(values, value, spelling.words) or value
        return tuple(sorted(spelled.items()))

    def own_link_type(self, name: str) -> str:
        used = Counter(link.type for document in self._gold.documents for link in document.links)
        return spelling.among(_ranked(used, self._schema.relations), name, spelling.words) or name

    def respelled(self, labels: dict[str, Any]) -> dict[str, Any]:
        """A mention's type, entity and attributes as the gold writes them."""
        return labels | {
            "type": self.own_spelling(labels["type"]),
            "entity": labels["entity"] and self.own_entity(labels["entity"]),
            "attributes": self.own_attributes(labels["attributes"]),
        }

    def entity_uses(self) -> Counter[str]:
        return Counter(mention.entity for mention in self._mentions() if mention.entity is not None)

    def typed_entity(self, text: str) -> tuple[str, Entity | None] | None:
        """An id, alone or followed by its name. None for what is only a name, which must not end up as an id."""
        written, _, name = text.strip().partition(" ")
        entity_id = written.rpartition("/")[2] if "wikidata.org/" in written else written
        known = [each for each in self._entity_ids if each not in UNKNOWN_ENTITIES]
        is_wikidata = 2 * sum(bool(_QID.fullmatch(each)) for each in known) > len(known)
        looks_like_id = re.search(r"[:_/]|\D\d", entity_id) or (entity_id and known and not name)
        if _QID.fullmatch(entity_id):
            entity_id = entity_id.upper()
        elif is_wikidata or not looks_like_id:
            return None
        return entity_id, Entity(name.strip()) if name.strip() else None

    @cached_property
    def _entity_ids(self) -> list[str]:
        return [entity_id for entity_id, _ in self.entity_uses().most_common()]

    def entity_fields(self, entity_id: str, entity: Entity | None) -> dict[str, Any]:
        """An entity with its name and, where the format has them, its types."""
        name = entity.name if entity and entity.name else "Unknown" if self._can.entity_types else ""
        fields = {"entity": entity_id, "name": name}
        if not self._can.entity_types:
            return fields
        if entity_id in ("QUANTITY", "DATETIME"):
            return fields | {"type": entity_id}
        has_types = entity is not None and entity_id not in UNKNOWN_ENTITIES and entity.types
        return fields | {"type": "|".join(entity.types) if entity and has_types else "OTHER"}

    def attributes(self, mention: Mention) -> dict[str, dict[str, int]]:
        """The attributes that suit the mention, each with its values. A flag's one value is the empty string."""
        offered = {name: rule.values for name, rule in self._schema.attributes.items() if mention.type in rule.targets}
        if not offered:
            offered = dict(self._can.attributes or (self._task.attributes if mention.is_event else {}))
        used: dict[str, Counter[str]] = {name: Counter() for name in offered}
        for other in self._mentions():
            for name, value in other.attributes if other.is_event == mention.is_event else ():
                if name in used or name not in self._schema.attributes or mention.attribute(name) is not None:
                    used.setdefault(name, Counter())[value] += 1
        return {
            name: _ranked(values, (offered[name] or ("",)) if name in offered else ()) for name, values in used.items()
        }

    def cluster_type(self, name: str = COREFERENCE) -> LinkType:
        is_whole = name != COREFERENCE or name in self._schema.equivalences or not self._can.chained_clusters
        return LinkType(LinkKind.CLUSTER, name, as_chain=not is_whole)

    def link_types(self, source: Mention, target: Mention) -> dict[LinkType, int]:
        """The link types that the schema allows between two mentions, and then the others that are in use."""
        used: Counter[LinkType] = Counter()
        for link in (link for document in self._gold.documents for link in document.links):
            if link.kind is not LinkKind.ARGUMENT:
                used[self._relation(link.type, link.roles, link.kind is LinkKind.CLUSTER)] += 1
            elif source.is_event:
                used[LinkType(link.kind, base_role(link.type))] += 1
        allowed = [
            LinkType(LinkKind.ARGUMENT, base_role(role.name))
            for role in (self._schema.event_types.get(source.type, ()) if source.is_event else ())
            if target.type in role.targets
        ]
        allowed += [
            self._relation(name, (first.name, second.name))
            for name, pairs in self._schema.relations.items()
            for first, second in pairs
            if source.type in first.targets and target.type in second.targets
        ]
        if source.is_event and target.is_event and not self._schema.relations:
            allowed += [self._relation(name, ()) for name in (COREFERENCE, *SEQUENCING)] if allowed else []
            usual = (self._relation(name, ()) for name in (COREFERENCE, *SEQUENCING))
            used.update({kind: 0 for kind in usual if all(kind.name != other.name for other in used)})
        first = {(kind.kind, kind.name): kind for kind in sorted(allowed, key=lambda kind: -used[kind])}
        rest = (kind for kind, _ in used.most_common() if (kind.kind, kind.name) not in first)
        return {kind: used[kind] for kind in (*first.values(), *rest)}

    def _relation(self, name: str, roles: tuple[str, ...], is_cluster: bool = False) -> LinkType:
        if is_cluster or name == COREFERENCE or name in self._schema.equivalences:
            return self.cluster_type(name)
        return LinkType(LinkKind.RELATION, name, roles)

    def new_link_types(self, name: str, source: Mention) -> list[LinkType]:
        argument = [LinkType(LinkKind.ARGUMENT, name)] if source.is_event and self._can.arguments else []
        return [self._relation(name, ()), *argument]
