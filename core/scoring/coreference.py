"""MUC, B-cubed, CEAF, BLANC and LEA, as the CoNLL scorer computes them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import permutations
from math import comb, floor, perm
from operator import add

from .cases import Tally
from .metrics import WHOLE, Count, Ratios, harmonic, mean_where, named, share

METRICS = {"muc": "MUC", "bcub": "B-cubed", "ceafe": "CEAF-e", "ceafm": "CEAF-m", "blanc": "BLANC"}
AVERAGED = ("bcub", "ceafe", "muc", "blanc")
_KEYS = {
    metric: [f"coref.{metric}.{name}" for name in ("recalled", "precise", "gold", "system")]
    for metric in (*METRICS, "together", "lea")
}

_MOST_TRIED = 360
"""So many assignments are quicker to try than to solve."""

Cell = tuple[int, int]
"""A gold cluster and a system cluster, by their numbers."""


def components(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Cells that are connected through their clusters."""
    by_cluster: dict[tuple[int, int], list[Cell]] = defaultdict(list)
    for cell in cells:
        for side in (0, 1):
            by_cluster[side, cell[side]].append(cell)
    found = []
    while by_cluster:
        waiting, component = [next(iter(by_cluster))], {}
        while waiting:
            for cell in by_cluster.pop(waiting.pop(), ()):
                component[cell] = None
                waiting += enumerate(cell)
        found.append(list(component))
    return found


def _best_assignment(component: list[Cell], weight: Callable[[Cell], int]) -> int:
    if len(component) == 1:
        return weight(component[0])
    rows, columns = (
        {number: place for place, number in enumerate({cell[side] for cell in component})} for side in (0, 1)
    )
    if len(rows) == 1 or len(columns) == 1:
        return max(map(weight, component))
    few, many = sorted((rows, columns), key=len)
    if perm(len(many), len(few)) <= _MOST_TRIED:
        weights = {cell if few is rows else cell[::-1]: weight(cell) for cell in component}
        return max(
            sum(weights.get(cell, 0) for cell in zip(few, chosen, strict=True))
            for chosen in permutations(many, len(few))
        )
    import lap  # With numpy it takes a tenth of a second to import, and most documents never get here.
    import numpy

    costs = numpy.zeros((len(rows), len(columns)))
    for cell in component:
        costs[rows[cell[0]], columns[cell[1]]] = -weight(cell) / WHOLE
    chosen = lap.lapjv(costs, extend_cost=True)[1]
    return sum(weight(cell) for cell in component if chosen[rows[cell[0]]] == columns[cell[1]])


def count(gold: Sequence[int], system: Sequence[int], cells: Mapping[Cell, int]) -> Tally:
    """From the sizes of each side's clusters, and the number of mentions that two clusters share."""
    tally = Tally()

    def put(metric: str, recalled: int, precise: int, gold_total: int, system_total: int) -> None:
        dict.update(tally, zip(_KEYS[metric], (recalled, precise, gold_total, system_total), strict=True))

    links = sum(shared - 1 for shared in cells.values()) * WHOLE
    put("muc", links, links, sum(gold) - len(gold), sum(system) - len(system))
    recalled, precise = (
        sum(n * n * WHOLE // sizes[cell[side]] for cell, n in cells.items())
        for side, sizes in enumerate((gold, system))
    )
    put("bcub", recalled, precise, sum(gold), sum(system))
    groups = components(cells)
    mentions = sum(_best_assignment(group, lambda cell: cells[cell] * WHOLE) for group in groups)
    put("ceafm", mentions, mentions, sum(gold), sum(system))
    entities = sum(
        _best_assignment(group, lambda c: 2 * cells[c] * WHOLE // (gold[c[0]] + system[c[1]])) for group in groups
    )
    put("ceafe", entities, entities, len(gold), len(system))

    def pairs(sizes: Iterable[int]) -> int:
        return sum(comb(size, 2) for size in sizes)

    in_gold: Counter[int] = Counter()
    in_system: Counter[int] = Counter()
    for (row, column), shared in cells.items():
        in_gold[row] += shared
        in_system[column] += shared
    together = pairs(cells.values())
    put("together", together * WHOLE, together * WHOLE, pairs(gold), pairs(system))
    tally["coref.shared"] = in_gold.total()
    tally["coref.shared_pairs_not_apart"] = pairs(in_gold.values()) + pairs(in_system.values()) - together
    return tally


def count_lea(gold: Sequence[int], system: Sequence[int], cells: Mapping[Cell, int]) -> Tally:
    """A singleton's one link is with itself, and is found only in another singleton."""

    def earned(size: int, other: int, shared: int) -> int:
        return WHOLE * (other == 1) if size == 1 else size * comb(shared, 2) * WHOLE // comb(size, 2)

    recalled = sum(earned(gold[row], system[column], shared) for (row, column), shared in cells.items())
    precise = sum(earned(system[column], gold[row], shared) for (row, column), shared in cells.items())
    return Tally(dict(zip(_KEYS["lea"], (recalled, precise, sum(gold), sum(system)), strict=True)))


def count_pairs_apart(tally: Tally) -> None:
    """BLANC's other half, from one document's counts."""
    apart = comb(tally["coref.shared"], 2) - tally["coref.shared_pairs_not_apart"]
    tally["coref.apart.recalled"] = tally["coref.apart.precise"] = apart * WHOLE
    for side in ("gold", "system"):
        tally[f"coref.apart.{side}"] = comb(tally[f"coref.bcub.{side}"], 2) - tally[f"coref.together.{side}"]


def ratios_of(metric: str, count: Count) -> Ratios:
    """Of one of METRICS, or their “average”, before any rounding."""
    if metric == "average":
        return mean_where((True, ratios_of(each, count)) for each in AVERAGED)
    if metric == "blanc":
        return mean_where((count(f"coref.{kind}.gold") > 0, ratios_of(kind, count)) for kind in ("together", "apart"))
    precise, system, recalled, gold = (count(f"coref.{metric}.{n}") for n in ("precise", "system", "recalled", "gold"))
    return harmonic(share(precise, system * WHOLE), share(recalled, gold * WHOLE))


def figures(total: Tally) -> dict[str, float]:
    values = {
        # The CoNLL scorer cuts a float to four decimals, so an F1 of exactly 0.4 can come out as 0.3999 there and here.
        key: floor(value * 10_000) / 10_000
        for metric in METRICS
        for key, value in named(f"coref.{metric}.", ratios_of(metric, total.__getitem__)).items()
    }
    # Added one by one, in the official order: since Python 3.12, sum() rounds otherwise.
    percent = reduce(add, (round(values[f"coref.{metric}.f1"] * 100, 2) for metric in AVERAGED)) / len(AVERAGED)
    return values | {"coref.average.f1": round(float(f"{percent:.2f}") / 100, 4)}
