"""From the elements of a CAS to a document."""

from xml.etree.ElementTree import Element

from msgspec import Struct

from ...model.corpus import Document
from ...model.items import Link, LinkKind, Mention
from ...model.problems import InputError
from ...text.utf16 import Utf16
from ..inception.layers import Layers, is_annotated, short_name
from ..parts.cluster_ids import cluster_links
from ..parts.spliced import Found, Source
from .types import ENDS, ID, Cas, chain_type


class Details(Struct, frozen=True):
    cas: Cas
    layers: Layers
    elements: dict[int, Element]
    """By the key of each mention, relation and filled slot."""
    chains: dict[int, Element]
    """By a mention's key, the head of its chain. They are in the chains' own order."""


def read_cas(name: str, cas: Cas, layers: Layers, found: Found) -> Document:
    text, details = cas.sofa.get("sofaString", ""), Details(cas, layers, {}, {})
    mentions = _mentions(cas, Utf16(text), details, found)
    keys, links = {element.get(ID, ""): key for key, element in details.elements.items()}, list[Link]()

    def add(element: Element, kind: str, *ends: str | None) -> None:
        if all(each in keys for each in ends):
            links.append(Link(len(details.elements), LinkKind.RELATION, kind, tuple(keys[e or ""] for e in ends)))
            details.elements[links[-1].key] = element
        else:
            found.unread["relations with an end that is not shown"] += 1

    for layer in layers.relations:
        for element in cas.by_type.get(layer.type_name, ()):
            add(element, layer.type_of(element.attrib), *map(element.get, ENDS))
    for mention in mentions:
        for feature in layers.spans[mention.layer].slots:
            source = details.elements[mention.key]
            for slot in (cas.by_id.get(each) for each in cas.ids_in(source, feature)[2]):
                if slot is not None and slot.get("target", "0") != "0":
                    add(slot, ":".join(filter(None, (feature, slot.get("role")))), source.get(ID), slot.get("target"))
    for layer in (each for each in layers.spans.values() if each.is_chain):
        for chain in cas.by_type.get(chain_type(layer.type_name), ()):
            key = keys.get(chain.get("first", ""))
            while key is not None and key not in details.chains:
                details.chains[key] = chain
                key = keys.get(details.elements[key].get("next", ""))
    links += cluster_links(details.chains, len(details.elements))
    for kind in (each for each in cas.by_type if not (is_annotated(each) or each.startswith("uima."))):
        found.unmodelled["tokens, sentences and other layers of the tool's own"] += len(cas.by_type[kind])
        found.unread["dependencies"] += len(cas.by_type[kind]) * (".dependency." in kind)
    return Document(name, text, tuple(mentions), tuple(links), source=Source(cas.file, 1, details))


def _mentions(cas: Cas, units: Utf16, details: Details, found: Found) -> list[Mention]:
    mentions: list[Mention] = []
    for type_name, elements in cas.by_type.items():
        layer = details.layers.spans.get(short_name(type_name))
        for element in elements if layer and is_annotated(type_name) else ():
            begin, end = element.get("begin", "0"), element.get("end", "0")
            if not all(each.isdecimal() and len(each) < 19 for each in (begin, end)):
                message = f"<{element.tag}> needs numbers as its begin and end"
                raise InputError("bad-xml", message, cas.file.path, cas.file.tree.places[element].line)
            if not layer or layer.type_name != type_name or element.get("sofa") != cas.sofa.get(ID):
                found.unread["annotations of other views, or of a second type with one name"] += 1
            elif int(begin) == int(end):
                found.unread["annotations of no width"] += 1
            else:
                details.elements[len(mentions)] = element
                mentions.append(layer.mention(len(mentions), units.in_characters(int(begin), int(end)), element.attrib))
    return mentions
