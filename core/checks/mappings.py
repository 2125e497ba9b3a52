"""The checks on a reference alignment."""

from collections.abc import Iterator

from ..formats import format_named
from ..formats.mappings import identity
from ..model import Corpus, Problem
from ..text.wording import quote
from .findings import Finding


def check_document(gold: Corpus, index: int, general: list[Finding]) -> list[Finding]:
    return [*general, *_repeated_statements(gold, index)]


def _repeated_statements(gold: Corpus, index: int) -> Iterator[Finding]:
    document, own, seen = gold.documents[index], format_named(gold.format), set[object]()
    for statement in document.statements:
        if (key := identity(*statement.triple)) in seen:
            message = f"the mapping of {quote(statement.subject)} to {quote(statement.object)} is there already"
            problem = Problem(
                "duplicate-mapping",
                message,
                own.file_of(gold, document),
                own.line_of(gold, document, statement),
                document.id,
            )
            yield Finding(problem, index, statement.key)
        seen.add(key)
