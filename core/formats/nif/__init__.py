"""NIF, the RDF format of OKE and GERBIL: in Turtle, N-Triples, RDF/XML or JSON-LD.

A mention keeps its statements in `Mention.node`, and all other statements but the texts are `Corpus.facts`.
A mention's type, entity, name and meaning follow from those two.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from ...model import FACTS, Corpus, Document, Item, Mention, Statement
from ..base import Abilities, Format, Reading
from . import nodes
from .reading import described, read_nif
from .writing import SYNTAXES, write_nif


class Nif(Format):
    name = "nif"
    title = "NIF"
    suffix = ".ttl"
    other_suffixes = (*SYNTAXES, ".nif")
    abilities = Abilities(text=True, plain_mentions=True, entities=True, attributes={}, facts=True)

    def read(self, path: Path, reading: Reading) -> Corpus:
        return read_nif(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: write_nif(corpus, target)}

    def complete(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        return list(nodes.placed(document, mentions) if document.source else mentions)

    def complete_statement(self, statement: Statement) -> Statement:
        return statement

    def derived(self, corpus: Corpus, edited: Collection[int]) -> dict[int, Document]:
        knowledge, revised = corpus.source.knowledge(corpus.facts.statements), {}
        for index in range(len(corpus.documents)) if FACTS in edited else edited:
            document = corpus.documents[index]
            mentions = tuple(described(m, m.node, knowledge) if m.node else m for m in document.mentions)
            if mentions != document.mentions:
                revised[index] = replace(document, mentions=mentions)
        return revised

    def line_of(self, corpus: Corpus, document: Document, mention: Mention | None) -> int | None:
        if document.source is None:
            return None
        read = document.source.mentions.get(mention.key) if mention else None
        return document.source.file.line_of(read.node.iri if read else document.id)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return Counter()


FORMAT = Nif()
