"""Why one run beats another, and what the best choice among the runs and their majority would score.

Counted from the table, a run's F1 is 2T / D: its credit T, and the number D of gold items and answers. Between two
runs, ΔF1 = (2 ΔT − mean F1 × ΔD) / mean D holds exactly, and ΔT and ΔD are sums over rows. So any split of the rows
splits the gap.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from itertools import product

from msgspec import Struct

from .table import CaseRow, Outcome

REST = "the scorer's other rules"
"""The part of a gap that counting cases does not explain, as where the figure is a mean or scores clusters."""
_SIZES = {True: (0, 2, 2, 2, 1, 1, 0), False: (0, 1, 1, 1, 1, 1, 0)}
"""By whether a row has a gold item, and then by outcome: how many gold items and answers count there."""
_ROWS_PER_STEP, _NOISE = 2000, 1e-9


def size_at(is_gold: bool, outcome: int) -> int:
    return _SIZES[is_gold][outcome]


class Gap(Struct, frozen=True):
    """Of a first run over a second. Each list of parts adds up to `whole`."""

    whole: float
    only_right: tuple[int, int]
    own_false_alarms: tuple[int, int]
    by_type: dict[str, float]
    by_error: dict[str, float]


def is_only_right(row: CaseRow, run: int, other: int) -> bool:
    return row.cells[run] == Outcome.RIGHT != row.cells[other]


def is_own_false_alarm(row: CaseRow, run: int, other: int) -> bool:
    return row.cells[run] == Outcome.FALSE_ALARM != row.cells[other]


def differ(row: CaseRow, first: int, second: int) -> bool:
    """Whether the row bears on the gap."""
    if row.cells[first] == row.cells[second] and not row.credits:
        return False
    sizes = _SIZES[row.is_gold]
    return row.credit(first) != row.credit(second) or sizes[row.cells[first]] != sizes[row.cells[second]]


def error_at(row: CaseRow, first: int, second: int) -> str:
    """The kind of error behind a difference. If both runs err, it is that of the one which gives an answer."""
    order = (Outcome.FALSE_ALARM, Outcome.WRONG_LABEL, Outcome.WRONG_BOUNDARY, Outcome.MISSED)
    return next((each for each in order if each in (row.cells[first], row.cells[second])), Outcome.UNSCORED).title


def gap_between(
    rows: Sequence[CaseRow], first: int, second: int, whole: float, type_of: Callable[[CaseRow], str]
) -> Generator[None, None, Gap]:
    """`whole` is the difference in the figure that ranks. The runs are given by their places in the rows."""
    credit, size, differing = [0.0, 0.0], [0, 0], list[CaseRow]()
    for start in range(0, len(rows), _ROWS_PER_STEP):
        part = rows[start : start + _ROWS_PER_STEP]
        for side, run in enumerate((first, second)):
            credit[side] += sum(row.credit(run) for row in part)
            size[side] += sum(_SIZES[row.is_gold][row.cells[run]] for row in part)
        differing += (row for row in part if differ(row, first, second))
        yield
    mean_f1, mean_size = sum(_f1(*each) for each in zip(credit, size, strict=True)) / 2, sum(size) / 2 or 1
    splits: tuple[dict[str, float], ...] = defaultdict(float), defaultdict(float)
    counts = [0, 0, 0, 0]
    for number, row in enumerate(differing, 1):
        more = size_at(row.is_gold, row.cells[first]) - size_at(row.is_gold, row.cells[second])
        share = (2 * (row.credit(first) - row.credit(second)) - mean_f1 * more) / mean_size
        splits[0][type_of(row)] += share
        splits[1][error_at(row, first, second)] += share
        for place, (test, runs) in enumerate(
            product((is_only_right, is_own_false_alarm), ((first, second), (second, first)))
        ):
            counts[place] += test(row, *runs)
        if number % (_ROWS_PER_STEP // 4) == 0:
            yield
    rest = whole - sum(splits[0].values())
    by_type, by_error = (
        dict(sorted(each.items(), key=lambda item: -item[1])) | ({REST: rest} if abs(rest) > _NOISE else {})
        for each in splits
    )
    return Gap(whole, (counts[0], counts[1]), (counts[2], counts[3]), by_type, by_error)


def _f1(credit: float, size: float) -> float:
    return 2 * credit / size if size else 0.0


def best_and_majority(rows: Sequence[CaseRow]) -> Generator[None, None, tuple[float, float]]:
    """The F1 of taking the best run at each row, and that of giving the answers which most runs give."""
    credit, size, choices = [0.0, 0.0], [0, 0], dict[tuple[bytes, bool], int]()
    for number, row in enumerate(rows, 1):
        if row.credits or (row.cells, row.is_gold) not in choices:
            best = max(
                range(len(row.cells)), key=lambda run, row=row: (row.credit(run), -size_at(row.is_gold, row.cells[run]))
            )
            choices |= {} if row.credits else {(row.cells, row.is_gold): best}
        else:
            best = choices[row.cells, row.is_gold]
        for side, run in enumerate((best, row.majority)):
            credit[side] += row.credit(run) if run >= 0 else 0
            size[side] += size_at(row.is_gold, row.cells[run]) if run >= 0 else row.is_gold and bool(row.groups)
        if number % (_ROWS_PER_STEP // 4) == 0:
            yield
    return _f1(credit[0], size[0]), _f1(credit[1], size[1])
