"""The table of entities' names, types and numeric kinds."""

from pathlib import Path

from ...io.encodings import Encodings
from ...io.tables import read_table
from ...model import Entity, InputError
from ...model.items import NUMERIC_KINDS
from ...text.wording import quote

ENTITY_COLUMNS = ("id", "name", "types", "kind")


def read_entities(path: Path, encodings: Encodings) -> dict[str, Entity]:
    entities = {}
    for line, (entity_id, name, types, kind) in read_table(path, ENTITY_COLUMNS, encodings):
        kind = kind.strip()
        if kind and kind not in NUMERIC_KINDS:
            raise InputError("bad-line", f"the kind is {quote(kind)}, not QUANTITY, DATETIME or empty", path, line)
        entities[entity_id.strip()] = Entity(name, listed_in(types) or ("OTHER",), kind)
    return entities


def listed_in(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|"))))
