"""Reading XML with the place of each element. No entity is ever expanded, and no DTD is fetched."""

from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from msgspec import Struct

from ..model import InputError
from ..model.problems import quoted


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


def parse_xml(data: bytes, path: Path) -> Tree:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    places: dict[Element, Place] = {}
    encodings = ["utf-8"]

    def start(tag: str, attributes: dict[str, str]) -> None:
        places[builder.start(tag, attributes)] = Place(parser.CurrentLineNumber, parser.CurrentByteIndex)

    def end(tag: str) -> None:
        places[builder.end(tag)].closing = parser.CurrentByteIndex

    def refuse(name: str, *_: object) -> None:
        message = f"it needs the XML entity {quoted(name)}, and Goldsmith expands none; write out its text"
        raise InputError("xml-entity", message, path, parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    parser.XmlDeclHandler = lambda _version, encoding, _standalone: encodings.append(encoding or "utf-8")
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError("bad-xml", f"not valid XML ({expat.ErrorString(error.code)})", path, error.lineno) from None
    except (LookupError, ValueError) as error:
        raise InputError("bad-xml", f"the XML cannot be decoded ({error})", path, 1) from None
    return Tree(path, data, builder.close(), places, encodings[-1])
