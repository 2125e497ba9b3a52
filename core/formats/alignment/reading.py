"""Plain XML by local names, since many real alignments are not valid RDF."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec import Struct

from ...io.encodings import UTF8
from ...io.xml_tree import Tree, parse_xml
from ...model import InputError, Statement
from ..base import ReadOptions
from ..mappings import EQUIVALENT
from ..mappings.base import Parsed

Range = tuple[int, int]
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
_EDOAL = ("Class", "Relation", "Property", "Instance")
_PARTS = ("entity1", "entity2", "measure", "relation")


class CellPlace(Struct, frozen=True):
    cell: Range
    wrapper: Range
    """Its `map`, or itself if it has none."""
    has_own_wrapper: bool
    is_plain: bool
    """It holds the four usual parts and nothing else, so a new cell can take after it."""


class Details(Struct, frozen=True):
    data: bytes
    encoding: str
    cells: list[CellPlace]
    end: int
    """Where mappings go in a file that has none."""
    prefix: str
    """Of the alignment's elements, with its colon."""
    declares_rdf: bool


def local(name: str) -> str:
    return name.rpartition(":")[2]


def parse_cells(data: bytes, path: Path, reading: ReadOptions) -> Parsed:
    """A gold mapping's `extras` hold its cell as written."""
    tree, parsed, places = _tree(data, path, reading.encodings.of(path) != UTF8), Parsed(path), []
    parents = {} if reading.as_system else {child: parent for parent in tree.root.iter() for child in parent}
    alignment = next((each for each in tree.root.iter() if local(each.tag) == "Alignment"), tree.root)
    for element in tree.root.iter():
        name = local(element.tag)
        if name == "Cell" and (fields := _fields(element, tree.places[element].line, parsed)):
            extras = ()
            if not reading.as_system:
                places.append(_place(tree, element, parents.get(element, element)))
                extras = (data[slice(*places[-1].cell)].decode(tree.encoding),)
            parsed.add(Statement(len(parsed.statements), *fields, extras=extras), tree.places[element].line)
        elif name in ("onto1", "onto2", "uri1", "uri2"):
            parsed.unmodelled["names and locations of the ontologies"] += 1
    others = (each for each in alignment if local(each.tag) not in ("map", "Cell", "onto1", "onto2", "uri1", "uri2"))
    parsed.unmodelled["other elements of the header"] += sum(1 for _ in others)
    prefix, declares_rdf = alignment.tag.removesuffix(local(alignment.tag)), "xmlns:rdf" in tree.root.attrib
    parsed.details = Details(data, tree.encoding, places, tree.places[alignment].closing, prefix, declares_rdf)
    return parsed


def _tree(data: bytes, path: Path, is_utf8: bool) -> Tree:
    try:
        return parse_xml(data, path, allows_abbreviations=True, is_utf8=is_utf8)
    except InputError as error:
        line = error.problem.line or 1
        if "invalid token" in error.problem.message and _BARE_AMPERSAND.search(
            b"".join(data.splitlines()[line - 1 : line])
        ):
            raise InputError("bad-xml", "not valid XML: a bare “&” must be written “&amp;”", path, line) from None
        raise


def _fields(cell: Element, line: int, parsed: Parsed) -> tuple[str, str, str, float | None] | None:
    parts = {local(child.tag): child for child in reversed(cell)}
    entity1, entity2 = (_resource(parts.get(name)) for name in _PARTS[:2])
    if not (entity1 and entity2):
        lacking = "entity2" if entity1 else "entity1"
        cause = f"{lacking} is not one named entity" if lacking in parts else f"it has no {lacking}"
        parsed.warn("complex-cell", f"the cell is not scored: {cause}", line)
        parsed.unmodelled["cells whose entities are not plain IRIs"] += 1
        return None
    measure, relation = ((parts[name].text or "").strip() if name in parts else "" for name in _PARTS[2:])
    parsed.unmodelled["ids and other attributes of cells"] += len(cell.attrib)
    parsed.unmodelled["other elements in cells"] += len(cell) - len(parts.keys() & _PARTS)
    return entity1, relation or EQUIVALENT, entity2, parsed.confidence(measure, line)


def _resource(entity: Element | None) -> str:
    """EDOAL names a plain entity in a child, such as `<edoal:Class rdf:about="…"/>`."""
    is_edoal = entity is not None and len(entity) == 1 and local(entity[0].tag) in _EDOAL and not len(entity[0])
    attributes, wanted = {} if entity is None else (entity[0] if is_edoal else entity).attrib, ("resource", "about")
    return next((value.strip() for name, value in attributes.items() if local(name) == wanted[is_edoal]), "")


def _place(tree: Tree, cell: Element, parent: Element) -> CellPlace:
    def extent(element: Element) -> Range:
        place = tree.places[element]
        return place.start, tree.data.index(b">", place.closing) + 1

    wrapper = parent if local(parent.tag) == "map" else cell
    is_plain = len(cell) == len(_PARTS) and {local(child.tag) for child in cell} == set(_PARTS)
    return CellPlace(extent(cell), extent(wrapper), wrapper is cell or len(wrapper) == 1, is_plain)
