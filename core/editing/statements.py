"""Adding, changing and removing statements, and taking a system's."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model import Document, Statement
from ..scoring.cases import StatementCase
from ..scoring.phrasing import Phrasing
from .edit import EditError


def add(document: Document, statement: Statement) -> Document:
    return replace(document, statements=(*document.statements, replace(statement, key=document.free_key())))


def add_new(document: Document, statement: Statement, phrasing: Phrasing) -> Document:
    """Refuses what the document says already, in the same words."""
    if any(held.triple == statement.triple for held in alike(document, statement, phrasing)):
        raise EditError(f"The gold has this {phrasing.noun} already.")
    return add(document, statement)


def change(document: Document, *statements: Statement) -> Document:
    changed = {statement.key: statement for statement in statements}
    return replace(document, statements=tuple(changed.get(held.key, held) for held in document.statements))


def remove(document: Document, *statements: Statement) -> Document:
    keys = {statement.key for statement in statements}
    return replace(document, statements=tuple(held for held in document.statements if held.key not in keys))


def alike(document: Document, statement: Statement, phrasing: Phrasing) -> list[Statement]:
    """The statement and its repeats."""
    wanted = phrasing.identity(statement)
    return [held for held in document.statements if phrasing.identity(held) == wanted]


def take(document: Document, case: StatementCase, cases: Sequence[StatementCase], phrasing: Phrasing) -> Document:
    """Makes the gold agree with the system. Repeats go along, or one of them would bring the disagreement back."""
    if case.gold is None:
        return add(document, phrasing.taken(case, None, cases))
    held = alike(document, case.gold, phrasing)
    if case.system is None:
        return remove(document, *held)
    return change(document, *(phrasing.taken(case, each, cases) for each in held))
