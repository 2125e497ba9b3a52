"""UIMA CAS XMI, as INCEpTION and WebAnno export it."""

from collections.abc import Mapping, Sequence
from itertools import count

from ...model.corpus import Corpus, Document
from ...model.items import Item, Mention
from ...text.sentences import token_sentences
from ...text.utf16 import Utf16
from ..base import ReadOptions
from ..inception import Inception
from ..inception.layers import NAMED_ENTITY, NEW_RELATION, in_order
from ..parts.source_files import SourceFile
from ..parts.spliced import Found
from ..parts.xml_splices import check_characters, empty_element
from .reading import read_cas
from .types import TYPE_SYSTEM, Cas, layers_in, new_type_system, reminder, type_system_beside, uri_of
from .writing import CasWriter

_SEGMENTS = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token"


class Xmi(Inception):
    name = "xmi"
    title = "UIMA CAS XMI"
    other_suffixes = (".xmi",)

    def parse(self, files: Sequence[SourceFile], reading: ReadOptions) -> Found:
        found, views = Found(), list(map(Cas, files))
        system = type_system_beside(files[0], reading.encodings) if files else None
        layers = layers_in(views, system)
        found.layers, found.side_files = in_order(layers.spans.values()), {TYPE_SYSTEM: system.data} if system else {}
        found.documents = [read_cas(self.name_of(each.file), each, layers, found) for each in views]
        return found

    def storable_item(self, document: Document, item: Item) -> Item:
        check_characters(item.type)
        if isinstance(item, Mention):
            check_characters(item.entity, *(value for _, value in item.attributes))
        return super().storable_item(document, item)

    def rewritten(self, file: SourceFile, edited: Sequence[Document]) -> bytes:
        return CasWriter(edited[0]).result()

    def new_side_files(self, corpus: Corpus) -> Mapping[str, bytes]:
        return {TYPE_SYSTEM: new_type_system(_SEGMENTS).encode()}

    def unlabelled(self, documents: Sequence[Document]) -> str:
        (document,), ids = documents, count(2)
        units, sentences = Utf16(document.text or ""), token_sentences(document)
        spans = [("segmentation:Token", each) for own in sentences for each in own]
        spans += (("segmentation:Sentence", (own[0][0], own[-1][1])) for own in sentences)
        names = {"cas": "uima.cas.Sofa", "segmentation": _SEGMENTS, "ner": NAMED_ENTITY, "custom": NEW_RELATION}
        spaces = {"xmlns:xmi": "http://www.omg.org/XMI"} | {f"xmlns:{own}": uri_of(each) for own, each in names.items()}
        sofa = {"sofaNum": "1", "sofaID": "_InitialView", "mimeType": "text", "sofaString": document.text}
        elements = [
            empty_element("cas:NULL", {"xmi:id": "0"}),
            *(
                empty_element(tag, {"xmi:id": str(next(ids)), "sofa": "1", "begin": str(begin), "end": str(end)})
                for tag, span in spans
                for begin, end in [units.in_units(*span)]
            ),
            reminder(NAMED_ENTITY, ("sofa", "end", "value", "identifier")),
            reminder(NEW_RELATION, ("Governor", "Dependent", "label")),
            empty_element("cas:Sofa", {"xmi:id": "1", **sofa}),
            empty_element("cas:View", {"sofa": "1", "members": " ".join(map(str, range(2, next(ids))))}),
        ]
        root = empty_element("xmi:XMI", spaces | {"xmi:version": "2.0"})[:-2]
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}>' + "\n    ".join(("", *elements)) + "\n</xmi:XMI>\n"


FORMAT = Xmi()
