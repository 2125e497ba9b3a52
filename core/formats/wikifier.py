"""Linking XML with a file for each text, as for the original MSNBC. It is read and never written."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from ..io.text_files import head_of, list_files, suffix_of
from ..io.xml_tree import Tree, read_xml
from ..model import Corpus
from .base import ReadOnlyFormat, ReadOptions
from .linking.options import OPTIONS
from .linking.references import References
from .recognition import is_wikifier
from .xml import LinkingXml
from .xml.reading import Annotation, Entry, add_entry, corpus_of, number_in


class _References(References):
    def unwrapped(self, written: str) -> str:
        reference = written.strip().strip('"')
        return "" if reference in ("none", "---") else reference


class Wikifier(ReadOnlyFormat):
    name = "wikifier"
    title = "Wikifier XML"
    suffix = ".xml"
    usual_task = "linking"
    declared_options = OPTIONS
    capabilities = replace(LinkingXml.capabilities, edits=False)

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        entries: dict[str, Entry] = {}
        for file in list_files(path) if path.is_dir() else [path]:
            if file == path or suffix_of(file) == ".xml" or is_wikifier(head_of(file)):
                tree = read_xml(file, reading.encodings)
                name = next((each.text or "" for each in tree.root.iter("ReferenceFileName")), "").strip()
                add_entry(entries, name, Entry(tree, tree.root, list(_annotations(tree))))
        corpus = corpus_of(self.name, path, entries, _References(reading), reading)
        is_whole = path.is_dir() or reading.as_system
        return corpus if is_whole else replace(corpus, documents=tuple(d for d in corpus.documents if d.id in entries))

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return Counter()


def _annotations(tree: Tree) -> Iterator[Annotation]:
    """Each <Annotation> is about the span that was given last."""
    last: dict[str, Element] = {}
    for element in tree.root.iter():
        last[element.tag] = element
        if element.tag == "Annotation":
            start, length = (number_in(last.get(tag), tag, element, tree) for tag in ("Offset", "Length"))
            words = last["SurfaceForm"].text if "SurfaceForm" in last else None
            yield Annotation(start, length, element.text or "", words, element)


FORMAT = Wikifier()
