"""Reading XML with the place of each element. No DTD or entity is ever fetched, and none may expand to others."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from msgspec import Struct

from ..model import InputError
from ..text.wording import quote
from . import limits
from .encodings import UTF8, Encodings, decode
from .text_files import read_bytes


class Place(Struct):
    line: int
    start: int
    closing: int = 0
    """The byte at which the end tag starts; for `<a/>`, the one after it."""


class Tree(Struct, frozen=True):
    path: Path
    data: bytes
    root: Element
    places: dict[Element, Place]
    encoding: str


_LONGEST_ABBREVIATION = 500
_LATE_DECLARATION = re.compile(rb"((?:\xef\xbb\xbf)?)(\s+)(<\?xml[^>]*>)")
_REFERENCE = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?]]>|&(?!(?:amp|lt|gt|quot|apos);)([\w.:-]+);", re.DOTALL)


class _RootReachedError(Exception):
    pass


def _declaration_first(data: bytes) -> bytes:
    """XML allows no blank line before it. Every later byte keeps its place and its line."""
    late = _LATE_DECLARATION.match(data)
    return late[1] + late[3] + late[2] + data[late.end() :] if late else data


def check_prolog(data: bytes, path: Path, is_utf8: bool = False) -> str:
    """Allows only entities that abbreviate plain text, as RDF's do for namespaces. Gives the root's name."""
    parser, declared, outside = expat.ParserCreate(UTF8 if is_utf8 else None), set[bytes](), list[str | None]()

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter or len(value) > _LONGEST_ABBREVIATION or re.search("[&<]", value):
            cause = "is in another file, which is never fetched" if value is None else "stands for more than a name"
            message = f"the XML entity {quote(name)} {cause}; write out its text"
            raise InputError("xml-entity", message, path, parser.CurrentLineNumber)
        declared.add(name.encode())

    def stop(tag: str, _: object) -> None:
        raise _RootReachedError(tag)

    parser.EntityDeclHandler, parser.StartElementHandler = declare, stop
    parser.StartDoctypeDeclHandler = lambda _name, system_id, *_: outside.append(system_id)
    try:
        with suppress(expat.ExpatError, LookupError, ValueError):  # Parsing in full reports these.
            parser.Parse(_declaration_first(data), True)
    except _RootReachedError as root:
        # With an outside DTD, expat would drop an undeclared entity from an attribute without a word.
        for used in _REFERENCE.finditer(data) if any(outside) else ():
            if used[1] and used[1] not in declared:
                message = f"it needs the XML entity {quote(used[1].decode())} from a DTD, which is never fetched"
                raise InputError("xml-entity", message, path, data.count(b"\n", 0, used.start()) + 1) from None
        return str(root)
    return ""


def read_xml(path: Path, encodings: Encodings) -> Tree:
    return parse_xml(read_bytes(path, encodings), path, is_utf8=encodings.of(path) != UTF8)


def parse_xml(data: bytes, path: Path, allows_abbreviations: bool = False, is_utf8: bool = False) -> Tree:
    """A file that has been turned into UTF-8 still declares its old encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decode(data, path)  # Edits are spliced into the bytes, so UTF-16 must be named and turned into UTF-8.
    if allows_abbreviations:
        check_prolog(data, path, is_utf8)
    parser, builder, depth = expat.ParserCreate(UTF8 if is_utf8 else None), TreeBuilder(), 0
    places: dict[Element, Place] = {}
    encodings = ["utf-8"]

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.NESTING:
            raise limits.too_deep("the XML is", path, parser.CurrentLineNumber)
        places[builder.start(tag, attributes)] = Place(parser.CurrentLineNumber, parser.CurrentByteIndex)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        places[builder.end(tag)].closing = parser.CurrentByteIndex

    def refuse(name: str, *_: object) -> None:
        message = f"it needs the XML entity {quote(name)}, and Goldsmith expands none; write out its text"
        raise InputError("xml-entity", message, path, parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.SkippedEntityHandler = refuse
    parser.EntityDeclHandler = None if allows_abbreviations else refuse
    parser.XmlDeclHandler = lambda _version, encoding, _standalone: encodings.append(encoding or "utf-8")
    try:
        parser.Parse(_declaration_first(data), True)
    except expat.ExpatError as error:
        if encodings[-1].lower() == UTF8:
            decode(data, path)
        raise InputError("bad-xml", f"not valid XML ({expat.ErrorString(error.code)})", path, error.lineno) from None
    except (LookupError, ValueError) as error:
        raise InputError("bad-xml", f"the XML cannot be decoded ({error})", path, 1) from None
    return Tree(path, data, builder.close(), places, UTF8 if is_utf8 else encodings[-1])
