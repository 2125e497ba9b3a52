"""From the way a file names an entity to its id, and back. A mention keeps the reference as it was written."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote as percent_encoded

from msgspec.structs import replace

from ...model import NIL, Entity, Fragment, Mention, Problem
from ...model.entities import NIL_SPELLINGS, NO_MAPPING, entity_identity
from ...options import Options
from ...text.wording import plural, quote
from ..base import NotStorableError, ReadOptions
from .entity_table import read_entities
from .options import CUSTOM_KB, ENTITIES, TITLES
from .titles import NUMERIC, QID, has_own_ids, read_titles, split_address

_PART = "reference"


def written_reference(mention: Mention) -> str:
    return dict(mention.part_ids)[_PART]


class References:
    """Those of one file. With no reading, they are for a new file, where every id is written as it is."""

    def __init__(self, reading: ReadOptions | None = None) -> None:
        self.has_own_types = False
        """The file gives each mention a type; otherwise that is its entity's."""
        options, gold = (reading.options, reading.gold) if reading else (Options(custom_kb=True), None)
        self._is_verbatim = bool(options[CUSTOM_KB] or (gold and has_own_ids(gold)))
        titles, entities = options[TITLES], None if reading and reading.as_system else options[ENTITIES]
        self._titles = read_titles(titles, options.encodings) if titles else {}
        self._entities = read_entities(entities, options.encodings) if entities else {}
        self._as_system = bool(reading and reading.as_system)
        self._known: dict[str, dict[str, Any]] = {}
        self._spellings: dict[tuple[str, str], str] = {}
        self._habits: Counter[tuple[str, bool]] = Counter()
        self._unmapped: dict[str, int | None] = {}

    def unwrapped(self, written: str) -> str:
        """The reference in what the format writes for one."""
        return written.strip()

    def wrapped(self, reference: str) -> str:
        return reference

    def identify(self, written: str) -> tuple[str, str]:
        """The id, and the title if one is written."""
        reference = self.unwrapped(written)
        if reference in NIL_SPELLINGS or "/notInWiki/" in reference:
            return NIL, ""
        if self._is_verbatim or reference in (NO_MAPPING, *NUMERIC):
            return reference, ""
        title = split_address(reference)[1]
        last = title.rpartition("/")[2]
        if QID.fullmatch(last):
            return last, ""
        return self.id_of(title) or self.id_of(last) or NO_MAPPING, title

    def id_of(self, title: str) -> str | None:
        return None if self._is_verbatim else self._titles.get(title)

    def mention(self, key: int, fragment: Fragment, text: str, written: str, line: int | None, **own: Any) -> Mention:
        if (fields := self._known.get(written)) is None:
            fields = self._known[written] = self._fields(written)
            self._spellings.setdefault(entity_identity(fields["entity"], fields["name"]), written)
            prefix, title = split_address(self.unwrapped(written))
            self._habits[prefix, not QID.fullmatch(title)] += fields["entity"] != NIL
            if fields["entity"] == NO_MAPPING and fields["name"]:
                self._unmapped.setdefault(fields["name"], line)
        return Mention(key, (fragment,), text=text[slice(*fragment)], **(fields | own))

    def candidates(self, written: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.identify(each)[0] for each in written))

    def completed(self, mention: Mention) -> Mention:
        """As it would be read back. The reference is written anew only if the entity has changed."""
        wanted = entity_identity((mention.entity or "").strip() or NIL, mention.name)
        written = dict(mention.part_ids).get(_PART)
        if written is None or entity_identity(*self.identify(written)) != wanted:
            written = self._spellings.get(wanted)
        if written is None:
            if not (reference := self._new_reference(*wanted)).isprintable():
                raise NotStorableError(f"the entity {quote(reference)} holds a tab, a line break or the like")
            written = self.wrapped(reference)
        own = {"type": mention.type or "OTHER"} if self.has_own_types else {}
        return replace(mention, **(self._fields(written) | own), id="")

    def problems(self, path: Path) -> list[Problem]:
        if not self._unmapped:
            return []
        title, line = next(iter(self._unmapped.items()))
        outcome = (
            "count as unknown entities; add them to the title table, or compare references as written (--custom-kb)"
            if self._titles
            else "can match only the same titles; to compare them with ids, give a title table (--titles)"
        )
        message = f"{plural(len(self._unmapped), 'title')} with no Wikidata id, first {quote(title)}, {outcome}"
        return [Problem("unmapped-titles", message, path, line)]

    def _fields(self, written: str) -> dict[str, Any]:
        entity_id, title = self.identify(written)
        entity = self._entities.get(entity_id) if entity_id not in (NIL, NO_MAPPING) else None
        name, types = (entity or Entity()).name or title, "|".join(entity.types if entity else ())
        kind = entity_id if entity_id in NUMERIC else types or "OTHER"
        if self._as_system:
            return {"entity": entity_id, "name": name, "candidates": (entity_id,)}
        return {"entity": entity_id, "name": name, "type": kind, "part_ids": ((_PART, written),)}

    def _new_reference(self, entity_id: str, title: str) -> str:
        """In the way of most of the file's, as far as the title table allows."""
        if entity_id == NIL:
            return "NIL"
        prefix, by_title = max(+self._habits, key=self._habits.__getitem__, default=("", False))
        if by_title and QID.fullmatch(entity_id):
            title = next((known for known, each in self._titles.items() if each == entity_id), "")
        if title and by_title and prefix:
            return prefix + percent_encoded(title.replace(" ", "_"), safe="/:,()'!*")
        is_in_address = not (by_title or self._is_verbatim) and QID.fullmatch(entity_id)
        return title or (prefix if is_in_address else "") + entity_id
