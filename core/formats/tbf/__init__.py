"""The TAC KBP event nugget format, in character mode."""

from collections.abc import Iterable
from pathlib import Path

from ...model import Corpus, Document, Item
from ..base import Abilities, Format, Reading
from . import reading as reader
from . import writing as writer
from .projection import REALIS


class Tbf(Format):
    name = "tbf"
    title = "TBF"
    suffix = ".tbf"
    abilities = Abilities(
        fragments=True, events=True, attributes={REALIS: ("Actual", "Generic", "Other")}, relations=True, clusters=True
    )

    def read(self, path: Path, reading: Reading) -> Corpus:
        return reader.read(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: writer.write(corpus)}

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return writer.complete(document, items)


FORMAT = Tbf()
