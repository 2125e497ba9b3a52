"""From RDF in any of four syntaxes to triples. Nothing is fetched, and no XML entity is expanded."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct
from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from ...io.encodings import decode
from ...io.limits import refuse_deep_json
from ...io.text_files import BOM
from ...io.xml_tree import parse_xml
from ...model import InputError, Problem
from ...model.rdf_terms import XSD, Triple, is_absolute
from ...text.wording import plural, quote
from . import turtle

_PLAIN = XSD + "string"
_XML = re.compile(r"\s*<(\?xml|!|[\w.-]*:?RDF\s)")
_JSON = re.compile(r"\s*(\{|\[\s*\{)")
_ABOUT_STATEMENTS = "it holds a statement about a statement (RDF 1.2), which NIF has no use for"
_PLACE = re.compile(r"Parser error (at|between) line .*?: ")


class Parsed(Struct, frozen=True):
    text: str
    """Without a BOM."""
    syntax: RdfFormat
    """N-Triples is read as the Turtle that it is."""
    triples: list[Triple]
    prefixes: Mapping[str, str]
    problems: list[Problem]


class _Terms:
    def __init__(self, text: str) -> None:
        self._text = text
        self._blanks: dict[str, str] = {}
        self._labels = (f"n{number}" for number in count(1))

    @cached_property
    def _written(self) -> set[str]:
        return set(re.findall(r"_:([\w.-]*[\w-])", self._text))

    def blank(self, label: str) -> str:
        """The parser names anonymous nodes at random. Numbered, they are the same on each reading."""
        if label not in self._blanks:
            own = label in self._written
            self._blanks[label] = "_:" + (label if own else next(n for n in self._labels if n not in self._written))
        return self._blanks[label]

    def triples(self, quads: Iterable[Any]) -> Iterator[Triple]:
        for quad in quads:
            subject, value = quad.subject, quad.object
            first = subject.value if type(subject) is NamedNode else self.blank(subject.value)
            if type(value) is NamedNode:
                last = value.value
            elif type(value) is not Literal:
                if not hasattr(value, "value"):
                    raise SyntaxError(_ABOUT_STATEMENTS)
                last = self.blank(value.value)
            elif language := value.language:
                last = f'"{value.value}"@{language}'
            elif (datatype := value.datatype.value) == _PLAIN:
                last = f'"{value.value}"'
            else:
                last = f'"{value.value}"^^{datatype}'
            yield first, quad.predicate.value, last


def triples_in(text: str, syntax: RdfFormat, lenient: bool = True) -> tuple[list[Triple], dict[str, str]]:
    """The triples of an RDF text, and its prefixes."""
    parser = parse(text, syntax, lenient=lenient, without_named_graphs=True)
    return list(_Terms(text).triples(parser)), parser.prefixes


def repaired(text: str) -> str:
    return turtle.with_insertions(text, turtle.missing_dots(text), " .")


def parse_rdf(data: bytes, path: Path) -> Parsed:
    text = decode(data, path).removeprefix(BOM)
    syntax = RdfFormat.RDF_XML if _XML.match(text) else RdfFormat.JSON_LD if _JSON.match(text) else RdfFormat.TURTLE
    if syntax == RdfFormat.RDF_XML:
        parse_xml(data, path, is_utf8=True)  # Refuses entities, which the RDF parser would expand.
    elif syntax == RdfFormat.JSON_LD:
        refuse_deep_json(text, path)
    elif (place := turtle.first_quoted_triple(text)) is not None:  # Nested deeply, they crash the parser.
        raise InputError("bad-rdf", _ABOUT_STATEMENTS, path, turtle.line_at(text, place))
    # In JSON-LD, a strict parser drops the statements with a bad IRI and says nothing.
    is_lenient = syntax == RdfFormat.JSON_LD
    try:
        return Parsed(text, syntax, *triples_in(text, syntax, is_lenient), [])
    except SyntaxError:
        return _parse_as_gerbil_does(text, syntax, path)


def _parse_as_gerbil_does(text: str, syntax: RdfFormat, path: Path) -> Parsed:
    dots = turtle.missing_dots(text) if syntax == RdfFormat.TURTLE else []
    mended = turtle.with_insertions(text, dots, " .")
    message = "this line lacks its final dot; GERBIL accepts that, and most other programs do not"
    problems = [Problem("prefix-without-dot", message, path, turtle.line_at(text, end)) for end in dots]
    try:
        return Parsed(text, syntax, *triples_in(mended, syntax, syntax == RdfFormat.JSON_LD), problems)
    except SyntaxError as error:
        first = error
    try:
        triples, prefixes = triples_in(mended, syntax)
    except SyntaxError as error:
        raise _explained(error, mended, syntax, path) from None
    iris = dict.fromkeys(term for triple in triples for term in triple if not term.startswith(('"', "_:")))
    if swallowed := next((iri for iri in iris if "\n" in iri or "<" in iri), None):
        line = turtle.line_at(text, max(text.find(f"<{swallowed}"), 0))
        raise InputError("bad-rdf", f"not valid {syntax.name}: an IRI lacks its closing “>”", path, line)
    if relative := [iri for iri in iris if not is_absolute(iri)]:
        message = f"{plural(len(relative), 'relative IRI')} with no base, first <{relative[0]}>, taken as written"
        problems.append(Problem("relative-iri", message, path, turtle.line_at(text, text.find(f"<{relative[0]}>"))))
    else:
        problems.append(Problem("bad-iri", f"{_cause(first)}; it is taken as written", path, first.lineno))
    return Parsed(text, syntax, triples, prefixes, problems)


def _cause(error: SyntaxError) -> str:
    return " ".join(_PLACE.sub("", error.msg, count=1).split())[:200]


def _explained(error: SyntaxError, text: str, syntax: RdfFormat, path: Path) -> InputError:
    cause, line = _cause(error), error.lineno
    if "LoadDocumentCallback" in cause:
        message = "its @context is an address, and Goldsmith fetches nothing; put the context into the file"
        return InputError("remote-context", message, path, turtle.line_at(text, max(text.find('"@context"'), 0)))
    lines = text.split("\n")
    near = lines[line - 1][max((error.offset or 1) - 1, 0) :] if line and line <= len(lines) else ""
    if "dot is expected" in cause:
        cause = "a dot, semicolon or comma is missing before this"
    where = f", at {quote(near, 40)}" if near.strip() else ""
    return InputError("bad-rdf", f"not valid {syntax.name}: {cause}{where}", path, line)
