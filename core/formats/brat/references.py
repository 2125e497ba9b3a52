"""Entity ids and brat's Database:id. Wikidata ids lose their prefix, so they equal those in other formats."""

import re

from ...model import NIL

_QID = re.compile(r"Q[0-9]+")
_NO_DATABASE = "Local:"
_NO_ENTITY = ("NULL", "null", "NIL", "nil", NIL)


def to_entity(referent: str) -> str:
    database, _, identifier = referent.partition(":")
    if identifier in _NO_ENTITY:
        return NIL
    if database.lower() == "wikidata" and _QID.fullmatch(identifier):
        return identifier
    return referent.removeprefix(_NO_DATABASE)


def to_referent(entity: str) -> str:
    if _QID.fullmatch(entity):
        return f"Wikidata:{entity}"
    return entity if ":" in entity else _NO_DATABASE + entity
