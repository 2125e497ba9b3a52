"""Splicing changed cells into the file's own bytes."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from ...model import Document, Statement
from ..mappings.base import Parsed, new_after
from . import cells
from .reading import Details

Splice = tuple[int, int, bytes]
_RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
_HEAD = f"""<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
  {_RDF}>
<Alignment>
<xml>yes</xml>
<level>0</level>
<type>??</type>
"""


def new_file(statements: Sequence[Statement]) -> bytes:
    maps = (cells.changed(cells.new_cell(), None, statement) + "\n" for statement in statements)
    return "".join((_HEAD, *maps, "</Alignment>\n</rdf:RDF>\n")).encode()


def changed_file(document: Document, source: Parsed) -> bytes:
    details: Details = source.details
    pieces, done = [], 0
    for start, end, text in sorted(_Splicer(details).splices(document, source), key=lambda splice: splice[:2]):
        pieces += details.data[done:start], text
        done = end
    return b"".join((*pieces, details.data[done:]))


class _Splicer:
    def __init__(self, details: Details) -> None:
        self._details, self._data = details, details.data
        self._model = next((each for each in reversed(details.cells) if each.has_own_wrapper and each.is_plain), None)
        self._newline = "\r\n" if b"\r\n" in self._data else "\n"
        self._numbers = count(1 + max(map(int, re.findall(rb"""\bcid=["']([0-9]{1,18})""", self._data)), default=0))

    def splices(self, document: Document, source: Parsed) -> Iterator[Splice]:
        places, now = self._details.cells, {statement.key: statement for statement in document.statements}
        for old, place in zip(source.statements, places, strict=True):
            if (new := now.get(old.key)) is None:
                start, end = place.wrapper if place.has_own_wrapper else place.cell
                yield self._before_space(start), end, b""
            elif new != old:
                yield *place.cell, self._encoded(cells.changed(self._text(*place.cell), old, new))
        for key, statements in new_after(document).items():
            text = self._encoded("".join(map(self._new_block, statements)))
            if key is not None:
                at = places[key].wrapper[1]
            else:
                at = self._before_space(places[0].wrapper[0] if places else self._details.end)
            if not places and not self._data.startswith(b"</", self._details.end):  # <Alignment/>
                yield self._details.end - 2, self._details.end, b">" + text + self._closing_tag()
            else:
                yield at, at, text

    def _closing_tag(self) -> bytes:
        return self._encoded(f"</{self._details.prefix}Alignment>")

    def _new_block(self, statement: Statement) -> str:
        """A mapping that was deleted before the file was read brings its own cell along."""
        if model := self._model:
            before = self._text(self._before_space(model.wrapper[0]), model.cell[0])
            cell, after = self._text(*model.cell), self._text(model.cell[1], model.wrapper[1])
        else:
            block = ("\n" + cells.new_cell(self._details.prefix)).replace("\n", self._newline)
            block = block if self._details.declares_rdf else block.replace("map>", f"map {_RDF}>", 1)
            start, end = block.index(f"<{self._details.prefix}Cell"), block.rindex("Cell>") + len("Cell>")
            before, cell, after = block[:start], block[start:end], block[end:]
        cell = statement.extras[0] if statement.extras else cells.as_new(cell, next(self._numbers))
        return before + cells.changed(cell, None, statement) + after

    def _before_space(self, position: int) -> int:
        while self._data[position - 1 : position].isspace():
            position -= 1
        return position

    def _text(self, start: int, end: int) -> str:
        return self._data[start:end].decode(self._details.encoding)

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._details.encoding, "xmlcharrefreplace")
