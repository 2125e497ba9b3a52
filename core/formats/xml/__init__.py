"""Linking XML in one file, as for the updated ACE2004, AQUAINT and MSNBC, beside a folder of raw texts."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from xml.etree.ElementTree import Element

import msgspec
from msgspec.structs import replace

from ...io.xml_tree import Tree, read_xml
from ...model import Corpus, Document, InputError, Item
from ..base import Capabilities, Format, ReadOptions
from ..linking.base import completed, nested
from ..linking.options import OPTIONS
from ..linking.references import References, written_reference
from ..text_editing import NotStorableError, Record
from . import writing as writer
from .reading import Annotation, Entry, Source, add_entry, corpus_of, number_in

_KNOWN = ("mention", "wikiName", "offset", "length")


class LinkingXml(Format):
    name = "xml"
    title = "Linking XML"
    suffix = ".xml"
    usual_task = "linking"
    declared_options = OPTIONS
    edits_texts = edits_documents = True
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

    def check_text(self, old: Document, new: Document) -> None:
        if (new.text or "")[:1].isspace():
            raise NotStorableError(f"in {self.title}, a text cannot start with white space")

    def write_texts(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return writer.write_texts(corpus, target)

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        source: Source = document.source
        element = source.entry.element if source.entry else Element("document")
        if set(element.keys()) - {"docName"} or any(
            each.tag not in (*_KNOWN, "document", "annotation") for each in element.iter()
        ):
            raise NotStorableError("its XML holds more than Goldsmith reads, which undo could not bring back")
        said = [[*m.span[0], written_reference(m)] for m in sorted(document.mentions, key=attrgetter("key"))]
        return source.indent, document.text or "", json.dumps(said, ensure_ascii=False)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        try:
            indent, text, written = record
            said = msgspec.json.decode(written, type=list[tuple[int, int, str]])
        except (ValueError, msgspec.DecodeError):
            raise NotStorableError("the stored document is damaged") from None
        references: References = corpus.documents[0].source.references
        held = nested(
            references.mention(key, (start, end), text, own, None) for key, (start, end, own) in enumerate(said)
        )
        source = Source(None, (), indent, references, text_path=_text_path(corpus, name))
        return Document(name, text, tuple(held), first_new_key=len(held), source=source)

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        return "", text.lstrip(), "[]"

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        return replace(document, id=name, source=replace(document.source, text_path=_text_path(corpus, name)))

    def place_for(self, documents: Sequence[Document], document: Document, wanted: int) -> int:
        return sum(each.id < document.id for each in documents)

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        pairs = zip(corpus.documents, writer.text_names(corpus), strict=True)
        return Counter("ids of documents" for document, name in pairs if corpus.has_ids and document.id != name)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        annotations = corpus.source.root.iter("annotation") if corpus.source else ()
        return Counter(f"annotations' <{part.tag}>" for each in annotations for part in each if part.tag not in _KNOWN)


def _text_path(corpus: Corpus, name: str) -> Path:
    if not re.fullmatch(r"\w[\w. -]{0,100}", name):
        raise NotStorableError(f"“{name}” cannot be the name of a text file")
    return corpus.documents[0].source.text_path.with_name(name)


def _annotation(element: Element, tree: Tree) -> Annotation:
    start, length = (number_in(element.find(tag), tag, element, tree) for tag in ("offset", "length"))
    if (written := element.findtext("wikiName")) is None:
        message = "an annotation needs a <wikiName>, which is empty or NIL for an unknown entity"
        raise InputError("bad-xml", message, tree.path, tree.places[element].line)
    return Annotation(start, length, written, element.findtext("mention"), element)


FORMAT = LinkingXml()
