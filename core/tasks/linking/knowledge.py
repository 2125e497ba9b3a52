"""Optional tables about entities and mention texts, and the entity types that ship with Goldsmith."""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct, field

from .... import resources
from ...formats.linking.entity_table import listed_in
from ...io.encodings import Encodings
from ...io.tables import read_table
from ...model import UNKNOWN_ENTITIES, Entity, InputError
from ...text.wording import quote

OTHER = "OTHER"
PERSON, LOCATION, POPULATION, LANGUAGE = "Q215627", "Q27096213", "Q33829", "Q17376908"
SURFACE_COLUMNS = ("text", "demonym", "top_entities", "top_is_location")
_NOT_LISTED = Entity("Unknown", (OTHER,))
_TRUTH = {"": False, "0": False, "false": False, "1": True, "true": True}


class Surface(Struct, frozen=True):
    is_demonym: bool = False
    top_entities: frozenset[str] = frozenset()
    top_is_location: bool = False


_NO_FACTS = Surface()


class Recorded(Struct):
    """What ELEVANT's cases show. Unlike a table, it says nothing about what it lacks."""

    entities: dict[str, Entity] = {}
    """One with a numeric kind has no types here."""
    demonyms: dict[str, bool] = {}
    places: dict[str, bool] = {}
    """Whether a top entity of the text is a location."""
    rare: dict[str, dict[str, dict[str, bool]]] = {}
    """By text, gold entity and answer."""


class Knowledge(Struct, frozen=True):
    """A table that is given is taken to be complete. A question that nothing settles is answered with None."""

    entities: Mapping[str, Entity] | None
    surfaces: Mapping[str, Surface] | None
    recorded: Recorded = field(default_factory=Recorded)
    plain_hits: dict[Hashable, tuple[str, ...]] = {}
    """A memo for `counting`."""

    @property
    def known_entities(self) -> Mapping[str, Entity]:
        return self.recorded.entities if self.entities is None else self.entities

    def entity(self, entity_id: str | None) -> Entity:
        return self.known_entities.get(entity_id or "", _NOT_LISTED)

    def knows(self, entity_id: str | None) -> bool:
        """Whether the entity's name and numeric kind are known."""
        if self.entities is not None or not entity_id or entity_id in UNKNOWN_ENTITIES:
            return True
        return entity_id in self.recorded.entities

    def types(self, entity_id: str | None) -> tuple[str, ...] | None:
        return (self.entity(entity_id).types or None) if self.knows(entity_id) else None

    def is_demonym(self, text: str) -> bool | None:
        if self.surfaces is None:
            return self.recorded.demonyms.get(text)
        return self.surfaces.get(text, _NO_FACTS).is_demonym

    def is_place_name(self, text: str) -> bool | None:
        if self.surfaces is None:
            return self.recorded.places.get(text)
        return self.surfaces.get(text, _NO_FACTS).top_is_location

    def is_rare(self, text: str, gold: str, wrong_answer: str | None) -> bool | None:
        """The gold entity is not the text's most popular one, and a wrong answer is."""
        if self.surfaces is None:
            answers = self.recorded.rare.get(text, {}).get(gold, {})
            return False if answers.get(gold) is False else answers.get(gold if wrong_answer is None else wrong_answer)
        top = self.surfaces.get(text, _NO_FACTS).top_entities
        return bool(top) and gold not in top and (wrong_answer is None or wrong_answer in top)


def may_be_demonym(gold_types: Iterable[str]) -> bool:
    return not {LOCATION, POPULATION, LANGUAGE}.isdisjoint(gold_types)


def may_be_metonymy(gold_types: Iterable[str]) -> bool:
    return {LOCATION, PERSON, POPULATION}.isdisjoint(gold_types)


def read_surfaces(path: Path, encodings: Encodings) -> dict[str, Surface]:
    def truth(cell: str, line: int) -> bool:
        word = re.sub(r"[.,]0*$|e\+00$", "", cell.strip().lower())  # As a spreadsheet may write a number.
        if word not in _TRUTH:
            raise InputError("bad-line", f"expected 0 or 1, not {quote(cell)}", path, line)
        return _TRUTH[word]

    rows = read_table(path, SURFACE_COLUMNS, encodings)
    surfaces = {
        text: Surface(truth(demonym, line), frozenset(listed_in(top)), truth(location, line))
        for line, (text, demonym, top, location) in rows
    }
    return {text.strip(): surface for text, surface in surfaces.items()} | surfaces


@cache
def entity_types() -> dict[str, str]:
    """The scored types and their names."""
    rows = read_table(resources.FOLDER / "entity_types.tsv", ("id", "name", "scored_as"))
    return {type_id: name for _, (type_id, name, scored_as) in rows if scored_as == type_id} | {OTHER: "Other"}
