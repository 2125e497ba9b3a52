"""Deciding on mappings of a reference alignment."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..model import Document, Statement
from ..scoring.alignment.phrasing import MappingPhrasing, as_accepted
from . import statements
from .edit import EditError


def with_relation(document: Document, mapping: Statement, relation: str, phrasing: MappingPhrasing) -> Document:
    """For a mapping of the reference. Its repeats go, or they would keep the old relation alive."""
    changed = replace(mapping, predicate=relation)
    if relation != mapping.predicate and statements.alike(document, changed, phrasing):
        raise EditError("The reference has that mapping already.")
    repeats = [each for each in statements.alike(document, mapping, phrasing) if each.key != mapping.key]
    return statements.change(statements.remove(document, *repeats) if changed != mapping else document, changed)


def decided(document: Document, answers: Iterable[tuple[Statement, bool]], phrasing: MappingPhrasing) -> Document:
    """The reference then has exactly those of the mappings that were answered with yes."""
    for mapping, holds in answers:
        held = statements.alike(document, mapping, phrasing)
        if not holds:
            document = statements.remove(document, *held)
        elif not held:
            document = statements.add(document, as_accepted(mapping, document.statements))
    return document
