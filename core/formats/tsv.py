"""A token, a reference and a tag on each line, and a blank line after each document."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from ..model import Corpus, Document, Mention
from ..text.wording import plural, quote
from .base import ReadOptions
from .linking.references import written_reference
from .linking.rows import BEGIN, INSIDE, OUTSIDE, LinkedRows, Part, Row


class Tsv(LinkedRows):
    name = "tsv"
    title = "Linking TSV"
    ends_in_blank_line = True
    after_plain_token = "\t\tO"

    def parts(self, lines: list[str], path: Path, reading: ReadOptions) -> list[Part]:
        runs = groupby(range(len(lines)), lambda number: lines[number].isspace())
        filled = [list(numbers) for is_blank, numbers in runs if not is_blank]
        return [Part(place, numbers[0], numbers) for place, numbers in enumerate(filled)]

    def row(self, line: str) -> Row:
        cells = line.split("\t")
        if len(cells) < 3:
            raise ValueError(f"a line needs a token, a reference and a tag; this has {plural(len(cells), 'column')}")
        tag = cells[2].strip()
        if tag[:1] not in (BEGIN, INSIDE, OUTSIDE):
            raise ValueError(f"{quote(tag)} in column 3 is no tag: one starts with B, I or O")
        return Row(cells[0], tag[0], cells[1], tag[2:] if tag[1:2] == "-" else "")

    def linked_line(self, line: str, tag: str, mention: Mention, words: str, is_typed: bool) -> str:
        cells = line.split("\t")
        return "\t".join(
            (cells[0], written_reference(mention), f"{tag}-{mention.type}" if is_typed else tag, *cells[3:])
        )

    def plain_line(self, line: str, after_token: str) -> str:
        cells = line.split("\t")
        return "\t".join((cells[0], *after_token.split("\t")[1:3], *cells[3:]))

    def framed(self, document: Document, number: int, sentences: list[list[str]]) -> Iterable[str]:
        return [*(line for sentence in sentences for line in sentence), ""] if sentences else []

    def cannot_take(self, corpus: Corpus) -> Counter[str]:
        return Counter("line breaks in texts" for document in corpus.documents if "\n" in (document.text or ""))

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lines = (line for document in corpus.documents if document.source for line in document.source.lines)
        return Counter({"other columns": max([0, *(line.rstrip().count("\t") - 2 for line in lines)])})


FORMAT = Tsv()
