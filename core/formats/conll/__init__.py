"""CoNLL columns: a token on each line with its tags, and a blank line after each sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...io.text_files import read_lines
from ...model import Corpus, Document, Item, Mention
from ...model.tokens import WORD
from ...options import Option, Options
from ...text.sentences import sentences_of
from ...text.wording import quote
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from ..parts.layers import in_layers
from ..parts.line_files import LineFormat, LineSource, Parsed, with_mentions
from ..parts.token_rows import check_storable, check_tokens, lines_in, rows_of
from ..text_editing import Record
from . import links
from . import reading as reader
from . import writing as writer
from .columns import Column, Habits, entities_in, link_cell
from .layers import Layers
from .options import COLUMN, LAST_COLUMN, SCHEME, SYSTEM_COLUMN
from .table import Table
from .tags import BARE, NOT_GIVEN, TAGGINGS, UNTYPED, is_tag


def habits_of(corpus: Corpus) -> Habits:
    return corpus.documents[0].source.details


class Conll(LineFormat):
    name = "conll"
    title = "CoNLL"
    suffix = ".conll"
    other_suffixes: tuple[str, ...] = (".iob", ".iob2", ".bio", ".tsv")
    usual_task = "spans"
    declared_options: tuple[Option[Any], ...] = (COLUMN, SYSTEM_COLUMN, LAST_COLUMN, SCHEME)
    taggings: tuple[str, ...] = TAGGINGS
    capabilities = Capabilities(
        text=True, plain_mentions=True, attributes={}, single_words=True, token_rows=True, sentence_bound=True
    )

    def capabilities_in(self, gold: Corpus) -> Capabilities:
        holds_links = gold.shown[0].holds_links
        return replace(self.capabilities, types=not holds_links, entities=holds_links, entity_names=False)

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        return reader.parse(lines, path, reading)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        return writer.changed_lines(document, source.details)

    def new_lines(self, corpus: Corpus) -> Iterable[str]:
        return writer.new_lines(corpus, corpus.tagging or TAGGINGS[0])

    def joined(self, documents: list[Sequence[str]], corpus: Corpus) -> Iterable[str]:
        return writer.joined(documents, habits_of(corpus).mark)

    def lines_of(self, corpus: Corpus, document: Document) -> Sequence[str]:
        habits: Habits = document.source.details
        if corpus.tagging in ("", habits.tagging):
            return super().lines_of(corpus, document)
        return writer.changed_lines(document.flattened(), habits, corpus.tagging)

    def before_edit(self, corpus: Corpus, revised: Mapping[int, Document]) -> Mapping[int, Document]:
        for layer in (each for each in corpus.layers if each.holds_links):
            revised = {index: links.settled(corpus.documents[index], each, layer) for index, each in revised.items()}
        return revised

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = in_layers(document, self.plain_mentions(items), may_overlap=False)
        check_storable(document, mentions, self.title, self.capabilities.sentence_bound)
        columns = document.source.details.columns if document.source else ()
        _check_bare(document, with_mentions(document, mentions), columns)
        of_links = [each.layer for each in columns if each.links_of is not None]
        return [self._link(m) if m.layer in of_links else self._typed(m, of_links, bool(columns)) for m in mentions]

    def _typed(self, mention: Mention, of_links: Sequence[str], is_in_file: bool) -> Mention:
        if len(mention.type.split()) > 1:
            raise NotStorableError(f"in {self.title}, a type is one word")
        if is_in_file and mention.entity is not None:
            raise NotStorableError(
                f"links are in the layer {of_links[0]}" if of_links else "this file has no column of links"
            )
        return replace(mention, type=mention.type.strip() or UNTYPED, id="")

    def _link(self, mention: Mention) -> Mention:
        ranked = mention.candidates if mention.candidates[:1] == (mention.entity,) else ()
        cell = link_cell(replace(mention, candidates=ranked))
        if cell.split() != [cell] or not cell.strip("_-O"):
            raise NotStorableError(f"in {self.title}, a link is one word, such as Q90 or NIL")
        best, *others = found = entities_in(cell)
        return replace(mention, type="", entity=best, candidates=found if others else (), name="", id="")

    def for_conversion(self, corpus: Corpus, target: Format) -> Corpus:
        for layer in (each for each in corpus.layers if each.holds_links and target.capabilities.entities):
            corpus = replace(corpus, documents=tuple(links.on_their_mentions(each, layer) for each in corpus.documents))
        return corpus

    def check_text(self, old: Document, new: Document) -> None:
        check_tokens(new, self.title)
        _check_bare(new, new.flattened().mentions, old.source.details.columns)

    def token_rows_for(self, document: Document, rows: Sequence[str], count: int) -> list[str]:
        return writer.rows_for(document.source.details, rows[0], count)

    def sentences_are_documents(self, corpus: Corpus) -> bool:
        return not (corpus.has_ids or habits_of(corpus).mark)

    def new_record(self, corpus: Corpus, name: str, text: str) -> Record:
        habits, newline = habits_of(corpus), corpus.source.newline
        row = writer.new_row(habits, next(iter(rows_of(corpus.documents[0]))).row).rstrip("\r\n") + newline
        (sentences,) = sentences_of(replace(corpus, documents=(Document(name, text),)))
        words = [each for each, _ in sentences] if habits.mark else [[word for each, _ in sentences for word in each]]
        lines = "".join("".join(row.replace(WORD, word) for word in each) + newline for each in words)
        document = self.from_record(corpus, name, (lines,))
        return ("".join(writer.changed_lines(document.flattened(), habits)),)

    def first_reading(self, corpus: Corpus, options: Options) -> tuple[Corpus, str] | None:
        if len(corpus.layers) == 1:
            return None
        layers = Layers(Table(read_lines(corpus.path, options.encodings), corpus.path))
        column = layers.number_of(options[COLUMN], "--column")
        number = str((layers.first_read if column is None else column) + 1)
        return corpus, next((each.name for each in corpus.layers if number in each.aliases), "")

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        rows = (row for document in corpus.documents for row in rows_of(document))
        between = "".join(row.lead + row.trail for row in rows) + (corpus.source.head if corpus.source else "")
        habits = habits_of(corpus) if corpus.source else None
        columns = habits.grid.width - 1 - len(habits.columns) if habits else 0
        return Counter({"other columns": columns, "comments": sum(line[0] == "#" for line in lines_in(between))})

    def describe(self, corpus: Corpus) -> str:
        shown = {each.name for each in corpus.shown}
        columns = [each for each in habits_of(corpus).columns if not each.layer or each.layer in shown]
        return f"{self.title}, {columns[0].tagging} in column {' and '.join(str(each.index + 1) for each in columns)}"

    def holds_answers_too(self, path: Path, reading: ReadOptions) -> bool:
        options = reading.options
        layers = Layers(Table(read_lines(path, reading.encodings), path), options[LAST_COLUMN])
        column, chosen = layers.number_of(options[COLUMN], "--column"), options[SYSTEM_COLUMN]
        answers = layers.of_system(layers.number_of(chosen, "--system-column"), column, None)
        return not (layers.is_ambiguous and not chosen and column is None) and layers.of_gold(column).column != answers


def _check_bare(document: Document, mentions: Sequence[Mention], columns: Iterable[Column]) -> None:
    for layer in (each.layer for each in columns if each.tagging == BARE):
        own = sorted((each for each in mentions if each.layer == layer), key=lambda each: each.span)
        if any(
            a.type == b.type and (document.text or "")[a.span[0][1] : b.span[0][0]] == " " for a, b in pairwise(own)
        ):
            raise NotStorableError("this file's tags have no B-, so two mentions of one type cannot follow each other")
        if odd := next((each.type for each in own if is_tag(each.type) or each.type in NOT_GIVEN), None):
            raise NotStorableError(f"this file's tags have no B-, so {quote(odd)} cannot be a type")


FORMAT = Conll()
