from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from ...model import InputError, Mention, Problem
from ...model.corpus import LAYER
from ...text.wording import plural
from ..base import ReadOptions, unread
from ..parts.line_files import Parsed, read_document
from ..parts.token_rows import DOCSTART, TokenText
from .layers import Choice, Layers
from .options import COLUMN, SCHEME, SYSTEM_COLUMN
from .table import Grid, Table
from .tags import decode, tagging_of, well_formed


class Habits(Struct, frozen=True):
    """How the file's column of tags is read and written."""

    grid: Grid
    choice: Choice
    tagging: str
    is_strict: bool
    is_typed: bool
    joint: str
    """Between a tag's prefix and its type."""


class Rows(Struct, frozen=True):
    habits: Habits
    sentences: list[list[int]]
    """The place of each token among the document's lines."""
    tags: list[list[str]]


def parse(lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
    table = Table(lines, path)
    if not table.rows:
        raise InputError("empty-file", "the file holds no tokens", path, 1)
    layers = Layers(table)
    choice = _choice(layers, path, reading)
    column, token_column, layout = choice.column, table.grid.token, list(_documents(lines, table))
    table.check_tags(column)
    tags = [table.tags_in(column, sentences) for sentences in layout]
    flat = [sentence for document in tags for sentence in document]
    tagging = tagging_of(flat, reading.gold.tagging if reading.gold else "")
    joints = {tag[1:2] for tag in set().union(*flat) - {"O"}}
    habits = Habits(
        table.grid,
        choice,
        tagging,
        reading.options[SCHEME] == "strict",
        "" not in joints,
        "_" if joints == {"_"} else "-",
    )
    bounds = [0, *(sentences[0][0] for sentences in layout[1:]), len(lines)]
    parsed = Parsed([], tagging=tagging)
    parsed.problems += (Problem("odd-line", what, path, number + 1) for number, what in sorted(table.odd.items()))
    ill_formed: list[int] = []
    for sentences, document_tags, (first_line, past_line) in zip(layout, tags, pairwise(bounds), strict=True):
        reading.progress(len(parsed.documents), len(layout))
        text = TokenText([table.column_of(sentence, token_column) for sentence in sentences])
        mentions: list[Mention] = []
        before = 0
        for sentence, sentence_tags in zip(sentences, document_tags, strict=True):
            lenient = decode(sentence_tags)
            strict = lenient and well_formed(lenient, sentence_tags, tagging)
            ill_formed += [sentence[chunk[0]] for chunk in lenient if lenient != strict and chunk not in strict]
            for first, past, kind in strict if habits.is_strict else lenient:
                start, end = text.fragment(before + first, before + past)
                mentions.append(Mention(len(mentions), ((start, end),), kind, text=text.text[start:end]))
            before += len(sentence)
        number = str(len(parsed.documents) + 1)
        if reading.as_system:
            document = read_document(number, text.text, mentions, (), None)
        else:
            rows = Rows(habits, [[line - first_line for line in sentence] for sentence in sentences], document_tags)
            document = read_document(
                number, text.text, mentions, lines[first_line:past_line], rows, tokens=text.table()
            )
        parsed.documents.append(document)
    if ill_formed:
        fate = "strict decoding leaves them out" if habits.is_strict else "they count, by conlleval's rules"
        message = f"column {column + 1} has {plural(len(ill_formed), 'chunk')} not well-formed in {tagging}, first here"
        parsed.problems.append(Problem("ill-formed-tags", f"{message}; {fate}", path, ill_formed[0] + 1))
    if len(table.tag_columns) + len(table.sparse_columns) > 1:
        parsed.about = {LAYER: str(column + 1)}
    flag = "--system-column" if reading.as_system else "--column"
    if table.width > 2:
        parsed.problems += unread(
            path, layers.left_out(column), f"{table.title(column)} is read ({flag} names another)"
        )
    if not reading.as_system and reading.options[COLUMN] is None and layers.has_prediction:
        message = (
            f"column {column + 1} is read as the gold and column {table.tag_columns[-1] + 1} as a prediction; "
            "to choose, name the gold's column (--column)"
        )
        parsed.problems.append(Problem("two-tag-columns", message, path))
    return parsed


def _choice(layers: Layers, path: Path, reading: ReadOptions) -> Choice:
    if not reading.as_system:
        return layers.of_gold(reading.options[COLUMN])
    gold = reading.gold
    rows = getattr(gold.documents[0].source, "details", None) if gold and gold.documents else None
    is_own = gold and gold.is_own_system and gold.path == path
    golds = rows.habits.choice if isinstance(rows, Rows) and not is_own else None
    return Choice(layers.of_system(reading.options[SYSTEM_COLUMN], reading.options[COLUMN], golds))


def _documents(lines: list[str], table: Table) -> Iterator[list[list[int]]]:
    """The line numbers of each document's sentences. Without -DOCSTART-, each sentence is a document."""
    has_marks = any(line.startswith(DOCSTART) for line in lines)
    sentences: list[list[int]] = []
    is_open = False
    for number, line in enumerate(lines):
        if number in table.rows:
            if not is_open:
                sentences.append([])
            sentences[-1].append(number)
            is_open = True
        elif line[0] != "#":
            is_open = False
            if sentences and (line.startswith(DOCSTART) or not has_marks):
                yield sentences
                sentences = []
    if sentences:
        yield sentences
