"""The TAC KBP event nugget format."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ...model import Corpus, Document, Item, Mention, Statement
from ..base import Abilities, Format, Reading
from . import reading as reader
from . import writing as writer
from .projection import REALIS_VALUES


class Tbf(Format):
    name = "tbf"
    title = "TBF"
    suffix = ".tbf"
    usual_task = "events"
    abilities = Abilities(
        fragments=True, events=True, attributes=REALIS_VALUES, relations=True, clusters=True, token_mode=True
    )

    def read(self, path: Path, reading: Reading) -> Corpus:
        return reader.read(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: writer.write(corpus)}

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return writer.complete(document, items)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lines = [line for document in corpus.documents if document.source for line in document.source.lines]
        lines += corpus.source.preamble if corpus.source else []
        comments = (line for line in map(str.strip, lines) if line.startswith("#"))
        return Counter("comments" for line in comments if not line.startswith((reader.BEGIN, reader.END)))

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        source: reader.BlockSource | None = document.source
        return source and source.first_line + (item.key if item and item.key in source.items else 0)


FORMAT = Tbf()
