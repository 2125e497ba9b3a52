"""Edits are spliced into the file's own bytes, so that all else stays as it is."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape, quoteattr

from msgspec.structs import replace

from ...io.xml_tree import Tree, parse_xml
from ...model import Corpus, Document, Mention
from ..linking.references import written_reference
from .reading import Source, texts_beside

Splice = tuple[int, int, str]
_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")
_NAME = re.compile(rb"""docName\s*=\s*("[^"]*"|'[^']*')""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMPTY = b'<?xml version="1.0" encoding="UTF-8"?>\n<entityAnnotation>\n</entityAnnotation>\n'


def text_names(corpus: Corpus) -> list[str]:
    """The ids, if they will do as names of files and keep the documents in their order."""
    ids = [document.id for document in corpus.documents]
    fit = ids == sorted(set(ids)) and all(re.fullmatch(r"\w[\w. -]{0,100}", each) for each in ids)
    return ids if fit and len(set(map(str.lower, ids))) == len(ids) else [f"{n:06}.txt" for n in range(len(ids))]


def write(corpus: Corpus, target: Path) -> dict[Path, bytes]:
    """In place, only the XML."""
    files = {target: _Splicer(corpus.source or parse_xml(_EMPTY, target)).result(_named(corpus))}
    return files if corpus.source and target == corpus.path else files | write_texts(corpus, target)


def write_texts(corpus: Corpus, target: Path) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    for document in _named(corpus):
        source: Source | None = document.source
        path = source.text_path if source and corpus.source and target == corpus.path else None
        files[path or texts_beside(target) / document.id] = (
            (source.indent if source else "") + (document.text or "")
        ).encode()
    return files


def _named(corpus: Corpus) -> list[Document]:
    names = [document.id for document in corpus.documents] if corpus.source else text_names(corpus)
    return [replace(document, id=name) for document, name in zip(corpus.documents, names, strict=True)]


def _values(mention: Mention, document: Document) -> dict[str, str]:
    start, end = mention.span[0]
    return {
        "mention": _NOT_XML.sub(" ", document.text_of(mention)),
        "wikiName": written_reference(mention),
        "offset": str(start + (len(document.source.indent) if document.source else 0)),
        "length": str(end - start),
    }


class _Splicer:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._newline = "\r\n" if b"\r\n" in tree.data else "\n"
        first = next(tree.root.iter("document"), None)
        self._indent = "\t" if first is None else self._space_before(tree.places[first].start).rpartition("\n")[2]

    def result(self, documents: list[Document]) -> bytes:
        tree, splices, added = self._tree, list[Splice](), list[str]()
        for document in documents:
            source: Source | None = document.source
            if source and source.entry:
                is_changed = (document.mentions, document.text) != (source.mentions, source.text)
                splices += self._changes(document, source) if is_changed else ()
                splices += self._renaming(source.entry.element, document.id)
            elif document.mentions or not source or source.text is None:
                annotations = "".join(self._annotation(mention, document) for mention in _in_order(document))
                opening = f"{self._line(1)}<document docName={quoteattr(document.id)}>"
                added.append(f"{opening}{annotations}{self._line(1)}</document>")
        kept = {each.source.entry.element for each in documents if each.source and each.source.entry}
        splices += (self._removal(each) for each in tree.root.iter("document") if each not in kept)
        splices += [self._appended(tree.root, "".join(added), 0)] if added else []
        pieces, done = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [tree.data[done:start], text.encode(tree.encoding, "xmlcharrefreplace")]
            done = end
        return b"".join((*pieces, tree.data[done:]))

    def _changes(self, document: Document, source: Source) -> Iterator[Splice]:
        assert source.entry
        now = {mention.key: mention for mention in document.mentions}
        for old, annotation in zip(source.mentions, source.entry.annotations, strict=True):
            if old.key not in now:
                yield self._removal(annotation.element)
                continue
            before = _values(old, replace(document, text=source.text))
            for tag, value in _values(now[old.key], document).items():
                if value != before[tag] and (element := annotation.element.find(tag)) is not None:
                    yield self._filled(element, escape(value))
        if new := [mention for mention in _in_order(document) if mention.key >= len(source.mentions)]:
            yield self._appended(source.entry.element, "".join(self._annotation(each, document) for each in new), 1)

    def _removal(self, element: Element) -> Splice:
        start = self._tree.places[element].start
        return start - len(self._space_before(start)), self._bounds(element)[2], ""

    def _renaming(self, element: Element, name: str) -> Iterator[Splice]:
        start = self._tree.places[element].start
        if element.get("docName") != name and (found := _NAME.search(self._tree.data, start, self._tag_end(start))):
            yield *found.span(1), quoteattr(name)

    def _annotation(self, mention: Mention, document: Document) -> str:
        values = _values(mention, document).items()
        inner = "".join(f"{self._line(3)}<{tag}>{escape(value)}</{tag}>" for tag, value in values)
        return f"{self._line(2)}<annotation>{inner}{self._line(2)}</annotation>"

    def _line(self, depth: int) -> str:
        return self._newline + self._indent * depth

    def _space_before(self, offset: int) -> str:
        before = self._tree.data[max(0, offset - 200) : offset]
        return before[len(before.rstrip()) :].decode()

    def _tag_end(self, start: int) -> int:
        found = _TAG.match(self._tree.data, start)
        return found.end() if found else start

    def _bounds(self, element: Element) -> tuple[int, int, int]:
        """Where its content starts and ends, and where it ends. For `<a/>`, all three are the same."""
        place = self._tree.places[element]
        inner = self._tag_end(place.start)
        is_empty = self._tree.data[inner - 2 : inner] == b"/>"
        return (inner, inner, inner) if is_empty else (inner, place.closing, self._tag_end(place.closing))

    def _filled(self, element: Element, text: str) -> Splice:
        start, closing, end = self._bounds(element)
        return (start - 2, end, f">{text}</{element.tag}>") if start == end else (start, closing, text)

    def _appended(self, element: Element, text: str, depth: int) -> Splice:
        start, closing, end = self._bounds(element)
        if start in (closing, end):
            return self._filled(element, text + self._line(depth))
        place = closing - len(self._space_before(closing))
        return place, place, text


def _in_order(document: Document) -> list[Mention]:
    return sorted(document.mentions, key=lambda mention: mention.key)
