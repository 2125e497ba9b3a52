"""The ids of entities in PubTator and BioC, and the relations between them."""

import re

from msgspec.structs import replace

from ...model.corpus import Document
from ...model.entities import NIL_SPELLINGS
from ...model.entity_links import entities_of
from ...model.items import NIL, Link
from ..text_editing import NotStorableError

MESH, WIKIDATA = "MESH:", "Wikidata:"
# MeSH's numbers have six or nine digits; with seven, it is one of UMLS. A composite mention has several ids.
BARE_MESH = re.compile(r"(?<![^|+,;])(?=(?:D[0-9]+|C[0-9]{1,6}|C[0-9]{9})(?![^|+,;]))")
_NILS = NIL_SPELLINGS | {"-", "-1", "MESH:-1"}


def entity_id(written: str) -> str:
    reference = written.strip()
    return NIL if reference in _NILS else BARE_MESH.sub(MESH, reference.removeprefix(WIKIDATA))


def between_entities(document: Document, link: Link) -> Link:
    """A relation that was drawn, retyped or turned round between two mentions, as one between their entities."""
    if not (ends := [mention for key in link.members if (mention := document.mention(key))]):
        if len(link.entities) != 2 or any(each.split() != [each] for each in link.entities):
            raise NotStorableError("a relation joins two entities, whose ids are one word each")
        return link
    if len(ends) != 2 or not all(map(entities_of, ends)):
        raise NotStorableError("a relation joins two entities here, so give both mentions an entity first")
    known = (own for own in (link.entities, link.entities[::-1]) if own)
    fitting = (own for own in known if all(each in entities_of(end) for each, end in zip(own, ends, strict=True)))
    entities = next(fitting, tuple(end.entity or NIL for end in ends))
    if any((each.type, each.entities) == (link.type, entities) and each.key != link.key for each in document.links):
        raise NotStorableError(f"these two entities are linked by {link.type} already")
    return replace(link, members=(), entities=entities)
