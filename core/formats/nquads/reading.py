"""From the lines of one dataset to a document for each page."""

from pathlib import Path

from msgspec import Struct

from ...io.text_files import content
from ...model import Document, InputError, Statement
from ...text.wording import quote
from .terms import PARTS, QUAD, value_of

OTHER_PAGES = "Other pages"


class Page(Struct, frozen=True):
    """A document's source. A statement's key is its place in `statements` and in `lines`."""

    file: Path
    dataset: str
    """Empty unless the corpus is a folder."""
    address: str | None
    """None for the document that stands for every page that the file lacks. Its statements name their pages."""
    written: str = ""
    statements: tuple[Statement, ...] = ()
    lines: tuple[int, ...] = ()


def pages_of(lines: list[str], file: Path, dataset: str) -> list[Document]:
    quads: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
    for number, line in enumerate(map(content, lines)):
        if match := QUAD.fullmatch(line):
            quads.setdefault(value_of(match[4]), []).append((number, match.groups()))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise InputError("bad-quad", _fault(line), file, number + 1)
    pages = [
        Page(
            file,
            dataset,
            address,
            held[0][1][3],
            tuple(Statement(key, terms[0], terms[1], terms[2]) for key, (_, terms) in enumerate(held)),
            tuple(number for number, _ in held),
        )
        for address, held in quads.items()
    ]
    return list(map(_document, (*pages, Page(file, dataset, None))))


def _document(page: Page) -> Document:
    name = OTHER_PAGES if page.address is None else page.address
    # The pages of a site differ at their ends, which a narrow list would cut off.
    site, _, path = name.split("://")[-1].removeprefix("www.").partition("/")
    return Document(
        f"{page.dataset}/{name}" if page.dataset else name,
        title=" · ".join(filter(None, (page.dataset, path.rstrip("/"), site))),
        first_new_key=len(page.statements),
        source=page,
        statements=page.statements,
    )


def _fault(line: str) -> str:
    rest = line
    for name, (term, kinds) in PARTS.items():
        rest = rest.lstrip(" \t")
        if match := term.match(rest):
            rest = rest[match.end() :]
        elif name == "page" and rest.startswith("."):
            return "the statement names no page; the fourth term must be the page’s <address>"
        elif name == "object" and rest.startswith('"'):
            return f"the text {quote(rest[1:], 30)} lacks its closing quote, or holds a backslash that escapes nothing"
        else:
            return f"the {name} must be {kinds}, but " + (f"here is {quote(rest, 30)}" if rest else "the line ends")
    rest = rest.strip()
    if rest.startswith("."):
        return f"{quote(rest[1:], 30)} follows the final dot; a line holds one statement"
    return "the statement must end with a dot" + (f", but {quote(rest, 30)} follows the page" if rest else "")
