"""A table that names entities, so that people can judge bare ids. It changes no score."""

from pathlib import Path

from ..io.tables import read_table
from ..model import Entity


def read_entity_names(path: Path) -> dict[str, Entity]:
    """Its header has the columns `id` and `name`, and may have `description` and `types`."""
    return {
        entity_id.strip(): Entity(
            name.strip(), description=description.strip(), classes=tuple(filter(None, map(str.strip, types.split("|"))))
        )
        for _, (entity_id, name, description, types) in read_table(
            path, ("id", "name"), optional=("description", "types")
        )
        if name.strip()
    }
