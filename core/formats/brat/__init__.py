"""brat standoff: a folder of .txt and .ann files, or one such pair."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...model import Corpus, Document, Item, Mention, Statement
from ..base import Capabilities, Format, ReadOptions
from ..text_editing import NotStorableError, Record
from . import folder, naming
from . import writing as writer
from .documents import from_record, place_for, record_of, renamed
from .reading import TRIGGER


class Brat(Format):
    name = "brat"
    title = "brat"
    suffix = ""
    drops_misfits = edits_texts = edits_documents = True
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

    def check_text(self, old: Document, new: Document) -> None:
        if old.tokens:
            raise NotStorableError("the text has a token table, which would no longer fit it")
        if any(
            line.startswith("T") and not parsed
            for line, parsed in zip(old.source.lines, old.source.parsed, strict=True)
        ):
            raise NotStorableError(
                "the .ann file has spans that could not be used and cannot follow the text; mend them first"
            )

    def write_texts(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return writer.write_texts(corpus, target)

    def owns_text(self, target: Path, text_file: Path) -> bool:
        return text_file.is_relative_to(target)

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        return record_of(corpus, document)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        return from_record(corpus, name, record)

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        if "/" in name:
            raise NotStorableError("a document's name cannot hold “/”")
        return f"{name}.ann", text, ""

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        return renamed(corpus, document, name)

    def place_for(self, documents: Sequence[Document], document: Document, wanted: int) -> int:
        return place_for(documents, document)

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
