"""Where the statements of a Turtle text lie. What they say is left to the parser."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from ...model.rdf_terms import is_absolute

_IRI = r"<[^<>\n]*>"
_STRING = (
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"""|\'\'\'(?:[^'\\]|\\.|'(?!''))*+\'\'\'|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+\''''
)
_LETTER = r"""(?:[^ \t\r\n<>"'#;,.()\[\]\\]|\\.)"""
_WORD = rf"(?:\.(?=[0-9]))?{_LETTER}++(?:\.++{_LETTER}++)*+"
_GAP = r"(?:[ \t\r\n]++|#[^\r\n]*+)*+"
_TERM = rf"(?:{_STRING})(?:{_GAP}(?:@[A-Za-z0-9-]++|\^\^{_GAP}(?:{_IRI}|{_WORD})))?|{_IRI}|{_WORD}"
_TOKEN = re.compile(rf"{_GAP}({_TERM}|[;,.()\[\]])", re.DOTALL)
_DIRECTIVE = rf"(?:@?(?i:prefix)[ \t\r\n]+(?P<name>[^\s:]*):|@?(?i:base)){_GAP}(?P<iri>{_IRI})(?P<dot>{_GAP}\.)?"
_PIECE = re.compile(rf"{_GAP}(?P<all>{_DIRECTIVE}|(?:(?:{_TERM}|[;,()\[\]]){_GAP})++\.(?:[ \t]*#[^\r\n]*)?)", re.DOTALL)


class Block(Struct, frozen=True):
    """A statement up to its dot and the comment after that."""

    start: int
    end: int
    prefixes: Mapping[str, str]
    """Those in force here."""


def _pieces(text: str) -> Iterator["re.Match[str]"]:
    """Up to the first that is broken."""
    position = 0
    while piece := _PIECE.match(text, position):
        yield piece
        position = piece.end()


def blocks(text: str) -> list[Block]:
    found: list[Block] = []
    prefixes: dict[str, str] = {}
    for piece in _pieces(text):
        if piece["iri"] is None:
            found.append(Block(*piece.span("all"), prefixes))
        elif piece["name"] is not None:
            prefixes = {name: iri for name, iri in prefixes.items() if name != piece["name"]}
            prefixes |= {piece["name"]: piece["iri"][1:-1]} if is_absolute(piece["iri"][1:]) else {}
    return found


def missing_dots(text: str) -> list[int]:
    """The ends of the @prefix and @base lines that lack theirs."""
    directives = (piece for piece in _pieces(text) if piece["iri"] and piece["all"].startswith("@"))
    return [piece.end() for piece in directives if not piece["dot"]]


def first_quoted_triple(text: str) -> int | None:
    marks = re.finditer(rf"(<<)|{_STRING}|{_IRI}|#[^\r\n]*|\\.", text, re.DOTALL) if "<<" in text else ()
    return next((mark.start() for mark in marks if mark[1]), None)


def with_insertions(text: str, places: list[int], inserted: str) -> str:
    return inserted.join(text[start:end] for start, end in zip((0, *places), (*places, len(text)), strict=True))


def tokens(statement: str) -> Iterator[tuple[str, int, int]]:
    """Up to the dot."""
    position = 0
    while (token := _TOKEN.match(statement, position)) and token[1] != ".":
        yield token[1], *token.span(1)
        position = token.end()


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
