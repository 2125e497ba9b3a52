"""What the formats of ontology alignments share. A mapping is a statement: entity1, relation, entity2."""

import re

from ...model import Statement

EQUIVALENT, NARROWER, BROADER, UNKNOWN = "=", "<", ">", "?"
RELATIONS = {EQUIVALENT: "equivalent", NARROWER: "narrower", BROADER: "broader", UNKNOWN: "unknown"}
REVERSED = {EQUIVALENT: EQUIVALENT, NARROWER: BROADER, BROADER: NARROWER, UNKNOWN: UNKNOWN}
LABELS = ("subject_label", "object_label")
"""The attributes in which a file may name the two entities."""

UNPRINTABLE = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")
_OBO = re.compile(r"[^#]*/obo/[A-Za-z]+_(?=[^/#]*$)")

Identity = tuple[str, str, str]
"""Equal for a mapping and its reverse. Its first two parts are the pair of entities, sorted."""


def identity(entity1: str, relation: str, entity2: str) -> Identity:
    if entity1 < entity2:
        return entity1, entity2, relation
    # Any other relation has no reverse; the tab, which no relation holds, notes its direction.
    backwards = REVERSED.get(relation) or f"\t{relation}"
    return entity2, entity1, backwards if entity1 > entity2 else min(relation, backwards)


def confidence_of(mapping: Statement) -> float:
    return 1.0 if mapping.confidence is None else mapping.confidence


def namespace_of(iri: str) -> str:
    """OBO's ontologies share one path, and differ in a prefix such as `MP_`."""
    if obo := _OBO.match(iri):
        return obo[0]
    return iri[: max(iri.rfind("#"), iri.rfind("/")) + 1]
