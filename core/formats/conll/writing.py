from collections.abc import Iterator

from ...model import Corpus, Document
from ...text.sentences import sentences_of
from ..parts.line_files import LineSource
from ..parts.token_rows import DOCSTART, token_range
from .reading import Rows
from .tags import decode, encode, retagged


def changed_lines(document: Document, source: LineSource, tagging: str | None = None) -> list[str]:
    """With a tagging, every tag is written anew in it."""
    rows: Rows = source.details
    habits, lines = rows.habits, list(source.lines)
    starting = {tokens.start: (len(tokens), m.type) for m in document.mentions if (tokens := token_range(document, m))}
    before = 0
    for sentence, tags in zip(rows.sentences, rows.tags, strict=True):
        here = ((place, starting.get(before + place)) for place in range(len(tags)))
        wanted = {(place, place + chunk[0], chunk[1]) for place, chunk in here if chunk}
        before += len(tags)
        if tagging:
            new_tags = encode(wanted, len(tags), tagging, habits.is_typed)
        elif wanted != set(decode(tags, habits.tagging if habits.is_strict else None)):
            new_tags = retagged(tags, wanted, habits.tagging, habits.is_strict, habits.is_typed)
        else:
            continue
        for number, old, tag in zip(sentence, tags, new_tags, strict=True):
            if tag != old:  # An odd cell that is read as O stays as it is.
                cell = tag[0] + habits.joint + tag[2:] if tag[1:] else tag
                lines[number] = habits.grid.with_cell(lines[number], habits.choice.column, cell)
    return lines


def new_lines(corpus: Corpus, tagging: str) -> Iterator[str]:
    documents = sentences_of(corpus)
    needs_marks = any(len(sentences) != 1 for sentences in documents)
    for sentences in documents:
        if needs_marks:
            yield from (f"{DOCSTART}\tO", "")
        for words, chunks in sentences:
            tags = encode(((first, past, mention.type) for first, past, mention in chunks), len(words), tagging)
            yield from map("\t".join, zip(words, tags, strict=True))
            yield ""
