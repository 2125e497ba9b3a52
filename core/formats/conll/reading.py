"""From the lines of a CoNLL file to its documents, with a layer for each column of tags or links."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, filterfalse, pairwise
from pathlib import Path

from msgspec.structs import replace

from ...model import Document, InputError, Layer, Mention, Problem
from ...model.corpus import COLUMNS_READ
from ...model.layers import ALL_LAYERS, ONLY_LAYER
from ...options import LAYER
from ...text.wording import plural
from ..base import ReadOptions, unread
from ..parts.line_files import Parsed, read_document
from ..parts.token_rows import DOCSTART, TokenText
from .columns import Choice, Column, Habits, linked, mentions_of
from .layers import Layers
from .options import COLUMN, LAST_COLUMN, SCHEME, SYSTEM_COLUMN
from .table import Row, Table, column_of, tags_in, with_prefixes
from .tags import BARE, NOT_GIVEN, OUTSIDE, Chunk, decode, is_tag, tagging_of_column, tags_among, well_formed

Sentences = list[list[int]]
"""The line number of each token."""

AMBIGUOUS = "ambiguous-last-column"


def parse(lines: list[str], path: Path, reading: ReadOptions) -> Parsed:
    if reading.like:
        return _parse_record(lines, reading.like)
    table = Table(lines, path)
    if not table.rows:
        raise InputError("empty-file", "the file holds no tokens", path, 1)
    is_gold_file = not reading.as_system or (reading.gold is not None and reading.gold.path == path)
    layers, layout = (
        Layers(table, reading.options[LAST_COLUMN] if is_gold_file else None),
        list(_documents(lines, table.rows)),
    )
    parsed, sentences = Parsed([]), list(chain.from_iterable(layout))
    if reading.as_system:
        choice, columns = None, _of_system(table, layers, reading)
    else:
        choice, columns = _of_gold(table, layers, reading, parsed)
    columns = [_described(column, table, sentences, reading) for column in columns]
    habits = _habits(lines, table, tuple(columns), choice, sentences, reading)
    parsed.tagging, parsed.head = habits.tagging, "".join(lines[: (head := _head(lines, table))])
    parsed.problems += (Problem("odd-line", what, path, number + 1) for number, what in sorted(table.odd.items()))
    starts = (_start(lines, before[-1][-1], after[0][0]) for before, after in pairwise(layout))
    ill_formed: dict[Column, list[int]] = {}
    for own, (first, past) in zip(layout, pairwise([head, *starts, len(lines)]), strict=True):
        reading.progress(len(parsed.documents), len(layout))
        kept = () if reading.as_system else lines[first:past]
        parsed.documents.append(
            _document(str(len(parsed.documents) + 1), table.rows, own, kept, first, habits, ill_formed)
        )
    for column, found in ill_formed.items():
        fate = "strict decoding leaves them out" if habits.is_strict else "they count, by conlleval's rules"
        what = f"{plural(len(found), 'chunk')} not well-formed in {column.tagging}, first here; {fate}"
        parsed.problems.append(Problem("ill-formed-tags", f"column {column.index + 1} has {what}", path, found[0] + 1))
    if reading.as_system and len(table.tag_columns) + len(table.sparse_columns) > 1:
        parsed.about = {COLUMNS_READ: "+".join(str(each.index + 1) for each in columns)}
    if table.width > 2:
        advice = f"{table.title(columns[0].index)} is read (--system-column names another)" * reading.as_system
        read = {index for each in columns for index in (each.index, each.links_of) if index is not None}
        parsed.problems += unread(path, layers.left_out(read), advice)
    return parsed


def _of_gold(table: Table, layers: Layers, reading: ReadOptions, parsed: Parsed) -> tuple[Choice, list[Column]]:
    """The main layer comes first."""
    named, wanted = layers.number_of(reading.options[COLUMN], "--column"), reading.options[LAYER]
    choice = layers.of_gold(None if named in layers.link_columns else named)
    main = layers.of_gold(None).column if table.tag_columns else choice.column
    indices = list(dict.fromkeys((main, choice.column, *choice.layers, *table.sparse_columns, *layers.link_columns)))
    names = {index: table.name(index) or f"column {index + 1}" for index in indices}
    names = names if len(set(names.values())) == len(names) else {index: f"column {index + 1}" for index in indices}
    bases = {index: layers.base_of(index, main) if indices[1:] else None for index in indices}
    parsed.layers = tuple(
        Layer(name, (str(n + 1), f"column {n + 1}"), "" if bases[n] is None else names[main], n in layers.link_columns)
        for n, name in names.items()
    )
    parsed.chosen = None if named is None else names[named]
    if not indices[1:] and table.tag_columns[1:]:
        parsed.about = {COLUMNS_READ: str(main + 1)}
    last = table.tag_columns[-1] + 1 if table.tag_columns else 0
    if named is None and layers.has_prediction and not reading.options[LAST_COLUMN]:
        message = f"column {main + 1} is read as the gold and column {last} as a prediction; "
        message += "if both are layers of the gold, say so (--last-column layer)"
        parsed.problems.append(Problem("two-tag-columns", message, table.path))
    elif named is None and wanted is None and layers.is_ambiguous:
        message = f"column {last} is read as another layer of the gold; "
        message += f"if it is a prediction for column {main + 1}, say so (--last-column prediction)"
        parsed.problems.append(Problem(AMBIGUOUS, message, table.path, choice_of=LAST_COLUMN.name))
    links = layers.link_columns
    return choice, [
        Column(n, name * bool(indices[1:]), links_of=main if n in links else None) for n, name in names.items()
    ]


def _of_system(table: Table, layers: Layers, reading: ReadOptions) -> list[Column]:
    """The columns that answer the gold's layers in view."""
    gold, options = reading.gold, reading.options
    chosen, wanted = layers.number_of(options[SYSTEM_COLUMN], "--system-column"), options[LAYER] or options[COLUMN]
    habits = (
        next((getattr(each.source, "details", None) for each in gold.documents if each.source), None) if gold else None
    )
    shown, choice = gold.shown if gold else (ONLY_LAYER,), habits.choice if isinstance(habits, Habits) else None
    if any(each.holds_links for each in shown):
        if not (found := [chosen] if chosen in layers.link_columns else layers.link_columns):
            raise InputError("bad-column", "the gold's layer holds links, and no column here does", table.path)
        return [Column(found[0], links_of=layers.of_system(None, None, choice))]
    if choice is None or gold is None or (gold.is_own_system and gold.path == table.path):
        golds = (
            int(shown[0].aliases[0]) - 1
            if choice and wanted
            else int(wanted) - 1
            if wanted and wanted.isdecimal()
            else None
        )
        found = [layers.of_system(chosen, golds, None)]
    else:
        indices = [int(each.aliases[0]) - 1 for each in shown]
        choices = (
            replace(choice, column=n, name=each.name * (each.name != f"column {n + 1}"))
            for n, each in zip(indices, shown, strict=True)
        )
        found = [layers.of_system(chosen, each.column if wanted else None, each) for each in choices]
    found += layers.nested_answers() if wanted == ALL_LAYERS and chosen is None else []
    return [Column(index) for index in dict.fromkeys(found)]


def _described(column: Column, table: Table, sentences: Sentences, reading: ReadOptions) -> Column:
    if column.links_of is not None:
        return replace(column, outside=max(("_", "-", OUTSIDE), key=table.values(column.index).__getitem__))
    table.check_tags(column.index)
    tags, cells = tags_in(table.rows, column.index, sentences), table.values(column.index)
    golds = reading.gold.tagging if reading.gold else ""
    joints = {tag[1:2] for tag in cells if is_tag(tag) and tag != OUTSIDE}
    return replace(
        column,
        tagging=BARE if column.index in table.bare_columns else tagging_of_column(cells, tags, golds * (golds != BARE)),
        is_typed="" not in joints,
        has_mentions=bool(joints),
        joint="_" if joints == {"_"} else "-",
        outside=max((OUTSIDE, "_", "-"), key=cells.__getitem__),
    )


def _habits(
    lines: list[str],
    table: Table,
    columns: tuple[Column, ...],
    choice: Choice | None,
    sentences: Sentences,
    reading: ReadOptions,
) -> Habits:
    chosen = next((each for each in columns if choice and each.index == choice.column), columns[0])
    habits = Habits(table.grid, columns, reading.options[SCHEME] == "strict", tagging=chosen.tagging)
    if reading.as_system:
        return habits
    tags = (*table.tag_columns, *table.sparse_columns)
    free = [n for n in range(table.width) if n not in (*tags, table.grid.token, *(each.index for each in columns))]
    counting = ((n, first) for n in free if (first := table.counts_from(n, sentences)) is not None)
    mark = next((line for line in lines if line.startswith(DOCSTART)), "")
    copied = tuple(filter(table.is_constant, free))
    return replace(habits, choice=choice, mark=mark, numbers=next(counting, None), copied=copied, tag_columns=tags)


def _head(lines: list[str], table: Table) -> int:
    """How many lines at the top belong to no document: a header, and comments that a blank line sets off."""
    top = lines[: next(iter(table.rows))]
    top = top[: next((n for n, line in enumerate(top) if line.startswith(DOCSTART)), None)]
    return max((n + 1 for n, line in enumerate(top) if line[0] != "#" or line.startswith("# global.")), default=0)


def _start(lines: list[str], last_token: int, first_token: int) -> int:
    """A document has the comments before it, and the blank lines after it."""
    return next((n for n in range(last_token + 1, first_token) if lines[n].strip()), first_token)


def _document(
    name: str,
    rows: dict[int, Row],
    sentences: Sentences,
    lines: Sequence[str],
    first_line: int,
    habits: Habits,
    ill_formed: dict[Column, list[int]],
) -> Document:
    text = TokenText([column_of(rows, sentence, habits.grid.token) for sentence in sentences])
    mentions: list[Mention] = []
    for column in habits.columns:
        if column.links_of is None:
            chunks = _chunks(rows, sentences, column, habits, ill_formed)
        else:
            base = next((each for each in habits.columns if each.index == column.links_of), Column(column.links_of))
            cells = [cell * (cell != OUTSIDE) for each in sentences for cell in column_of(rows, each, column.index)]
            chunks = linked(_chunks(rows, sentences, base, habits, {}), cells, splits=not lines)
        mentions += mentions_of(chunks, column, text, len(mentions))
    if not lines:
        return read_document(name, text.text, mentions, (), None)
    tokens = text.table(lines, [line - first_line for line in chain.from_iterable(sentences)], habits.start_in)
    return read_document(name, text.text, mentions, lines, habits, tokens=tokens)


def _chunks(
    rows: dict[int, Row], sentences: Sentences, column: Column, habits: Habits, ill_formed: dict[Column, list[int]]
) -> list[Chunk]:
    """Tokens are counted through the document."""
    found: list[Chunk] = []
    counted = accumulate(map(len, sentences), initial=0)
    for sentence, tags, before in zip(sentences, tags_in(rows, column.index, sentences), counted, strict=False):
        if lenient := decode(tags):
            if lenient != (strict := well_formed(lenient, tags, column.tagging)):
                ill_formed.setdefault(column, []).extend(sentence[chunk[0]] for chunk in lenient if chunk not in strict)
            found += (
                (before + first, before + past, kind) for first, past, kind in (strict if habits.is_strict else lenient)
            )
    return found


def _parse_record(lines: list[str], habits: Habits) -> Parsed:
    def is_token(line: str) -> bool:
        cells = [habits.grid.row(line)[each] for each in habits.tag_columns]
        return not line.startswith(DOCSTART) and (line[0] != "#" or (any(map(is_tag, cells)) and " = " not in line))

    def is_bare(column: Column) -> bool:
        """A file whose last mention is gone no longer shows that its tags are bare."""
        cells = {habits.grid.row(line)[column.index] for line in lines if line.strip() and is_token(line)}
        return (
            column.links_of is None
            and bool(given := cells - {OUTSIDE, *NOT_GIVEN})
            and not any(tags_among(given))
            and not column.has_mentions
        )

    habits = replace(habits, columns=tuple(replace(e, tagging=BARE) if is_bare(e) else e for e in habits.columns))
    bare = [each.index for each in habits.columns if each.tagging == BARE]
    rows = {
        number: with_prefixes(habits.grid.row(line), bare)
        for number, line in enumerate(lines)
        if line.strip() and is_token(line)
    }
    layout = (
        [[each for own in _documents(lines, rows) for each in own]] if habits.mark and rows else _documents(lines, rows)
    )
    return Parsed([_document("", rows, sentences, lines, 0, habits, {}) for sentences in layout])


def _documents(lines: list[str], rows: dict[int, Row]) -> Iterator[Sentences]:
    """Without -DOCSTART-, each sentence is a document."""
    others = list(filterfalse(rows.__contains__, range(len(lines))))
    has_marks = any(lines[number].startswith(DOCSTART) for number in others)
    sentences: Sentences = []
    is_open = False
    done = 0
    for number in (*others, len(lines)):
        if done < number:
            sentences += [] if is_open else [[]]
            sentences[-1] += range(done, number)
            is_open = True
        done = number + 1
        if number < len(lines) and lines[number][0] != "#":
            is_open = False
            if sentences and (not has_marks or lines[number].startswith(DOCSTART)):
                yield sentences
                sentences = []
    if sentences:
        yield sentences
