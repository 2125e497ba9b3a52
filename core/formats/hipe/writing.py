"""Writing HIPE TSV. The flags for spaces and sentence ends follow the text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...model import Corpus, Document
from ...model.tokens import WORD
from ...text.sentences import sentences_of
from ..conll.columns import Column, Habits, link_cell
from ..conll.table import Grid
from ..conll.tags import OUTSIDE, encode
from ..conll.writing import new_row, write_layers
from ..parts.token_rows import gaps_of, written_rows
from .table import COARSE, HEADER, LINE_END, LINKS, NO_SPACE, SENTENCE_END, as_tag, gap_after

_GRID = Grid(True, len(HEADER), 0, 1)
_NEW_FILE = Habits(_GRID, (Column(HEADER.index(COARSE)),), flags=len(HEADER) - 1)


def changed_lines(document: Document, habits: Habits) -> list[str]:
    lines, places = written_rows(document, lambda neighbour: new_row(habits, neighbour), follows_text=False)
    for place, gap in zip(places, gaps_of(document), strict=False):
        lines[place] = _with_gap(lines[place], gap, habits)
    spelt = {kind: written for (_, kind), written in habits.spellings.items()}
    spelt |= {each.type.casefold(): each.type for each in document.mentions}

    def read_tag(cell: str) -> str:
        return (tag := as_tag(cell))[:2] + spelt.get(tag[2:].casefold(), tag[2:])

    write_layers(document, habits, lines, places, [range(len(places))], read_tag)
    return lines


def _with_gap(line: str, gap: str, habits: Habits) -> str:
    if habits.flags is None or gap_after(habits.grid.row(line), habits.flags) == gap:
        return line
    return _flagged(line, habits, {SENTENCE_END: gap == "\n"} | ({} if gap == "\n" else {NO_SPACE: not gap}))


def _flagged(line: str, habits: Habits, wanted: dict[str, bool]) -> str:
    if habits.flags is None or not line:
        return line
    held = [each for each in habits.grid.row(line)[habits.flags].strip().split("|") if each not in ("", "_")]
    flags = [each for each in held if wanted.get(each, True)]
    for flag in (each for each, is_set in wanted.items() if is_set and each not in flags):
        flags.insert(sum(each < flag for each in flags), flag)  # The corpora list them in this order.
    return line if flags == held else habits.grid.with_cell(line, habits.flags, "|".join(flags) or "_")


def with_line_end(habits: Habits, rows: list[str], old: Sequence[str]) -> list[str]:
    """The end of a printed line, and of the document's last sentence, go to the last of the new tokens."""
    if len(rows) == len(old) == 1:
        return rows
    ends = {flag: flag in old[-1].partition("\t")[2] for flag in (LINE_END, SENTENCE_END, NO_SPACE)}
    return [*(_flagged(row, habits, dict.fromkeys(ends, False)) for row in rows[:-1]), _flagged(rows[-1], habits, ends)]


def document_lines(document: Document, row: str, habits: Habits, key: str = "") -> Iterator[str]:
    """`row` is that of a token in no mention."""
    yield f"# {key or 'hipe2022:document_id'} = {' '.join(document.id.split())}"
    text, at = document.text or "", 0
    for words, chunks in sentences_of(Corpus(Path(), "", "", (document,)))[0]:
        tags = encode(((first, past, mention.type) for first, past, mention in chunks), len(words), "IOB2")
        links = {n: link_cell(mention) for first, past, mention in chunks if mention.entity for n in range(first, past)}
        for number, (word, tag) in enumerate(zip(words, tags, strict=True)):
            at = text.index(word, at) + len(word)
            line = row if tag == OUTSIDE else habits.grid.with_cell(row, habits.columns[0].index, tag)
            line = habits.grid.with_cell(line, HEADER.index(LINKS), links[number]) if number in links else line
            gap = "\n" if number + 1 == len(words) else " " * text[at : at + 1].isspace()
            yield _with_gap(line, gap, habits).replace(WORD, word, 1)
    yield ""


def new_lines(corpus: Corpus) -> Iterator[str]:
    yield "\t".join(HEADER)
    for document in corpus.documents:
        yield from document_lines(document, new_row(_NEW_FILE, ""), _NEW_FILE)
