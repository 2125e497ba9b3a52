"""The heaviest one-to-one pairing, with ties settled as by SciPy's `linear_sum_assignment`.

The CorefUD scorer's figures depend on those ties, `lap` settles them otherwise, and SciPy is too large to ship. This is
the same method: shortest augmenting paths (Crouse 2016), with the columns searched from the last.
"""

from collections import defaultdict
from collections.abc import Mapping

Cell = tuple[int, int]


def best_pairs(weights: Mapping[Cell, float], rows: int, columns: int) -> list[Cell]:
    """All other cells of the matrix weigh nothing, and are left out of the result."""
    if all(len({cell[side] for cell in weights}) == len(weights) for side in (0, 1)):
        return list(weights)
    if columns < rows:
        turned = {(column, row): weight for (row, column), weight in weights.items()}
        return [(row, column) for column, row in best_pairs(turned, columns, rows)]
    return [cell for cell in enumerate(_assigned(weights, rows, columns)) if cell in weights]


def _assigned(weights: Mapping[Cell, float], rows: int, columns: int) -> list[int]:
    import numpy

    by_row = defaultdict[int, dict[int, float]](dict)
    for (row, column), weight in weights.items():
        by_row[row][column] = -weight
    row_prices, column_prices = numpy.zeros(rows), numpy.zeros(columns)
    column_of, row_of, came_from = [-1] * rows, numpy.full(columns, -1), numpy.full(columns, -1)
    for first in range(rows):
        waiting, lengths = numpy.arange(columns)[::-1].copy(), numpy.full(columns, numpy.inf)
        row, least, reached = first, 0.0, list[int]()
        while row >= 0:
            costs = numpy.zeros(columns)
            costs[list(by_row[row])] = list(by_row[row].values())
            through = least + costs[waiting] - row_prices[row] - column_prices[waiting]
            is_shorter = through < lengths[waiting]
            lengths[waiting[is_shorter]], came_from[waiting[is_shorter]] = through[is_shorter], row
            least = lengths[waiting].min()
            nearest = numpy.flatnonzero(lengths[waiting] == least)
            free = nearest[row_of[waiting[nearest]] < 0]
            place = free[-1] if len(free) else nearest[0]
            reached.append(int(waiting[place]))
            waiting[place] = waiting[-1]
            waiting, row = waiting[:-1], int(row_of[reached[-1]])
        row_prices[first] += least
        row_prices[row_of[reached[:-1]]] += least - lengths[reached[:-1]]
        column_prices[reached] -= least - lengths[reached]
        column = reached[-1]
        while column >= 0:
            row_of[column] = row = int(came_from[column])
            column, column_of[row] = column_of[row], column
    return column_of
