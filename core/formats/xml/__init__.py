"""Linking XML in one file, as for the updated ACE2004, AQUAINT and MSNBC, beside a folder of raw texts."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from ...io.xml_tree import Tree, read_xml
from ...model import Corpus, Document, InputError, Item
from ..base import Capabilities, Format, ReadOptions
from ..linking.base import completed
from ..linking.options import OPTIONS
from ..linking.references import References
from . import writing as writer
from .reading import Annotation, Entry, add_entry, corpus_of, number_in

_KNOWN = ("mention", "wikiName", "offset", "length")


class LinkingXml(Format):
    name = "xml"
    title = "Linking XML"
    suffix = ".xml"
    usual_task = "linking"
    declared_options = OPTIONS
    capabilities = Capabilities(
        text=True, plain_mentions=True, types=False, entities=True, entity_names=False, attributes={}, nests=True
    )

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        tree, entries = read_xml(path, reading.encodings), dict[str, Entry]()
        for element in tree.root.iter("document"):
            annotations = [_annotation(each, tree) for each in element.findall("annotation")]
            if len(annotations) < len(list(element.iter("annotation"))):
                message = "an <annotation> belongs directly in its <document>"
                raise InputError("bad-xml", message, path, tree.places[element].line)
            add_entry(entries, element.get("docName", ""), Entry(tree, element, annotations))
        return corpus_of(self.name, path, entries, References(reading), reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return writer.write(corpus, target)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return completed(self, document.source.references if document.source else References(), document, items)

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        pairs = zip(corpus.documents, writer.text_names(corpus), strict=True)
        return Counter("ids of documents" for document, name in pairs if corpus.has_ids and document.id != name)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        annotations = corpus.source.root.iter("annotation") if corpus.source else ()
        return Counter(f"annotations' <{part.tag}>" for each in annotations for part in each if part.tag not in _KNOWN)


def _annotation(element: Element, tree: Tree) -> Annotation:
    start, length = (number_in(element.find(tag), tag, element, tree) for tag in ("offset", "length"))
    if (written := element.findtext("wikiName")) is None:
        message = "an annotation needs a <wikiName>, which is empty or NIL for an unknown entity"
        raise InputError("bad-xml", message, tree.path, tree.places[element].line)
    return Annotation(start, length, written, element.findtext("mention"), element)


FORMAT = LinkingXml()
