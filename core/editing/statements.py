"""Adding, changing and removing statements, and taking a system's."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..model import Document, Statement
from ..scoring.cases import StatementCase
from ..scoring.statement_adapter import StatementAdapter
from .edit import EditError


def add(document: Document, statement: Statement) -> Document:
    return replace(document, statements=(*document.statements, replace(statement, key=document.free_key())))


def add_new(document: Document, statement: Statement, adapter: StatementAdapter) -> Document:
    """Refuses what the document says already, in the same words."""
    if any(held.triple == statement.triple for held in alike(document, statement, adapter)):
        raise EditError(f"The gold has this {adapter.noun} already.")
    return add(document, statement)


def change(document: Document, *statements: Statement) -> Document:
    changed = {statement.key: statement for statement in statements}
    return replace(document, statements=tuple(changed.get(held.key, held) for held in document.statements))


def remove(document: Document, *statements: Statement) -> Document:
    keys = {statement.key for statement in statements}
    return replace(document, statements=tuple(held for held in document.statements if held.key not in keys))


def alike(document: Document, statement: Statement, adapter: StatementAdapter) -> list[Statement]:
    """The statement and its repeats."""
    wanted = adapter.identity(statement)
    return [held for held in document.statements if adapter.identity(held) == wanted]


def take(
    document: Document, case: StatementCase, cases: Sequence[StatementCase], adapter: StatementAdapter
) -> Document:
    """Makes the gold agree with the system. Repeats go along, or one of them would bring the disagreement back."""
    if case.gold is None:
        return add(document, adapter.taken(case, None, cases))
    held = alike(document, case.gold, adapter)
    if case.system is None:
        return remove(document, *held)
    return change(document, *(adapter.taken(case, each, cases) for each in held))


def with_relation(document: Document, mapping: Statement, relation: str, adapter: StatementAdapter) -> Document:
    """For a mapping of the reference. Its repeats go, or they would keep the old relation alive."""
    changed = replace(mapping, predicate=relation)
    if relation != mapping.predicate and alike(document, changed, adapter):
        raise EditError("The reference has that mapping already.")
    repeats = [each for each in alike(document, mapping, adapter) if each.key != mapping.key]
    return change(remove(document, *repeats) if changed != mapping else document, changed)


def decided(document: Document, answers: Iterable[tuple[Statement, bool]], adapter: StatementAdapter) -> Document:
    """The reference then has exactly those of the mappings that were answered with yes."""
    for mapping, holds in answers:
        held = alike(document, mapping, adapter)
        if not holds:
            document = remove(document, *held)
        elif not held:
            document = add(document, adapter.accepted(mapping, document))
    return document
