"""Writing columns. Only the cells that must change do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from ...io.text_files import ending
from ...model import Corpus, Document, Mention
from ...model.layers import by_layer
from ...model.tokens import WORD
from ...text.sentences import sentences_of
from ..parts.line_files import is_blank_at_end
from ..parts.token_rows import DOCSTART, gaps_of, token_range, written_rows
from .columns import Column, Habits, entities_in, link_cell, linked
from .tags import BARE, OUTSIDE, Chunk, as_tag, decode, encode, parts, retagged, with_prefix


def changed_lines(document: Document, habits: Habits, tagging: str | None = None) -> list[str]:
    """With a tagging, every tag is written anew in it."""
    lines, places = written_rows(document, lambda neighbour: new_row(habits, neighbour), follows_text=True)
    ends = [number for number, gap in enumerate(gaps_of(document), 1) if "\n" in gap]
    sentences = [range(first, past) for first, past in pairwise((0, *ends, len(places)))]
    for sentence in sentences if habits.numbers else ():
        column, first = habits.numbers or (0, 0)
        for number, token in enumerate(sentence, first):
            lines[places[token]] = habits.grid.with_cell(lines[places[token]], column, str(number))
    write_layers(document, habits, lines, places, sentences, as_tag, tagging)
    return lines


def write_layers(
    document: Document,
    habits: Habits,
    lines: list[str],
    places: Sequence[int],
    sentences: Sequence[range],
    read_tag: Callable[[str], str],
    tagging: str | None = None,
) -> None:
    """Changes the lines until their cells give the document's mentions."""
    rows, held = [habits.grid.row(lines[place]) for place in places], by_layer(document.mentions)
    chunks = {each.index: _chunks(document, held.get(each.layer, ()), each) for each in habits.columns}
    for column in habits.columns:
        cells = [row[column.index].strip() for row in rows]
        if column.links_of is None:
            starting = {chunk[0]: chunk for chunk in chunks[column.index]}
            old, new = list(map(with_prefix if column.tagging == BARE else read_tag, cells)), list[str]()
            for sentence in sentences:
                own = (starting[n] for n in sentence if n in starting)
                wanted = {(first - sentence.start, past - sentence.start, kind) for first, past, kind in own}
                new += _tags(
                    old[sentence.start : sentence.stop],
                    wanted,
                    column,
                    habits.is_strict,
                    tagging if column.layer in ("", *document.shown) else None,
                )
            # An odd cell that is read as O stays as it is.
            if column.tagging == BARE and tagging and column.layer in ("", *document.shown):
                old, column = cells, replace(column, tagging=tagging)
            changed = {n: _tag_cell(tag, column) for n, tag in enumerate(new) if tag != old[n]}
        else:
            changed = _link_cells(cells, chunks[column.links_of], chunks[column.index], column)
        for token, cell in changed.items():
            lines[places[token]] = habits.grid.with_cell(lines[places[token]], column.index, cell)


def _chunks(document: Document, mentions: Iterable[Mention], column: Column) -> list[Chunk]:
    labelled = ((token_range(document, m), m.type if column.links_of is None else link_cell(m)) for m in mentions)
    return sorted((tokens.start, tokens.stop, label) for tokens, label in labelled if tokens)


def _tags(tags: list[str], wanted: set[Chunk], column: Column, is_strict: bool, tagging: str | None) -> list[str]:
    if tagging:
        return encode(wanted, len(tags), tagging, column.is_typed)
    if wanted == set(decode(tags, column.tagging if is_strict else None)):
        return tags
    return retagged(tags, wanted, column.tagging, is_strict, column.is_typed)


def _tag_cell(tag: str, column: Column) -> str:
    if column.tagging == BARE and tag != OUTSIDE:
        return tag[2:]
    return column.outside if tag == OUTSIDE else tag[0] + column.joint + tag[2:] if tag[1:] else tag


def _link_cells(cells: list[str], base: list[Chunk], wanted: list[Chunk], column: Column) -> dict[int, str]:
    """Every token of a mention has its link."""
    cells = [cell * (cell != OUTSIDE) for cell in cells]
    read, said = ({(a, b, entities_in(cell)) for a, b, cell in each} for each in (linked(base, cells, False), wanted))
    changed = {n: column.outside for first, past, _ in read - said for n in range(first, past) if cells[n]}
    for first, past, cell in wanted:
        if (first, past, entities_in(cell)) not in read or not all(cells[n].strip("_-") for n in range(first, past)):
            changed |= dict.fromkeys(range(first, past), cell)
    return changed


def new_row(habits: Habits, neighbour: str) -> str:
    """For a new token: in no mention, with “_” in the other columns."""
    grid = habits.grid
    like, cells = grid.row(neighbour) if neighbour else ("_",) * grid.width, ["_"] * grid.width
    for column in habits.copied:
        cells[column] = like[column]
    for column in habits.tag_columns:
        cells[column] = OUTSIDE
    for each in habits.columns:
        cells[each.index] = each.outside
    cells[grid.token] = WORD
    return (" " if neighbour and not grid.has_tabs and "\t" not in neighbour else "\t").join(cells) + ending(neighbour)


def rows_for(habits: Habits, row: str, count: int) -> list[str]:
    """The parts of a split token keep its cells, and its chunks run on through them."""
    rows, cells = [row] * count, habits.grid.row(row) if row and count > 1 else ()
    for column in habits.tag_columns if cells else ():
        is_bare = any(each.index == column and each.tagging == BARE for each in habits.columns)
        if not is_bare and (tag := as_tag(cells[column])) != OUTSIDE:
            prefix, tagging = parts(tag)[0], next((e.tagging for e in habits.columns if e.index == column), "IOB2")
            tagging = (
                {"S": "BIOES", "E": "BIOES", "U": "BILOU", "L": "BILOU"}.get(tag[0], tagging)
                if tagging != "BMES"
                else tagging
            )
            before, after = prefix in "IE", prefix in "BI"
            run = encode([(0, count + before + after, "")], count + before + after, tagging.replace("IOB1", "IOB2"))
            rows = [
                habits.grid.with_cell(each, column, new[0] + tag[1:])
                for each, new in zip(rows, run[before:], strict=False)
            ]
    return rows


def joined(documents: list[Sequence[str]], mark: str) -> Iterator[str]:
    """With the blank line or the mark that must stand between two documents which were no neighbours in the file."""

    def has_mark(lines: Iterable[str]) -> bool:
        return any(line.startswith(DOCSTART) for line in lines)

    def before_tokens(lines: Iterable[str]) -> Iterator[str]:
        return takewhile(lambda line: not line.strip() or line.startswith(("#", DOCSTART)), lines)

    if mark and len(documents) == 1 and not has_mark(documents[0]):
        yield from (mark, "")
    for before, lines in zip([None, *documents], documents, strict=False):
        if before and not (mark and has_mark(before_tokens(lines))):
            yield from [""] * (not is_blank_at_end(before))
            yield from (mark, "") if mark and not has_mark(before_tokens(reversed(before))) else ()
        yield from lines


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
