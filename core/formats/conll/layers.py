"""Which of several columns of tags is read: they may be layers of one gold, or a gold and a prediction."""

import re
from bisect import bisect_left
from collections.abc import Collection
from functools import cached_property

from ...model import InputError
from .columns import Choice
from .options import PREDICTION
from .table import Table, tags_in
from .tags import NOT_GIVEN, OUTSIDE, Chunk, decode, is_tag

_PREDICTION_NAME = re.compile(r"pred|guess|hyp|\bsys|output", re.IGNORECASE)
_LINK = re.compile(r"(Q[0-9]+|NIL)($|\|)|https?://")
_LEAST_RIGHT, _LEAST_KNOWN, _LEAST_NESTED = 0.1, 0.6, 0.9
"""Shares of a column's chunks: a prediction's that are right or have the gold's types, and an inner layer's."""
_TELLING_CHUNKS = 5


class Layers:
    def __init__(self, table: Table, last_column: str | None = None) -> None:
        """`last_column` is what the user has said that it is."""
        self._table, self._columns, self._said = table, table.tag_columns, last_column
        self._chunks: dict[int, list[Chunk]] = {}

    def chunks(self, column: int) -> list[Chunk]:
        """By line number."""
        if column not in self._chunks:
            table = self._table
            tags = dict(zip(table.rows, next(tags_in(table.rows, column, [list(table.rows)])), strict=True))
            self._chunks[column] = decode([tags.get(line, "O") for line in range(max(tags, default=-1) + 1)])
        return self._chunks[column]

    def _types(self, column: int) -> set[str]:
        return {kind for _, _, kind in self.chunks(column)}

    def _are_alike(self, first: int, second: int) -> bool:
        """Whether two columns tag the same kind of thing, unlike CoNLL-2003's chunks and names."""
        ours, theirs = self._types(first), self._types(second)
        return bool(ours & theirs) or "NP" not in ours | theirs

    @cached_property
    def _alike(self) -> list[int]:
        """The last column of tags, and those of its kind before it."""
        if self._said == PREDICTION:
            return self._columns[-2:]
        found = self._columns[-1:]
        for column in reversed(self._columns[:-1]):
            if not self.chunks(column) and any(map(self.chunks, found)):
                break
            if not all(self._are_alike(column, other) for other in found if self.chunks(other) or not found[1:]):
                break
            found.insert(0, column)
        return found

    @cached_property
    def has_prediction(self) -> bool:
        """Whether the last column clearly answers the one before it."""
        if len(self._alike) < 2 or self._said:
            return self._said == PREDICTION and len(self._columns) > 1
        gold, last = self._alike[-2:]
        if _PREDICTION_NAME.search(self._table.name(last)):
            return True
        answers, types = self.chunks(last), self._types(gold)
        right, known = len(set(answers) & set(self.chunks(gold))), sum(kind in types for _, _, kind in answers)
        if (self._table.names and self._alike[2:]) or right <= _LEAST_RIGHT * len(answers):
            return False
        return known >= _LEAST_KNOWN * len(answers) or len(answers) < _TELLING_CHUNKS

    @cached_property
    def _nested(self) -> int:
        """The number of the last column's chunks, if nearly all of them nest with those of the one before."""
        outer, inner = map(self.chunks, self._alike[-2:])
        starts = [first for first, _, _ in outer]
        before = ((outer[place - 1], first) for first, past, _ in inner if (place := bisect_left(starts, past)))
        return len(inner) * (sum(chunk[1] > first for chunk, first in before) >= _LEAST_NESTED * len(inner))

    @property
    def _are_layers(self) -> bool:
        """Whether the last columns are clearly layers of one annotation."""
        if len(self._alike) < 2 or self.has_prediction:
            return False
        return bool(self._said) or len(self._alike) > 2 or self._nested >= _TELLING_CHUNKS

    @property
    def may_hold_prediction(self) -> bool:
        return len(self._alike) > 1 and not self._are_layers

    @property
    def is_ambiguous(self) -> bool:
        """Whether “gold and prediction” and “two layers” both fit the last two columns."""
        if self._said or len(self._alike) != 2 or self._table.names or not self.chunks(self._alike[1]):
            return False
        return self.may_hold_prediction and not self.has_prediction

    @property
    def first_read(self) -> int:
        """The column that the first release took for the gold."""
        *others, last = self._columns
        return others[-1] if others and self._are_alike(others[-1], last) else last

    @cached_property
    def link_columns(self) -> list[int]:
        table, found = self._table, list[int]()
        free = set(range(table.width)) - {*self._columns, *table.sparse_columns, table.grid.token}
        for column in sorted(free):
            cells = {cell: n for cell, n in table.values(column).items() if cell not in (*NOT_GIVEN, OUTSIDE)}
            links = sum(n for cell, n in cells.items() if _LINK.match(cell))
            found += [column] * (links > _LEAST_NESTED * sum(cells.values()) and 2 * links < len(table.rows))
        return found

    def base_of(self, column: int, main: int) -> int | None:
        """The main column, if this one marks the same mentions again."""
        if column in self.link_columns:
            return main
        own, others = ({chunk[:2] for chunk in self.chunks(each)} for each in (column, main))
        is_again = column != main and len(own & others) >= max(_TELLING_CHUNKS, _LEAST_NESTED * len(own | others))
        return main if is_again else None

    def number_of(self, chosen: str | None, flag: str) -> int | None:
        """A column by its number from 1 or by its heading."""
        if chosen is None:
            return None
        table, names = self._table, [name.strip().casefold() for name in self._table.names]
        if chosen.casefold() in names:
            column = names.index(chosen.casefold())
        else:
            column = int(digits) - 1 if re.fullmatch("[0-9]{1,9}", digits := chosen.removeprefix("column ")) else -1
        if column not in (columns := sorted((*self._columns, *table.sparse_columns, *self.link_columns))):
            there = " and ".join(table.title(column).removeprefix("column ") for column in columns) or "none"
            message = f"column {chosen} ({flag}) holds no tags; of its {table.width} columns, those with tags: {there}"
            raise InputError("bad-column", message, table.path, next(iter(table.rows), 0) + 1)
        return column

    def of_gold(self, chosen: int | None) -> Choice:
        """By default the outer layer of the last kind, or the column that a prediction answers."""
        table = self._table
        if chosen is not None:
            column = chosen
        elif self._columns:
            column = self._alike[-2 if self.has_prediction else 0]
        else:
            table.check_tags(table.width - 1)
            raise InputError("bad-line", "a line needs a token and a tag such as B-PER or O", table.path, 1)
        layers = self._columns[:-1] if self.has_prediction and column != self._columns[-1] else self._columns
        return Choice(column, table.name(column), tuple(layers), table.width)

    def of_system(self, chosen: int | None, golds: int | None, gold: Choice | None) -> int:
        """`golds` is the column that the user named for the gold. Without `gold`, the gold is in another format."""
        if chosen is not None:
            return chosen
        table, columns = self._table, self._columns
        last = columns[-1] if columns else self.of_gold(None).column
        if gold and gold.name and not self.has_prediction and gold.layers[1:] and gold.name in table.names:
            return table.names.index(gold.name)
        if gold and gold.layers[1:] and len(columns) == 2 * len(gold.layers) and gold.column in gold.layers:
            return columns[len(gold.layers) + gold.layers.index(gold.column)]  # The gold's, and then the answers.
        if self.has_prediction:
            return golds if golds in columns and golds not in self._alike else last
        if not (gold and gold.layers[1:] and columns[1:]):
            is_layer = golds in columns and (self._are_layers or golds not in self._alike)
            return golds if golds is not None and is_layer else self._alike[0] if self._are_layers else last
        if table.width == gold.width and gold.column in columns:
            if self.may_hold_prediction and not (golds is not None or self._nested or table.names):
                message = (
                    f"{table.title(last)} may be a prediction, or another layer beside {table.title(gold.column)}; "
                    "name the system's column (--system-column)"
                )
                raise InputError("ambiguous-columns", message, table.path)
            return gold.column
        # As in conlleval's input, the answers come last, in the order of the gold's layers.
        rank = gold.layers.index(gold.column) - len(gold.layers) if gold.column in gold.layers else -1
        return columns[rank] if len(columns) >= len(gold.layers) else self._alike[0] if self._are_layers else last

    def nested_answers(self) -> list[int]:
        """The columns of a system that is scored for all layers together, if it has several."""
        return self._alike if self._are_layers else []

    def left_out(self, read: Collection[int]) -> dict[str, int]:
        """What the other columns hold: mentions, and the values of those that a header names."""
        table, skipped = self._table, {*read, self._table.grid.token}
        if self.has_prediction and not skipped.isdisjoint(self._alike[-2:]):
            skipped.update(self._alike[-2:])
        found: dict[str, int] = {}
        for other in (other for other in range(table.width) if other not in skipped):
            if other in (*self._columns, *table.sparse_columns):
                found[f"mentions in {table.title(other)}"] = len(self.chunks(other))
            elif table.name(other):
                given = (n for cell, n in table.values(other).items() if cell not in NOT_GIVEN and not is_tag(cell))
                found[f"values in {table.title(other)}"] = sum(given)
        return found
