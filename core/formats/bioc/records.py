"""A BioC document, whatever its syntax. The fields are the keys of its JSON."""

from typing import Any

from msgspec import Struct


class Location(Struct):
    offset: int
    length: int


class Annotation(Struct):
    id: str | int = ""
    infons: dict[str, Any] = {}
    text: str | None = None
    locations: list[Location] = []


class Node(Struct):
    refid: str | int
    role: str | None = ""


class Relation(Struct):
    id: str | int = ""
    infons: dict[str, Any] = {}
    nodes: list[Node] = []


class Passage(Struct):
    """Or a sentence of one."""

    offset: int
    text: str | None = None
    sentences: list["Passage"] = []
    annotations: list[Annotation] = []
    relations: list[Relation] = []


class Record(Struct):
    id: str | int
    passages: list[Passage]
    annotations: list[Annotation] = []
    relations: list[Relation] = []

    @property
    def holders(self) -> list["Record | Passage"]:
        """All that may hold annotations and relations, in file order."""
        return [self, *(each for passage in self.passages for each in (passage, *passage.sentences))]


class Habits(Struct, frozen=True):
    """What a file's new annotations and relations take after."""

    entity_key: str
    is_mesh_bare: bool
    relation: Relation


class Details(Struct, frozen=True):
    content: Record
    handle: Any
    """The document's element, or its place in the JSON."""
    habits: Habits
    places: dict[int, tuple[int, int]]
    """By an item's key, the number of its holder and its place in that one's list."""

    @property
    def record(self) -> Any:
        return self.handle


_ENTITY_KEYS = ("identifier", "Identifier", "MESH", "MeSH", "concept_id", "NCBI Gene", "cui", "CUI")
_TYPE_KEYS = ("type", "relation", "relation type")


def entity_key(infons: dict[str, Any]) -> str | None:
    return next((key for key in _ENTITY_KEYS if key in infons), None)


def type_key(infons: dict[str, Any]) -> str:
    return next((key for key in _TYPE_KEYS if key in infons), _TYPE_KEYS[0])


def end_keys(relation: Relation) -> list[str]:
    """The two infons that name the entities of a relation without nodes."""
    others = [key for key in relation.infons if key not in _TYPE_KEYS and key.lower() != "novel"]
    numbered = [key for key in ("entity1", "entity2") if key in others]
    keys = numbered if len(numbered) == 2 else others
    return keys if len(keys) == 2 and not relation.nodes and all(type(relation.infons[k]) is str for k in keys) else []
