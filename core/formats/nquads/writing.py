"""Putting the edits into a dataset's own lines."""

from collections.abc import Iterable, Sequence

from ...io.text_files import content
from ...model import Document, Statement
from .reading import Page
from .terms import QUAD


def edited_lines(lines: Sequence[str], documents: Iterable[Document]) -> list[str]:
    """A new quad follows the one before it on its page. New pages come last."""
    slots = [[line] for line in lines] + [[]]
    for document in documents:
        page: Page = document.source
        if document.statements == page.statements:
            continue
        for number in page.lines:
            slots[number] = []
        number = page.lines[0] if page.lines else -1
        for statement in document.statements:
            if statement.key < len(page.lines):
                number = page.lines[statement.key]
                slots[number].append(_changed(lines[number], statement))
            else:
                slots[number].append(" ".join((*statement.triple, page.written or page_named_by(statement), ".")))
    return [line for slot in slots for line in slot]


def page_named_by(statement: Statement) -> str:
    """Empty if it is that of its document."""
    return statement.attributes[0][1] if statement.attributes else ""


def _changed(line: str, statement: Statement) -> str:
    match = QUAD.fullmatch(content(line))
    assert match
    for group in (3, 2, 1):
        line = line[: match.start(group)] + statement.triple[group - 1] + line[match.end(group) :]
    return line
