"""brat standoff: a folder of .txt and .ann files, or one such pair."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...io.encodings import Encodings
from ...io.text_files import suffix_of
from ...model import Corpus, Document, Item, Link, Mention, Statement
from ...model.labels import LabelSet
from ..base import Capabilities, Format, ReadOptions
from ..text_editing import NotStorableError, Record
from . import config, config_writing, folder, naming
from . import writing as writer
from .documents import from_record, place_for, record_of, renamed
from .reading import TRIGGER


class Brat(Format):
    name = "brat"
    title = "brat"
    suffix = ""
    drops_misfits = holds_label_set = holds_notes_on_links = edits_texts = edits_documents = True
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

    def with_schema_from(self, corpus: Corpus, target: Path, encodings: Encodings) -> Corpus:
        places = [path.parent for path, _ in writer.paths_of(corpus, target)]
        schema, files = config.load(_folder_of(target), places, encodings)
        return replace(corpus, schema=schema, source=files)

    def label_files(self, corpus: Corpus, target: Path, labels: LabelSet) -> dict[Path, bytes]:
        files = config_writing.changed_files(corpus, corpus.source or {}, labels)
        return {_folder_of(target) / place: data for place, data in files.items()}

    def note_on(self, link: Link) -> str:
        return naming.note_on(link)

    def with_note(self, document: Document, link: Link, note: str) -> Link:
        return naming.with_note(document, link, note)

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


def _folder_of(target: Path) -> Path:
    return target.parent if suffix_of(target) in (".ann", ".a1", ".a2") and not target.is_dir() else target


FORMAT = Brat()
