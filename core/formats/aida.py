"""AIDA-CoNLL: a token on each line and, in a mention, B or I, its words, the entity's name and its address."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..model import Corpus, Document, InputError, Mention
from ..options import Option
from ..text.wording import plural, quote
from .base import ReadOptions
from .linking.options import OPTIONS
from .linking.references import References, written_reference
from .linking.rows import BEGIN, INSIDE, OUTSIDE, LinkedRows, Part, Row
from .linking.titles import QID, split_address
from .parts.token_rows import DOCSTART
from .text_editing import NotStorableError, Record

SPLITS = {"train": range(946), "dev": range(946, 1162), "test": range(1162, 1393)}
_NIL, _CONTINUED = "--NME--", "null"
_WIKIDATA = "http://www.wikidata.org/entity/"
_ESCAPE = re.compile(r"\\u((?![dD][89a-fA-F])[0-9a-fA-F]{4})")
SPLIT = Option(
    "split",
    str,
    "Documents",
    "The part of the whole dataset to open; a save keeps the rest",
    choices={None: "All", "train": "Train", "dev": "Dev (testa)", "test": "Test (testb)"},
)


class _References(References):
    """What is written is the entity's name, its address and any columns after them."""

    def unwrapped(self, written: str) -> str:
        name, address = [*(cell.strip() for cell in written.split("\t")), ""][:2]
        if name in (_NIL, _CONTINUED):
            return ""
        if address == _WIKIDATA + name:
            return name
        return address or _ESCAPE.sub(lambda code: chr(int(code[1], 16)), name)

    def wrapped(self, reference: str) -> str:
        if reference == "NIL":
            return _NIL
        prefix, name = split_address(reference)
        if QID.fullmatch(reference):
            return f"{reference}\t{_WIKIDATA}{reference}"
        return f"{name.replace(' ', '_')}\t{reference}" if prefix else reference


class Aida(LinkedRows):
    name = "aida"
    title = "AIDA-CoNLL"
    declared_options = (*OPTIONS, SPLIT)
    capabilities = replace(LinkedRows.capabilities, titles=True)
    references = _References
    after_plain_token = ""

    def parts(self, lines: list[str], path: Path, reading: ReadOptions) -> list[Part]:
        parts: list[Part] = []
        for number, line in enumerate(lines):
            if line.startswith(DOCSTART):
                title = re.fullmatch(r"\s*\((.*)\)\s*", line[len(DOCSTART) :])
                parts.append(Part(len(parts), number, [], title[1] if title else ""))
            elif not line.isspace():
                parts = parts or [Part(0, number, [])]
                parts[-1].rows.append(number)
        if (split := reading.options[SPLIT]) and len(parts) == SPLITS["test"].stop:
            return [parts[number] for number in SPLITS[split]]
        if split and not reading.as_system:
            message = f"only all 1,393 documents of AIDA-CoNLL have splits (--split), and it has {len(parts):,}"
            raise InputError("bad-split", message, path)
        return parts

    def row(self, line: str) -> Row:
        cells = line.rstrip().split("\t", 3)
        if len(cells) == 1 or cells[1] == OUTSIDE:
            return Row(cells[0])
        if cells[1] not in (BEGIN, INSIDE):
            raise ValueError(f"{quote(cells[1])} in column 2 is no tag: one is B, I or O")
        if len(cells) < 4:
            there = plural(len(cells), "column")
            raise ValueError(f"a line needs a token, a tag, the mention and its entity; this has {there}")
        return Row(cells[0], INSIDE if cells[3].partition("\t")[0] == _CONTINUED else cells[1], cells[3])

    def linked_line(self, line: str, tag: str, mention: Mention, words: str, is_typed: bool) -> str:
        written = written_reference(mention)
        is_continued = written.partition("\t")[0] == _CONTINUED
        return "\t".join((self.row(line).token, tag, words, _NIL if is_continued else written))

    def framed(self, document: Document, number: int, sentences: list[list[str]]) -> Iterator[str]:
        yield f"{DOCSTART} ({' '.join(document.title.split()) or number + 1})"
        for sentence in sentences:
            yield from (*sentence, "")

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        self._refuse_in_a_split(corpus)
        return super().record_of(corpus, document)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        self._refuse_in_a_split(corpus)
        return super().from_record(corpus, name, record)

    def _refuse_in_a_split(self, corpus: Corpus) -> None:
        if corpus.reading.options[SPLIT]:
            raise NotStorableError("the splits of AIDA-CoNLL go by its 1,393 documents; open all to add or remove one")

    def joined(self, documents: list[Sequence[str]], corpus: Corpus) -> Iterator[str]:
        """A file's first document needs no mark, but may no longer be the first."""
        for number, lines in enumerate(documents):
            yield from [DOCSTART] * bool(number and not any(line.startswith(DOCSTART) for line in lines))
            yield from lines

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        mentions: Iterable[Mention] = (m for document in corpus.documents if document.source for m in document.mentions)
        return Counter("ids after the addresses" for m in mentions if written_reference(m).count("\t") > 1)


FORMAT = Aida()
