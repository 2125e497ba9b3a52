"""HIPE TSV: named columns of tags and links, documents with ids, and the tokens' own spacing."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import content, ending
from ...model import Corpus, Document, Item, Mention
from ...options import Options
from ..base import NotStorableError, ReadOptions, reading_for
from ..conll import FORMAT as CONLL
from ..conll import Conll, habits_of
from ..conll.options import COLUMN, SYSTEM_COLUMN
from ..conll.writing import new_row
from ..parts.line_files import LineFormat, LineSource, Parsed
from ..parts.token_rows import gaps_of, rows_of
from ..text_editing import Record
from . import answers, gold, writing
from .table import DOCUMENT_ID, HipeTable


class Hipe(Conll):
    name = "hipe"
    title = "HIPE TSV"
    suffix = ".tsv"
    other_suffixes = ()
    declared_options = (COLUMN, SYSTEM_COLUMN)
    taggings = ()
    capabilities = replace(
        Conll.capabilities, entities=True, entity_names=False, own_spacing=True, sentence_bound=False
    )

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        if reading.like:
            return gold.parse_record(lines, path, reading.like)
        table = HipeTable(lines, path)
        return answers.parse(table, reading) if reading.as_system else gold.parse(table, reading)

    def retabbed(self, line: str) -> str:
        return line if "\t" in line or line.startswith("# ") else "\t".join(line.split()) + ending(line)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return writing.changed_lines(document, source.details)

    def new_lines(self, corpus: Corpus) -> Iterable[str]:
        return writing.new_lines(corpus)

    def joined(self, documents: list[Sequence[str]], corpus: Corpus) -> Iterable[str]:
        return LineFormat.joined(self, documents, corpus)

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        spellings = document.source.details.spellings if document.source else {}
        found = (each for each in super().normalize_items(document, items) if isinstance(each, Mention))
        return [replace(m, type=spellings.get((m.layer, m.type.casefold()), m.type), part_ids=()) for m in found]

    def check_text(self, old: Document, new: Document) -> None:
        super().check_text(old, new)
        if old.source.details.flags is None and set(gaps_of(new)) - {" "}:
            raise NotStorableError("this file has no column MISC, which says where spaces and sentences are")

    def token_rows_for(self, document: Document, rows: Sequence[str], count: int) -> list[str]:
        return writing.with_line_end(document.source.details, super().token_rows_for(document, rows, count), rows)

    def sentences_are_documents(self, corpus: Corpus) -> bool:
        return False

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        first = rows_of(corpus.documents[0])[0]
        row, key = content(new_row(habits_of(corpus), first.row)), re.search(r"#\s*(\S*document_id)", first.lead)
        lines = writing.document_lines(Document(name, text), row, habits_of(corpus), key[1] if key else "")
        return ("".join(line + corpus.source.newline for line in lines),)

    def renamed_lines(self, lines: Sequence[str], old: str, new: str) -> Iterator[str]:
        for line in lines:
            found = DOCUMENT_ID.match(line)
            yield line[: found.start(1)] + new + line[found.end(1) :] if found and found[1] else line

    def first_reading(self, corpus: Corpus, options: Options) -> tuple[Corpus, str] | None:
        earlier = CONLL.read(corpus.path, reading_for(Options(column=options[COLUMN], **_of_reading(options))))
        _, layer = CONLL.first_reading(earlier, options) or (earlier, earlier.layers[0].name)
        return earlier, layer

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        entities = (m.entity or "" for document in corpus.documents for m in document.mentions)
        return Counter("ids of entities that are read back otherwise" for each in entities if "|" in each)

    def describe(self, corpus: Corpus) -> str:
        return f"{self.title}, {' and '.join(each.name for each in corpus.shown)}"

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        return False


def _of_reading(options: Options) -> dict[str, object]:
    return {name: options.given.get(name) for name in ("encoding", "file_encodings", "scheme")}


FORMAT = Hipe()
