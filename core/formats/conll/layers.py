"""Which of several columns of tags is read: they may be layers of one gold, or a gold and a prediction."""

import re
from bisect import bisect_left
from functools import cached_property

from msgspec import Struct

from ...model import InputError
from .table import Table
from .tags import NOT_GIVEN, Chunk, decode, is_tag

_PREDICTION = re.compile(r"pred|guess|hyp|\bsys|output", re.IGNORECASE)
_LEAST_RIGHT, _LEAST_KNOWN, _LEAST_NESTED = 0.1, 0.6, 0.9
"""Shares of a column's chunks: a prediction's that are right or have the gold's types, and an inner layer's."""
_TELLING_CHUNKS = 5


class Choice(Struct, frozen=True):
    """What was decided for a gold, which holds for its systems."""

    column: int
    name: str = ""
    layers: tuple[int, ...] = ()
    """The file's columns of tags, without a prediction."""
    width: int = 0


class Layers:
    def __init__(self, table: Table) -> None:
        self._table, self._columns = table, table.tag_columns
        self._chunks: dict[int, list[Chunk]] = {}

    def chunks(self, column: int) -> list[Chunk]:
        """By line number."""
        if column not in self._chunks:
            table = self._table
            tags = dict(zip(table.rows, table.tags_in(column, [list(table.rows)])[0], strict=True))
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
        if len(self._alike) < 2:
            return False
        gold, last = self._alike[-2:]
        if _PREDICTION.search(self._table.name(last)):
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
        return len(self._alike) > 2 or self._nested >= _TELLING_CHUNKS

    @property
    def may_hold_prediction(self) -> bool:
        return len(self._alike) > 1 and not self._are_layers

    def of_gold(self, chosen: int | None) -> Choice:
        """By default the outer layer of the last kind, or the column that a prediction answers."""
        table = self._table
        if chosen is not None:
            column = self._checked(chosen, "--column")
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
            return self._checked(chosen, "--system-column")
        table, columns = self._table, self._columns
        last = columns[-1] if columns else self.of_gold(None).column
        if gold and gold.name and not self.has_prediction and gold.layers[1:] and gold.name in table.names:
            return table.names.index(gold.name)
        if gold and gold.layers[1:] and len(columns) == 2 * len(gold.layers) and gold.column in gold.layers:
            return columns[len(gold.layers) + gold.layers.index(gold.column)]  # The gold's, and then the answers.
        if self.has_prediction:
            return golds - 1 if golds and golds - 1 in columns and golds - 1 not in self._alike else last
        if not (gold and gold.layers[1:] and columns[1:]):
            is_layer = golds and golds - 1 in columns and (self._are_layers or golds - 1 not in self._alike)
            return golds - 1 if golds and is_layer else self._alike[0] if self._are_layers else last
        if table.width == gold.width and gold.column in columns:
            if self.may_hold_prediction and not (golds or self._nested or table.names):
                message = (
                    f"{table.title(last)} may be a prediction, or another layer beside {table.title(gold.column)}; "
                    "name the system's column (--system-column)"
                )
                raise InputError("ambiguous-columns", message, table.path)
            return gold.column
        # As in conlleval's input, the answers come last, in the order of the gold's layers.
        rank = gold.layers.index(gold.column) - len(gold.layers) if gold.column in gold.layers else -1
        return columns[rank] if len(columns) >= len(gold.layers) else self._alike[0] if self._are_layers else last

    def left_out(self, column: int) -> dict[str, int]:
        """What the other columns hold: mentions, and the values of those that a header names."""
        table, skipped = self._table, {column, self._table.grid.token}
        if self.has_prediction and column in self._alike[-2:]:
            skipped.update(self._alike[-2:])
        found: dict[str, int] = {}
        for other in (other for other in range(table.width) if other not in skipped):
            if other in (*self._columns, *table.sparse_columns):
                found[f"mentions in {table.title(other)}"] = len(self.chunks(other))
            elif table.name(other):
                given = (n for cell, n in table.values(other).items() if cell not in NOT_GIVEN and not is_tag(cell))
                found[f"values in {table.title(other)}"] = sum(given)
        return found

    def _checked(self, chosen: int, flag: str) -> int:
        table = self._table
        if chosen - 1 not in (columns := sorted((*self._columns, *table.sparse_columns))):
            there = " and ".join(str(column + 1) for column in columns) or "none"
            message = f"column {chosen} ({flag}) holds no tags; of its {table.width} columns, those with tags: {there}"
            raise InputError("bad-column", message, table.path, next(iter(table.rows), 0) + 1)
        return chosen - 1
