"""Where the gold goes against annotation.conf. A breach is a warning and never blocks an edit."""

from ..model import Document, Item, Link, LinkKind, Mention, Schema
from .links import base_role


def schema_violations(schema: Schema, document: Document, item: Item, with_links: bool = True) -> list[str]:
    if isinstance(item, Link):
        return _of_link(schema, document, item)
    links = [link for link in document.links if item.key in link.members] if with_links else []
    return [*_of_mention(schema, item), *(line for link in links for line in _of_link(schema, document, link))]


def _of_mention(schema: Schema, mention: Mention) -> list[str]:
    if not (schema.entity_types or schema.event_types):
        return []
    found = []
    if mention.type not in (schema.event_types if mention.is_event else schema.entity_types):
        found.append(f"annotation.conf has no {'event' if mention.is_event else 'entity'} type {mention.type}.")
    for name, value in mention.attributes:
        rule = schema.attributes.get(name)
        if rule is None or mention.type not in rule.targets:
            found.append(f"annotation.conf gives {mention.type} no attribute {name}.")
        elif value not in (rule.values or ("",)):
            found.append(f"annotation.conf gives {name} no value “{value}”.")
    return found


def _of_link(schema: Schema, document: Document, link: Link) -> list[str]:
    ends = [mention for key in link.members[:2] if (mention := document.mention(key))]
    if not (schema.entity_types or schema.event_types) or len(ends) < 2:
        return []
    source, target = (mention.type for mention in ends)
    if link.kind is not LinkKind.ARGUMENT:
        pairs = schema.relations.get(link.type, ())
        if any(source in first.targets and target in second.targets for first, second in pairs):
            return []
        return [f"annotation.conf allows no {link.type} from {source} to {target}."]
    name = base_role(link.type)
    rules = [rule for rule in schema.event_types.get(source, ()) if rule.name in (link.type, name)]
    rule = next((rule for rule in rules if target in rule.targets), None)
    if rule is None:
        return [f"annotation.conf allows no {target} as the {name} of {source}."]
    arguments = (other for other in document.links if other.kind is link.kind and other.members[0] == link.members[0])
    if rule.at_most is not None and sum(rule.name in (a.type, base_role(a.type)) for a in arguments) > rule.at_most:
        return [f"annotation.conf allows {source} at most {rule.at_most} {name}."]
    return []
