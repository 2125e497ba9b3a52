"""The TAC KBP event nugget format."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...io.text_files import ending
from ...model import Corpus, Document, InputError, Item, Mention, Problem, Statement
from ...model.nuggets import REALIS_VALUES
from ...options import Options
from ..base import Capabilities, Format, NotStorableError, ReadOptions
from ..parts.token_rows import lines_in
from ..text_editing import Record
from . import reading as reader
from . import writing as writer
from .modes import in_mode
from .validation import Requirements, validate

VALIDATOR_RULES = frozenset({"shared-member", "cycle", "unknown-relation", "span-outside-text", "empty-span"})
"""Those of the TAC validator that reading does not check."""
_OF_OFFSETS = frozenset({"span-outside-text", "empty-span"})


class Tbf(Format):
    name = "tbf"
    title = "TBF"
    suffix = ".tbf"
    usual_task = "events"
    edits_documents = True
    capabilities = Capabilities(
        fragments=True, events=True, attributes=REALIS_VALUES, relations=True, clusters=True, token_mode=True
    )

    def read(self, path: Path, reading: ReadOptions) -> Corpus:
        return reader.read(path, reading)

    def write(self, corpus: Corpus, target: Path) -> dict[Path, bytes]:
        return {target: writer.write(corpus)}

    def normalize_items(self, document: Document, items: Iterable[Item]) -> list[Item]:
        return writer.normalize_items(document, items)

    def record_of(self, corpus: Corpus, document: Document) -> Record:
        lines = writer.block(document, corpus.name)
        return ("".join(line if ending(line) else line + corpus.source.layout.newline for line in lines),)

    def from_record(self, corpus: Corpus, name: str, record: Record) -> Document:
        try:
            return reader.read_block(lines_in("".join(record)), corpus)
        except InputError as error:
            raise NotStorableError(error.problem.message) from None

    def renamed(self, corpus: Corpus, document: Document, name: str) -> Document:
        if document.text is not None or document.tokens:
            raise NotStorableError("its text and tokens are found by its name, and are no part of the TBF file")
        lines = lines_in(self.record_of(corpus, document)[0])
        named = (
            line.replace(f"\t{document.id}\t", f"\t{name}\t", 1) if line[0] not in "#@" else line for line in lines[1:]
        )
        return self.from_record(corpus, name, (f"{reader.BEGIN} {name}{ending(lines[0])}", *named))

    def in_mode(self, corpus: Corpus, in_tokens: bool) -> tuple[Corpus, list[str]]:
        moved = [in_mode(document, in_tokens, corpus.path) for document in corpus.documents]
        skipped = [f"{mention_id} in {document.id}" for document, ids in moved for mention_id in ids]
        what = "that cover no token" if in_tokens else "with ids that the token table lacks"
        loss = f"mentions {what}, with their links: {len(skipped):,} ({', '.join(skipped[:5])})"
        return replace(corpus, documents=tuple(document for document, _ in moved)), [loss] if skipped else []

    def validated(self, path: Path, in_tokens: bool, known: Sequence[Problem], options: Options) -> list[Problem]:
        wanted = VALIDATOR_RULES - {problem.code for problem in known}
        wanted -= _OF_OFFSETS if in_tokens or any(problem.repair for problem in known) else set()
        return [problem for problem in validate(path, Requirements(), options.encodings) if problem.code in wanted]

    def unmodelled(self, corpus: Corpus) -> Counter[str]:
        lines = [line for document in corpus.documents if document.source for line in document.source.lines]
        lines += corpus.source.preamble if corpus.source else []
        comments = (line for line in map(str.strip, lines) if line.startswith("#"))
        return Counter("comments" for line in comments if not line.startswith((reader.BEGIN, reader.END)))

    def line_of(self, corpus: Corpus, document: Document, item: Mention | Statement | None) -> int | None:
        source: reader.BlockSource | None = document.source
        return source and source.first_line + (item.key if item and item.key in source.items else 0)


FORMAT = Tbf()
