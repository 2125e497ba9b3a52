"""The ways of sorting mentions into the rows and columns of a confusion matrix, or into the bars of a census."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...model import UNKNOWN_ENTITIES, Mention
from ...project import Project

Label = tuple[str, str]
"""What is compared, and what is shown."""
Labeller = Callable[[Any], Label]
"""Given a mention, or a statement where the gold holds those."""


def labellers(project: Project) -> dict[str, Labeller]:
    task = project.task
    if adapter := task.adapter:
        part = adapter.parts[1]
        return {part.title: lambda statement: (statement.predicate, adapter.shown(part, statement.predicate))}
    result: dict[str, Labeller] = {"Type": partial(_type, project)}
    if task.label_field == "entity":
        result["Entity"] = lambda mention: (mention.entity or "", project.entity_name(mention) or "(no entity)")
    return result | {name: partial(_attribute, name) for name in task.attributes}


def _type(project: Project, mention: Mention) -> Label:
    """Where entities are judged, it is the entity's type, so that one entity has one type on both sides."""
    task, written = project.task, mention.type
    if task.label_field == "entity":
        if mention.entity in UNKNOWN_ENTITIES:
            return "(unknown entity)", "(unknown entity)"
        entity = project.entity(mention.entity or "")
        written = "|".join(sorted(entity.types if entity and entity.types else written.split("|")))
    return (task.comparable_type(written), task.type_name(written)) if written else ("", "(type not known)")


def _attribute(name: str, mention: Mention) -> Label:
    value = mention.attribute(name)
    return (value.casefold(), value) if value else ("", "(not given)")
