"""A base for formats that only say how one document is read and written."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import content
from ...model import Corpus, Document, InputError, Item, Mention
from ..base import Capabilities, NotStorableError, ReadOptions
from .json_lines import check_spans
from .line_files import LineFormat, LineSource, Parsed, read_document, with_mentions


class RecordFormat(LineFormat):
    """Each line is a document, or with `in_blocks` each run of lines up to a blank one.

    A save writes only the edited documents anew. An edit that would not be read back as it is made is refused.
    """

    capabilities = Capabilities(text=True, plain_mentions=True, attributes={})
    in_blocks = False

    @abstractmethod
    def read_record(self, record: str) -> Document:
        """A ValueError is reported with the file and the line."""

    @abstractmethod
    def write_record(self, document: Document) -> str: ...

    def parse(self, lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
        parsed = Parsed([], has_ids=True)
        filled = [n for n, line in enumerate(lines) if line.strip()]
        starts = [n for n in filled if not (self.in_blocks and n and lines[n - 1].strip())]
        for start, (first, past) in zip(starts, pairwise([0, *starts[1:], len(lines)]), strict=False):
            try:
                found = self.read_record("\n".join(content(line) for line in lines[start:past] if line.strip()))
            except (ValueError, LookupError) as error:
                raise InputError("bad-line", f"not {self.title}: {error}", path, start + 1) from None
            parsed.has_ids &= bool(found.id)
            mentions = (replace(m, key=key, text=found.text_of(m)) for key, m in enumerate(found.mentions))
            name, kept = found.id or str(len(parsed.documents) + 1), () if reading.as_system else lines[first:past]
            parsed.documents.append(document := read_document(name, found.text, mentions, kept, found.id))
            parsed.problems += check_spans(document, path, start + 1)
        return parsed

    def changed_lines(self, document: Document, source: LineSource) -> Iterator[str]:
        filled = [n for n, line in enumerate(source.lines) if line.strip()]
        yield from source.lines[: filled[0]]
        yield from self.write_record(replace(document, id=source.details)).split("\n")
        yield from source.lines[filled[-1] + 1 :]

    def new_lines(self, corpus: Corpus) -> Iterator[str]:
        for document in corpus.documents:
            yield from (*self.write_record(document).split("\n"), *[""] * self.in_blocks)

    def __init__(self) -> None:
        self.ends_in_blank_line = self.in_blocks

    def check_text(self, old: Document, new: Document) -> None:
        super().check_text(old, new)
        self.normalize_items(new, ())

    def renamed_lines(self, lines: Sequence[str], old: str, new: str) -> Iterable[str]:
        document = self.read_record("\n".join(content(line) for line in lines if line.strip()))
        return *self.write_record(replace(document, id=new)).split("\n"), *[""] * self.in_blocks

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        mentions = [replace(each, id="") for each in self.plain_mentions(items)]
        wanted = replace(document, mentions=tuple(with_mentions(document, mentions)))
        try:
            record = self.write_record(wanted)
            is_one = all(map(str.strip, record.split("\n"))) if self.in_blocks else "\n" not in record
            again = self.read_record(record) if is_one else None
            if not again or again.text != wanted.text or _labels(again.mentions) != _labels(wanted.mentions):
                raise ValueError("it would be read back as something else")
        except (ValueError, LookupError) as error:
            raise NotStorableError(f"in {self.title}, {error}") from None
        return list(mentions)

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        return Counter()


def _labels(mentions: Iterable[Mention]) -> Counter[object]:
    return Counter((each.span, each.type, each.entity, each.attributes) for each in mentions)
