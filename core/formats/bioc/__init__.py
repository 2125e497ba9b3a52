"""BioC in XML. `bioc_json.py` has its other syntax."""

from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from ...io.xml_tree import Tree
from ...model.corpus import Document
from ...model.items import Item, Mention
from ...model.problems import InputError
from ..parts.source_files import SourceFile
from ..parts.spliced import Found
from ..parts.xml_splices import NEW_LINE, XmlSplices, check_characters, empty_element, text_in_xml
from .base import Bioc
from .records import Annotation, Location, Node, Passage, Record, Relation
from .writing import changes_in


class BiocXml(Bioc):
    name = "bioc"
    title = "BioC XML"
    suffix = ".xml"
    yields_suffix = True

    def records_in(self, file: SourceFile, found: Found) -> Iterator[tuple[Record, int, Any]]:
        tree = file.tree
        for element in tree.root.iter("document"):
            passages = [_passage(each, tree) for each in element.findall("passage")]
            name = (element.findtext("id") or "").strip()
            yield Record(name, passages, *_held(element, tree)), tree.places[element].line, element

    def storable_item(self, document: Document, item: Item) -> Item:
        check_characters(item.type, item.entity if isinstance(item, Mention) else "")
        return super().storable_item(document, item)

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        splices = XmlSplices(file.tree)
        for document in edited:
            root: Element = document.source.details.handle
            passages = root.findall("passage")
            holders = [root, *(each for own in passages for each in (own, *own.findall("sentence")))]
            changes = list(changes_in(document))
            for change in changes:
                holder, tag = holders[change.holder], change.kind.removesuffix("s")
                if change.place is None and change.new:
                    # BioC's DTD puts a holder's relations last.
                    before = [each for each in holder if tag == "relation" or each.tag != "relation"]
                    splices.add_after(before[-1], _element(tag, change.new))
                elif change.new is None:
                    splices.remove(holder.findall(tag)[change.place or 0])
                else:
                    _change(holder.findall(tag)[change.place or 0], change.new, splices)
        return splices.result()

    def unlabelled(self, documents: Sequence[Document]) -> str:
        def lines(document: Document) -> str:
            passage = f"<passage>\n<offset>0</offset>\n<text>{text_in_xml(document.text or '')}</text>\n</passage>"
            return f"<document>\n<id>{text_in_xml(document.id)}</id>\n{passage}\n</document>\n"

        head = '<?xml version="1.0" encoding="UTF-8"?>\n<collection>\n<source/>\n<date/>\n<key/>\n'
        return f"{head}{''.join(map(lines, documents))}</collection>\n"


def _number(text: str | None, what: str, element: Element, tree: Tree) -> int:
    if not (text and text.strip().isdecimal() and len(text.strip()) < 19):
        message = f"<{element.tag}> needs a number as its {what}"
        raise InputError("bad-xml", message, tree.path, tree.places[element].line)
    return int(text)


def _infons(element: Element) -> dict[str, Any]:
    return {each.get("key", ""): each.text or "" for each in element.findall("infon")}


def _held(holder: Element, tree: Tree) -> tuple[list[Annotation], list[Relation]]:
    def location(element: Element) -> Location:
        return Location(*(_number(element.get(name), name, element, tree) for name in ("offset", "length")))

    def node(element: Element) -> Node:
        return Node(element.get("refid", ""), element.get("role", ""))

    return [
        Annotation(e.get("id", ""), _infons(e), e.findtext("text"), list(map(location, e.findall("location"))))
        for e in holder.findall("annotation")
    ], [Relation(e.get("id", ""), _infons(e), list(map(node, e.findall("node")))) for e in holder.findall("relation")]


def _passage(element: Element, tree: Tree) -> Passage:
    sentences = [_passage(each, tree) for each in element.findall("sentence") if element.tag == "passage"]
    offset = _number(element.findtext("offset"), "offset", element, tree)
    return Passage(offset, element.findtext("text"), sentences, *_held(element, tree))


def _infon(key: str, value: str) -> str:
    return f"{empty_element('infon', {'key': key})[:-2]}>{text_in_xml(value)}</infon>"


def _parts(new: Annotation | Relation) -> tuple[str, list[dict[str, str]]]:
    if isinstance(new, Relation):
        return "node", [{"refid": str(each.refid), "role": each.role or ""} for each in new.nodes]
    return "location", [{"offset": str(each.offset), "length": str(each.length)} for each in new.locations]


def _element(tag: str, new: Annotation | Relation) -> str:
    name, parts = _parts(new)
    lines = [f"{empty_element(tag, {'id': str(new.id)})[:-2]}>", *(_infon(*each) for each in new.infons.items())]
    lines += (empty_element(name, each) for each in parts)
    lines += [f"<text>{text_in_xml(new.text or '')}</text>"] if isinstance(new, Annotation) else []
    return NEW_LINE.join((*lines, f"</{tag}>"))


def _change(element: Element, new: Annotation | Relation, splices: XmlSplices) -> None:
    infons = {each.get("key", ""): each for each in element.findall("infon")}
    splices.set_attributes(element, {"id": str(new.id) or None})
    for key, infon in infons.items():
        splices.set_text(infon, new.infons[key]) if key in new.infons else splices.remove(infon)
    for key in (key for key in new.infons if key not in infons):
        splices.add_before(next(each for each in element if each.tag != "infon"), _infon(key, new.infons[key]))
    name, parts = _parts(new)
    for old, attributes in zip(written := element.findall(name), parts, strict=False):
        splices.set_attributes(old, attributes)
    for old in written[len(parts) :]:
        splices.remove(old)
    for attributes in parts[len(written) :]:
        splices.add_after(written[-1], empty_element(name, attributes))
    if isinstance(new, Annotation) and (text := element.find("text")) is not None:
        splices.set_text(text, new.text or "")


FORMAT = BiocXml()
