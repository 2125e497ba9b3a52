"""Optional tables about entities and mention texts, and the entity types that ship with Goldsmith."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

from .... import resources
from ...formats.tables import read_table
from ...model import Entity, InputError
from ...model.problems import quoted

OTHER = "OTHER"
NUMERIC_KINDS = frozenset({"QUANTITY", "DATETIME"})
_NOT_LISTED = Entity("Unknown", (OTHER,))
_TRUTH = {"": False, "0": False, "false": False, "1": True, "true": True}


class Surface(Struct, frozen=True):
    is_demonym: bool = False
    top_entities: frozenset[str] = frozenset()
    top_is_location: bool = False


class Knowledge(Struct, frozen=True):
    entities: Mapping[str, Entity] | None
    surfaces: Mapping[str, Surface] | None

    def entity(self, entity_id: str | None) -> Entity:
        return self.entities.get(entity_id or "", _NOT_LISTED) if self.entities else _NOT_LISTED

    def surface(self, text: str) -> Surface:
        return (self.surfaces or {}).get(text) or Surface()


def read_entities(path: Path) -> dict[str, Entity]:
    entities = {}
    for line, (entity_id, name, types, kind) in read_table(path, ("id", "name", "types", "kind")):
        kind = kind.strip()
        if kind and kind not in NUMERIC_KINDS:
            raise InputError("bad-line", f"the kind is {quoted(kind)}, not QUANTITY, DATETIME or empty", path, line)
        entities[entity_id.strip()] = Entity(name, _listed(types) or (OTHER,), kind)
    return entities


def read_surfaces(path: Path) -> dict[str, Surface]:
    def truth(cell: str, line: int) -> bool:
        if cell.strip().lower() not in _TRUTH:
            raise InputError("bad-line", f"expected 0 or 1, not {quoted(cell)}", path, line)
        return _TRUTH[cell.strip().lower()]

    rows = read_table(path, ("text", "demonym", "top_entities", "top_is_location"))
    return {
        text: Surface(truth(demonym, line), frozenset(_listed(top)), truth(location, line))
        for line, (text, demonym, top, location) in rows
    }


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|"))))


@cache
def entity_types() -> dict[str, str]:
    """The scored types and their names."""
    rows = read_table(resources.FOLDER / "entity_types.tsv", ("id", "name", "scored_as"))
    return {type_id: name for _, (type_id, name, scored_as) in rows if scored_as == type_id} | {OTHER: "Other"}
