"""brat standoff: a folder of .txt and .ann files, or one such pair."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ...model import Corpus, Document, Item, Mention, Statement
from ..base import Capabilities, Format, ReadOptions
from . import folder, naming
from . import writing as writer
from .reading import TRIGGER


class Brat(Format):
    name = "brat"
    title = "brat"
    suffix = ""
    drops_misfits = True
    capabilities = Capabilities(
        text=True,
        fragments=True,
        entities=True,
        events=True,
        plain_mentions=True,
        notes=True,
        relations=True,
        arguments=True,
        clusters=True,
        chained_clusters=True,
        single_words=True,
    )

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        return folder.read(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return writer.write(corpus, target)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return naming.normalize_items(document, items)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        sources = [document.source for document in corpus.documents if document.source]
        lost = Counter(
            "comments at the ends of lines" for each in sources for line in each.parsed if line and line.comment
        )
        return lost + Counter({"lines that could not be used": sum(map(writer.count_unused_lines, sources))})

    def file_of(self, corpus: Corpus, document: Document) -> Path:
        return document.source.path

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        if not (document.source and isinstance(item, Mention)):
            return None
        own = dict(item.part_ids).get(TRIGGER, item.id)
        return next((number for number, line in enumerate(document.source.parsed, 1) if line and line.id == own), None)


FORMAT = Brat()
