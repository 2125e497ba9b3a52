"""A HIPE file as a system's answers. As in HIPE-scorer, its token rows answer the gold's by position."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...model import Corpus, Document, Mention, Problem
from ...model.corpus import COLUMNS_READ
from ...model.items import RUNS_ON
from ...model.layers import ALL_LAYERS
from ...model.tokens import Token
from ...options import LAYER
from ...text.carrying import regrouped
from ...text.wording import plural, quote
from ..base import ReadOptions
from ..conll.columns import Column, Habits, entities_in
from ..conll.options import COLUMN, SYSTEM_COLUMN
from ..conll.table import Grid, Row
from ..parts.line_files import Parsed
from .gold import chunks_in, documents_in
from .table import BASES, COARSE, FLAGS, LINKS, HipeTable, holds_links, opens_after_hash

_OUT_OF_STEP = 3
"""So many changed tokens in a row, each equal to a neighbour in the gold, show that rows were lost or added."""


def parse(table: HipeTable, reading: ReadOptions) -> Parsed:
    gold, names = reading.gold, _columns(table, reading)
    for name in names:
        table.check(name)
    bases = {name: table.column(BASES.get(name, COARSE)) for name in names if holds_links(name)}
    columns = tuple(Column(table.column(name), links_of=bases.get(name)) for name in names)
    types = (m.type for document in (gold.documents if gold else ()) for m in document.mentions)
    flags = table.names.index(FLAGS) if FLAGS in table.names else None
    spellings = {("", each.casefold()): each for each in types}
    habits = Habits(Grid(True, table.width, 0, 1), columns, flags=flags, spellings=spellings)
    parsed = Parsed([], table.problems, about={COLUMNS_READ: "+".join(names)})
    if gold is None or gold.format not in ("hipe", "conll"):
        parsed.documents, parsed.has_ids = documents_in(table.lines, table.rows, table.head, habits, reading)
        return _with_links(parsed, table, habits, reading)
    if problem := _first_parting(table, gold):
        parsed.problems.append(problem)
        own, _ = documents_in(table.lines, table.rows, table.head, habits, reading)
        parsed.documents = regrouped([_with_tokens_apart(each) for each in own], gold.documents)
    else:
        parsed.documents = list(_by_position(list(table.rows.values()), gold, habits))
    parsed.has_ids = gold.has_ids
    return parsed


def _with_links(parsed: Parsed, table: HipeTable, habits: Habits, reading: ReadOptions) -> Parsed:
    """A gold in another format has its links on its mentions, so the answers get theirs there too."""
    if LINKS in table.names and [each.index for each in habits.columns] == [table.column(COARSE)]:
        column = Column(table.column(LINKS), links_of=table.column(COARSE))
        found, _ = documents_in(table.lines, table.rows, table.head, replace(habits, columns=(column,)), reading)
        for index, linked in enumerate(found if len(found) == len(parsed.documents) else ()):
            links, own = {each.span: each for each in linked.mentions}, parsed.documents[index]
            held = (
                replace(m, entity=links[m.span].entity, candidates=links[m.span].candidates) if m.span in links else m
                for m in own.mentions
            )
            parsed.documents[index] = replace(own, mentions=tuple(held))
    return parsed


def _columns(table: HipeTable, reading: ReadOptions) -> list[str]:
    """Those named like the gold's layers in view. For a gold in another format, the coarse one unless told."""
    options, shown = reading.options, reading.gold.shown if reading.gold else ()
    if chosen := options[SYSTEM_COLUMN]:
        return [table.named(chosen, "--system-column")]
    if names := [each.name for each in shown if each.name.startswith("NE") and each.name == each.name.upper()]:
        return [name for name in names if name in table.names] or names
    wanted = options[LAYER] or options[COLUMN]
    if wanted and wanted != ALL_LAYERS and not reading.gold:
        return [table.named(wanted, "--layer")]
    return [LINKS if any(each.holds_links for each in shown) else COARSE]


def _with_tokens_apart(document: Document) -> Document:
    return replace(document, mentions=tuple(replace(m, text=m.text.replace("\n", " ")) for m in document.mentions))


def _first_parting(table: HipeTable, gold: Corpus) -> Problem | None:
    """None if the rows answer the gold's one by one. Tokens that start with “#” do not count."""
    ours = [t.text for document in gold.documents for t in _tokens(document) if t.text[:1] != "#"]
    numbers = [number for number, row in table.rows.items() if row[0][0] != "#"]
    theirs = [table.rows[number][0] for number in numbers]
    differing = [n for n, (own, other) in enumerate(zip(ours, theirs, strict=False)) if own != other]
    shifted = {n for n in differing if theirs[n] in (*ours[max(n - 3, 0) : n], *ours[n + 1 : n + 4])}
    first = next((n for n in differing if shifted.issuperset(range(n + 1, n + 1 + _OUT_OF_STEP))), None)
    if len(ours) == len(theirs) and first is None:
        return None
    if first is None:  # They part in the last few rows.
        shortest = min(len(ours), len(theirs))
        first = next((n for n in differing if n >= shortest - _OUT_OF_STEP - 1), shortest)
    own, other = (quote(each[first]) if first < len(each) else "nothing more" for each in (ours, theirs))
    message = (
        f"it has {plural(len(theirs), 'token')} and the gold {len(ours):,}, and they part here: it has {other} where "
        f"the gold has {own}. HIPE-scorer pairs rows by position; Goldsmith has paired them by their words"
    )
    return Problem("tokens-differ", message, table.path, numbers[min(first, len(numbers) - 1)] + 1 if numbers else None)


def _tokens(document: Document) -> Sequence[Token]:
    return document.tokens.tokens if document.tokens else ()


def _by_position(rows: list[Row], gold: Corpus, habits: Habits) -> Iterator[Document]:
    """In the gold's documents and texts. A mention keeps the system's own tokens as its text."""
    place = 0
    for document in gold.documents:
        pairs: list[tuple[Token, Row]] = []
        for token in _tokens(document):
            while token.text[:1] != "#" and rows[place][0][0] == "#":
                place += 1
            if token.text[:1] != "#" or (place < len(rows) and rows[place][0][0] == "#"):
                pairs.append((token, rows[place]))
                place += 1
        mentions: list[Mention] = []
        for column in habits.columns:
            kept = pairs if column.links_of is None else [each for each in pairs if each[1][0][0] != "#"]
            own = [row for _, row in kept]
            for first, past, label in chunks_in(own, column, habits.spellings, splits=True):
                span, words = (
                    ((kept[first][0].start, kept[past - 1][0].end),),
                    " ".join(row[0] for row in own[first:past]),
                )
                if column.links_of is None:
                    marks = RUNS_ON if opens_after_hash(own, column.index, first) else ()
                    mentions.append(Mention(len(mentions), span, label, text=words, part_ids=marks))
                else:
                    ranked = entities_in(label)
                    mentions.append(Mention(len(mentions), span, entity=ranked[0], candidates=ranked, text=words))
        yield Document(document.id, document.text, tuple(mentions))
