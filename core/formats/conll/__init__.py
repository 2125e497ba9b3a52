"""CoNLL columns: a token on each line with its tags, and a blank line after each sentence."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import read_lines
from ...model import Corpus, Document, Item
from ..base import Capabilities, NotStorableError, ReadOptions
from ..parts.line_files import LineFormat, LineSource, Parsed
from ..parts.token_rows import check_storable
from . import reading as reader
from . import writing as writer
from .layers import Layers
from .options import COLUMN, SCHEME, SYSTEM_COLUMN
from .table import Table
from .tags import TAGGINGS, UNTYPED


class Conll(LineFormat):
    name = "conll"
    title = "CoNLL"
    suffix = ".conll"
    other_suffixes = (".iob", ".iob2", ".bio", ".tsv")
    usual_task = "spans"
    declared_options = (COLUMN, SYSTEM_COLUMN, SCHEME)
    taggings = TAGGINGS
    capabilities = Capabilities(text=True, plain_mentions=True, attributes={}, single_words=True, token_rows=True)

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        return reader.parse(lines, path, reading)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return writer.changed_lines(document, source)

    def new_lines(self, corpus: Corpus) -> Iterable[str]:
        return writer.new_lines(corpus, corpus.tagging or TAGGINGS[0])

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        source = corpus.documents[0].source if corpus.source else None
        if source is None or source.details.habits.tagging == corpus.tagging:
            return super().write(corpus, target)
        documents = (writer.changed_lines(document, document.source, corpus.tagging) for document in corpus.documents)
        return {target: corpus.source.join(line for lines in documents for line in lines)}

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        check_storable(document, mentions, self.title)
        if any(len(mention.type.split()) > 1 for mention in mentions):
            raise NotStorableError("in CoNLL, a type is one word")
        return [replace(mention, type=mention.type.strip() or UNTYPED, id="") for mention in mentions]

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        sources: list[LineSource] = [document.source for document in corpus.documents if document.source]
        marked = sum(line[0] == "#" for source in sources for line in source.lines)
        rows = (source.lines[n] for source in sources for sentence in source.details.sentences for n in sentence)
        columns = sources[0].details.habits.grid.width - 2 if sources else 0
        return Counter({"other columns": columns, "comments": marked - sum(row[0] == "#" for row in rows)})

    def describe(self, corpus: Corpus) -> str:
        return f"{self.title}, {corpus.tagging} in column {corpus.documents[0].source.details.habits.choice.column + 1}"

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        layers = Layers(Table(read_lines(path, reading.encodings), path))
        return layers.of_gold(reading.options[COLUMN]).column != layers.of_system(
            reading.options[SYSTEM_COLUMN], reading.options[COLUMN], None
        )


FORMAT = Conll()
