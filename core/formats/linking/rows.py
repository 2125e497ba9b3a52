"""What AIDA-CoNLL and TSV share: a token on each line, with B or I and a reference if it is in a mention."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from ...io.text_files import content, ending
from ...model import Corpus, Document, InputError, Item, Mention
from ...model.tokens import WORD
from ...text.sentences import sentences_of
from ..base import Capabilities, NotStorableError, ReadOptions
from ..parts.line_files import LineSource, Parsed, read_document
from ..parts.token_rows import TokenText, check_storable, check_tokens, token_range, written_rows
from .base import Linked, LinkedLines
from .references import written_reference

BEGIN, INSIDE, OUTSIDE = "B", "I", "O"


class Row(Struct, frozen=True):
    token: str
    tag: str = OUTSIDE
    written: str = ""
    type: str = ""


class Part(Struct):
    """A document's place in the file. Lines count from 0."""

    number: int
    first_line: int
    rows: list[int]
    title: str = ""


class LinkedRows(LinkedLines):
    suffix = ".tsv"
    capabilities = Capabilities(
        text=True, plain_mentions=True, types=False, entities=True, entity_names=False, attributes={}, token_rows=True
    )
    after_plain_token: str

    @abstractmethod
    def parts(self, lines: list[str], path: Path, reading: ReadOptions) -> list[Part]: ...

    @abstractmethod
    def row(self, line: str) -> Row:
        """Raises a ValueError that says what is wrong with the line."""

    @abstractmethod
    def linked_line(self, line: str, tag: str, mention: Mention, words: str, is_typed: bool) -> str:
        """The line, or a bare token, as part of the mention."""

    def plain_line(self, line: str, after_token: str) -> str:
        return line.partition("\t")[0] + after_token

    @abstractmethod
    def framed(self, document: Document, number: int, sentences: list[list[str]]) -> Iterable[str]:
        """A new document's lines."""

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        references = reading.like.references if reading.like else self.references(reading)
        parsed, parts = Parsed([]), self.parts(lines, path, ReadOptions() if reading.like else reading)
        rows = {number: self._checked(lines[number], path, number + 1) for part in parts for number in part.rows}
        references.has_own_types |= any(row.type for row in rows.values())
        plain = next((number for number, row in rows.items() if row.tag == OUTSIDE), None)
        after = self.after_plain_token if plain is None else content(lines[plain])[len(rows[plain].token) :]
        after = reading.like.rows if reading.like else after
        bounds = [0, *(part.first_line for part in parts[1:]), len(lines)]
        for part, (first_line, past_line) in zip(parts, pairwise(bounds), strict=False):
            reading.progress(len(parsed.documents), len(parts))
            own = [rows[number] for number in part.rows]
            text, mentions = TokenText([[row.token for row in own]]), []
            for key, (first, past) in enumerate(_chunks(own)):
                fragment, written, line = text.fragment(first, past), own[first].written, part.rows[first] + 1
                typed = {"type": own[first].type or "OTHER"} if references.has_own_types else {}
                mentions.append(references.mention(key, fragment, text.text, written, line, **typed))
            details, kept = Linked(references, after), () if reading.as_system else lines[first_line:past_line]
            tokens = text.table(kept, [number - first_line for number in part.rows]) if kept else None
            parsed.documents.append(
                read_document(str(part.number), text.text, mentions, kept, details, title=part.title, tokens=tokens)
            )
        parsed.problems += references.problems(path)
        return parsed

    def _checked(self, line: str, path: Path, number: int) -> Row:
        try:
            row = self.row(content(line))
        except ValueError as error:
            raise InputError("bad-line", str(error), path, number) from None
        if not row.token:
            raise InputError("bad-line", "the line starts with a tab, and so has no token", path, number)
        return row

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = self.plain_mentions(items)
        check_storable(document, mentions, self.title)
        is_typed = document.source and document.source.details.references.has_own_types
        if is_typed and any(mention.type != "".join(mention.type.split()) for mention in mentions):
            raise NotStorableError(f"in {self.title}, a type is one word")
        return super().normalize_items(document, mentions)

    def changed_lines(self, document: Document, source: LineSource) -> Iterable[str]:
        after_plain, is_typed = source.details.rows, source.details.references.has_own_types
        lines, places = written_rows(document, lambda _: WORD + after_plain, follows_text=False)
        old = [content(lines[place]) for place in places]
        read, new = [self.row(line) for line in old], dict[int, str]()
        said = {range(first, past): read[first] for first, past in _chunks(read)}
        wanted = {token_range(document, mention): mention for mention in document.mentions}
        ends, unchanged = (
            {tokens.stop for tokens in wanted},
            {(m.key, m.type, m.part_ids, m.text) for m in source.mentions},
        )
        for tokens in said.keys() - wanted.keys():
            new |= {n: self.plain_line(old[n], after_plain) for n in tokens}
        for tokens, mention in wanted.items():
            is_as_read = tokens in said and said[tokens].written == written_reference(mention)
            is_as_read &= (mention.key, mention.type, mention.part_ids, mention.text) in unchanged
            # One that starts with I would run on from a new neighbour.
            if not is_as_read or (tokens.start in ends and read[tokens.start].tag != BEGIN):
                for n in tokens:
                    tag = BEGIN if n == tokens.start else INSIDE
                    new[n] = self.linked_line(old[n], tag, mention, document.text_of(mention), is_typed)
        for n, line in new.items():
            lines[places[n]] = line + ending(lines[places[n]])
        return lines if places else source.lines

    def check_text(self, old: Document, new: Document) -> None:
        check_tokens(new, self.title)
        if "\n" in (new.text or ""):
            raise NotStorableError(f"in {self.title}, a document's text is one line")

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for number, (document, sentences) in enumerate(zip(corpus.documents, sentences_of(corpus), strict=True)):
            written = []
            for words, chunks in sentences:
                written.append([word + self.after_plain_token for word in words])
                for first, past, mention in chunks:
                    for n in range(first, past):
                        tag, whole = BEGIN if n == first else INSIDE, " ".join(words[first:past])
                        written[-1][n] = self.linked_line(words[n], tag, mention, whole, False)
            yield from self.framed(document, number, written)


def _chunks(rows: list[Row]) -> list[tuple[int, int]]:
    chunks: list[tuple[int, int]] = []
    for place, row in enumerate(rows):
        if row.tag == INSIDE and chunks and chunks[-1][1] == place:
            chunks[-1] = (chunks[-1][0], place + 1)
        elif row.tag != OUTSIDE:
            chunks.append((place, place + 1))
    return chunks
