"""Changing single elements of an XML file, and leaving all else as it is written."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from ...io.xml_tree import Tree
from ..text_editing import NotStorableError
from .source_files import spliced

NEW_LINE = "\0"
_START_TAG = re.compile(rb"""<[^\s/>]+((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*/?>""")
_ATTRIBUTE = re.compile(rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_characters(*values: str | None) -> None:
    if found := _NOT_XML.search("".join(filter(None, values))):
        raise NotStorableError(f"XML cannot hold the character U+{ord(found[0]):04X}")


def text_in_xml(text: str) -> str:
    """A character that XML cannot hold becomes a space."""
    return escape(_NOT_XML.sub(" ", text), {"\r": "&#13;"})


def empty_element(tag: str, attributes: Mapping[str, str | None]) -> str:
    given = (f' {name}="{_value(value)}"' for name, value in attributes.items() if value is not None)
    return f"<{tag}{''.join(given)}/>"


def _value(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), _ENTITIES)


class XmlSplices:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._replacements = tree, list[tuple[int, int, bytes]]()

    def result(self) -> bytes:
        return spliced(self._tree.data, self._replacements)

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._tree.encoding, "xmlcharrefreplace")

    def _start_tag(self, element: Element) -> re.Match[bytes]:
        found = _START_TAG.match(self._tree.data, self._tree.places[element].start)
        assert found is not None
        return found

    def _end(self, element: Element) -> int:
        tag = self._start_tag(element)
        is_empty = tag[0].endswith(b"/>")
        return tag.end() if is_empty else self._tree.data.index(b">", self._tree.places[element].closing) + 1

    def space_before(self, element: Element) -> str:
        """The line break and the indentation."""
        data, end = self._tree.data, self._tree.places[element].start
        start = end
        while start and data[start - 1] in b" \t":
            start -= 1
        start -= 2 if data.endswith(b"\r\n", 0, start) else data.endswith((b"\n", b"\r"), 0, start)
        return data[start:end].decode()

    def remove(self, element: Element) -> None:
        start = self._tree.places[element].start - len(self.space_before(element))
        self._replacements.append((start, self._end(element), b""))

    def add_after(self, element: Element, text: str) -> None:
        """NEW_LINE in the text starts a line at the element's indentation."""
        end, space = self._end(element), self.space_before(element)
        self._replacements.append((end, end, self._encoded(space + text.replace(NEW_LINE, space))))

    def add_before(self, element: Element, text: str) -> None:
        start, space = self._tree.places[element].start, self.space_before(element)
        self._replacements.append((start, start, self._encoded(text.replace(NEW_LINE, space) + space)))

    def remove_text(self, text: str) -> None:
        """With the white space before it."""
        if (start := self._tree.data.find(written := self._encoded(text))) >= 0:
            self._replacements.append((len(self._tree.data[:start].rstrip()), start + len(written), b""))

    def set_text(self, element: Element, text: str) -> None:
        if (tag := self._start_tag(element))[0].endswith(b"/>"):
            closed = f">{text_in_xml(text)}</{element.tag}>"
            self._replacements.append((tag.end() - 2, tag.end(), self._encoded(closed)))
        elif text != (element.text or ""):
            self._replacements.append((tag.end(), self._tree.places[element].closing, self._encoded(text_in_xml(text))))

    def set_attributes(self, element: Element, values: Mapping[str, str | None]) -> None:
        """None removes one."""
        if not (changed := {name: value for name, value in values.items() if element.get(name) != value}):
            return
        tag = self._start_tag(element)
        written = {each[1]: each for each in _ATTRIBUTE.finditer(self._tree.data, *tag.span(1))}
        for name, value in changed.items():
            if (old := written.get(self._encoded(name))) is None:
                self._replacements.append((tag.end(1), tag.end(1), self._encoded(f' {name}="{_value(str(value))}"')))
            elif value is None:
                self._replacements.append((*old.span(), b""))
            else:
                quoted = _value(value).replace("'", "&apos;") if old[2].startswith(b"'") else _value(value)
                self._replacements.append((old.start(2) + 1, old.end(2) - 1, self._encoded(quoted)))
