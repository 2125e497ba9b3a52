"""Where the gold goes against annotation.conf. A breach is a warning and never blocks an edit."""

from collections import defaultdict
from functools import cached_property

from ..model import Document, Item, Link, LinkKind, Mention, RoleRule, Schema, Span
from ..model.arguments import base_role
from ..model.spans import extent, merged, shared_size, size


def may_link(schema: Schema, kind: LinkKind, name: str, source: str, target: str) -> bool:
    """Whether the schema allows such a link between mentions of these two types."""
    if kind is LinkKind.ARGUMENT:
        return any(_fills(rule, name) and target in rule.targets for rule in schema.event_types.get(source, ()))
    return any(source in first.targets and target in second.targets for first, second in schema.relations.get(name, ()))


def _fills(rule: RoleRule, role: str) -> bool:
    return rule.name in (role, base_role(role))


class SchemaCheck:
    """The breaches in one document, each as a sentence. There are none if the schema declares no types."""

    def __init__(self, schema: Schema, document: Document) -> None:
        self._schema, self._document = schema, document

    def of(self, item: Item) -> list[str]:
        if not self._schema.declares_types:
            return []
        if isinstance(item, Link):
            return self._of_link(item)
        return [*self._of_labels(item), *self._missing_arguments(item), *self._overlaps.get(item.key, ())]

    def with_links(self, item: Item) -> list[str]:
        """Those of a mention's links too."""
        links = self._links.get(item.key, ()) if self._schema.declares_types else ()
        return [line for each in (item, *links) for line in self.of(each)]

    @cached_property
    def _mentions(self) -> dict[int, Mention]:
        return {mention.key: mention for mention in self._document.mentions}

    @cached_property
    def _links(self) -> dict[int, list[Link]]:
        found: dict[int, list[Link]] = defaultdict(list)
        for link in self._document.links:
            for key in set(link.members):
                found[key].append(link)
        return found

    def _roles_of(self, event: int) -> list[str]:
        return [
            link.type
            for link in self._links.get(event, ())
            if link.kind is LinkKind.ARGUMENT and link.members[0] == event
        ]

    def _of_labels(self, mention: Mention) -> list[str]:
        schema, found = self._schema, list[str]()
        if mention.type not in (schema.event_types if mention.is_event else schema.entity_types):
            found.append(f"annotation.conf has no {'event' if mention.is_event else 'entity'} type {mention.type}.")
        for name, value in mention.attributes:
            rule = schema.attributes.get(name)
            if rule is None or mention.type not in rule.targets:
                found.append(f"annotation.conf gives {mention.type} no attribute {name}.")
            elif value not in (rule.values or ("",)):
                found.append(f"annotation.conf gives {name} no value “{value}”.")
        return found

    def _missing_arguments(self, mention: Mention) -> list[str]:
        rules = self._schema.event_types.get(mention.type, ()) if mention.is_event else ()
        return [
            f"annotation.conf requires {mention.type} to have at least {rule.at_least} {rule.name}."
            for rule in rules
            if sum(_fills(rule, role) for role in self._roles_of(mention.key)) < rule.at_least
        ]

    @cached_property
    def _overlaps(self) -> dict[int, list[str]]:
        """By key, one breach for the later or inner of two entities. As in brat, triggers may overlap anything."""
        declared, found = set(self._schema.entity_types), dict[int, list[str]]()
        entities = (each for each in self._document.mentions if each.type in declared and not each.is_event)
        open_ones: dict[tuple[Span, str], Mention] = {}
        for mention in sorted(entities, key=lambda each: (extent(each.span)[0], -extent(each.span)[1])):
            start = extent(mention.span)[0]
            open_ones = {shape: each for shape, each in open_ones.items() if extent(each.span)[1] > start}
            if breach := next(filter(None, (self._of_pair(mention, each) for each in open_ones.values())), ""):
                found[mention.key] = [breach]
            open_ones[mention.span, mention.type] = mention
        return found

    def _of_pair(self, inner: Mention, outer: Mention) -> str:
        first, second = merged(inner.span), merged(outer.span)
        if not (shared := shared_size(first, second)):
            return ""
        way = "equal" if first == second else "contain" if shared == size(first) else "cross"
        pairs = [(inner.type, outer.type), *[(outer.type, inner.type)] * (way != "contain")]
        if any(
            way in rule.ways and a in rule.inner and b in rule.outer for rule in self._schema.overlaps for a, b in pairs
        ):
            return ""
        place = {"equal": "on the same span as", "contain": "inside", "cross": "across the edge of"}[way]
        return f"annotation.conf allows no {inner.type} {place} {outer.type}."

    def _of_link(self, link: Link) -> list[str]:
        types = [self._mentions[key].type for key in link.members[:2] if key in self._mentions]
        if len(types) < 2:
            return []
        (source, target), name = types, base_role(link.type)
        if not may_link(self._schema, link.kind, link.type, source, target):
            if link.kind is LinkKind.ARGUMENT:
                return [f"annotation.conf allows no {target} as the {name} of {source}."]
            return [f"annotation.conf allows no {link.type} from {source} to {target}."]
        if link.kind is not LinkKind.ARGUMENT:
            return []
        rule = next(
            each for each in self._schema.event_types[source] if _fills(each, link.type) and target in each.targets
        )
        if (
            rule.at_most is not None
            and sum(_fills(rule, role) for role in self._roles_of(link.members[0])) > rule.at_most
        ):
            return [f"annotation.conf allows {source} at most {rule.at_most} {name}."]
        return []
