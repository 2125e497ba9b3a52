"""Plots of the score table's figures: one across benchmarks, precision against recall, errors by category."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, floor

from msgspec.structs import replace

from ...model.ordering import natural_order
from ...project import Project, Run
from ...project.case_query import CaseQuery
from ...scoring import Column
from ...scoring.columns import Unit
from ..cells import Cell
from ..leaderboard import Leaderboard
from ..standings import Standing
from ..table_view import OWN_SET
from .palette import BAD, COLOURS, looks
from .plot import Axis, Guide, Mark, Plot, Series, Shape, count_axis

NO_SYSTEMS = "No system is shown here. Add one, or loosen the filters of the score table."
_HOLLOW = "Hollow: the system answers only some of the documents."
_MOST_BARS = 5
_GROUP_WIDTH = 0.8

Triple = tuple[Column, Column, Column]
"""Precision, recall and F1."""


def figure_choices(table: Leaderboard) -> dict[str, Column]:
    """Every column once. Those outside the first set have their set in their name."""
    choices: dict[str, tuple[str, Column]] = {}
    for place, (name, columns) in enumerate(_sets(table).items()):
        for column in columns:
            choices.setdefault(column.key, (f"{name}: {column.name}" if place else column.name, column))
    return dict(choices.values())


def triple_choices(table: Leaderboard) -> dict[str, Triple]:
    choices: dict[str, tuple[str, Triple]] = {}
    for place, (name, columns) in enumerate(_sets(table).items()):
        for triple in zip(columns, columns[1:], columns[2:], strict=False):
            if tuple(column.title for column in triple) == ("P", "R", "F1"):
                choices.setdefault(triple[2].key, (f"{name}: {triple[2].group}" if place else triple[2].group, triple))
    return dict(choices.values())


def error_choices(table: Leaderboard) -> dict[str, list[Column]]:
    """The sets that count errors, the most detailed first."""
    sets = {name: list(filter(_counts_errors, columns)) for name, columns in _sets(table).items()}
    return {name: sets[name] for name in sorted(sets, key=lambda name: -len(sets[name])) if sets[name]}


def across_benchmarks(
    table: Leaderboard,
    name: str,
    column: Column,
    project: Project | None = None,
    intervals: Mapping[Run, tuple[float, float]] = {},
) -> Plot:
    """A line per system; with one benchmark, a bar per system with its interval."""
    cells = [Cell(standing, column) for standing in _standings(table, project)]
    known = [cell for cell in cells if cell.value is not None]
    if not known:
        return _empty(name, cells)
    values = [_plotted(cell) for cell in known]
    unit = "%" if column.is_ratio else "Cases"
    if project or len(table.projects) == 1:
        known.sort(
            key=lambda cell: (cell.standing.rank is None, _plotted(cell) * (1 if column.lower_is_better else -1))
        )
        ends = [(own := intervals.get(cell.standing.run)) and (100 * own[0], 100 * own[1]) for cell in known]
        marks = [replace(_mark(place, cell), interval=ends[place]) for place, cell in enumerate(known)]
        return Plot(
            f"{name} on {known[0].standing.project.name}",
            Shape.BARS,
            Axis(names=tuple(cell.standing.project.short_name(cell.standing.run) for cell in known)),
            count_axis(unit, max(mark.top for mark in marks)),
            (Series("", COLOURS[0], marks=tuple(marks)),),
            ("System", name, "Coverage"),
            tuple((cell.standing.run.name, _plotted(cell), cell.standing.coverage_text) for cell in known),
            f"{'Lines are 95% intervals. ' * any(ends)}{_note(cells)}".strip(),
        )
    series = _by_system(table, [_mark(table.projects.index(cell.standing.project), cell) for cell in known])
    names = tuple(project.name for project in table.projects)
    return Plot(
        name,
        Shape.LINES,
        Axis(names=names),
        percent_axis(unit, values) if column.is_ratio else count_axis(unit, max(values)),
        series,
        ("System", *names, "Coverage"),
        tuple(_line_row(table, each, cells) for each in series),
        _note(cells),
    )


def precision_recall(table: Leaderboard, name: str, triple: Triple, project: Project | None) -> Plot:
    """With no project, all benchmarks together."""
    title = f"{name}: precision against recall" + (f" on {project.name}" if project else "")
    cells = [[Cell(standing, column) for column in triple] for standing in _standings(table, project)]
    known = [row for row in cells if all(cell.value is not None for cell in row)]
    if not known:
        return _empty(title, [cell for row in cells for cell in row])
    marks = [
        replace(_mark(_plotted(r), f1, f"{name}: P {p.text}, R {r.text}, F1 {f1.text}"), y=_plotted(p))
        for p, r, f1 in known
    ]
    x = percent_axis("Recall, %", [mark.x for mark in marks])
    y = percent_axis("Precision, %", [mark.y for mark in marks])
    return Plot(
        title,
        Shape.POINTS,
        x,
        y,
        _by_system(table, marks),
        ("System", "Benchmark", "Precision", "Recall", "F1", "Coverage"),
        tuple(
            (s.run.name, s.project.name, *map(_plotted, row), s.coverage_text)
            for row in known
            for s in [row[0].standing]
        ),
        f"Curves join equal F1. {_note([f1 for _, _, f1 in cells])}".strip(),
        guides=_equal_f1(x, y),
    )


def errors_by_category(table: Leaderboard, columns: Sequence[Column], project: Project) -> Plot:
    """Side by side and not stacked, since a case may fall in several categories. Many systems make a grid."""
    title, standings = f"Errors by category on {project.name}", _standings(table, project)
    every = [[Cell(standing, column) for column in columns] for standing in standings]
    flat = [cell for row in every for cell in row]
    if all(cell.value is None for cell in flat):
        return _empty(title, flat)
    shown = [column for place, column in enumerate(columns) if any(row[place].value for row in every)] or columns
    cells = [[Cell(standing, column) for column in shown] for standing in standings]
    groups = tuple(column.group for column in shown)
    is_grid = len(standings) > _MOST_BARS
    plot = Plot(
        title,
        x=Axis(names=tuple(column.title for column in shown), groups=groups if len(set(groups)) > 1 else ()),
        header=("System", *(column.name for column in columns), "Coverage"),
        rows=tuple((row[0].standing.run.name, *(c.value for c in row), row[0].standing.coverage_text) for row in every),
        note=_note(flat, "" if is_grid else _HOLLOW) + " Empty categories are left out." * (len(shown) < len(columns)),
    )
    return _as_grid(plot, cells) if is_grid else _as_bars(plot, table, cells)


def _as_grid(plot: Plot, cells: list[list[Cell]]) -> Plot:
    largest = max(cell.value or 0 for row in cells for cell in row) or 1
    marks = (
        replace(_mark(x, cell), y=y, shade=cell.value / largest)
        for y, row in enumerate(cells)
        for x, cell in enumerate(row)
        if cell.value is not None
    )
    names = (
        own.project.short_name(own.run) + " (partial)" * (not own.is_complete)
        for own in (row[0].standing for row in cells)
    )
    return replace(
        plot,
        shape=Shape.GRID,
        y=Axis(names=tuple(names)),
        series=(Series("", BAD, marks=tuple(marks)),),
        darkest=largest,
    )


def _as_bars(plot: Plot, table: Leaderboard, cells: list[list[Cell]]) -> Plot:
    width, order = _GROUP_WIDTH / len(cells), [row[0].standing.run.name for row in cells]
    marks = [
        _mark(x + (place + 0.5) * width - _GROUP_WIDTH / 2, cell)
        for place, row in enumerate(cells)
        for x, cell in enumerate(row)
        if cell.value is not None
    ]
    series = tuple(sorted(_by_system(table, marks), key=lambda series: order.index(series.name)))
    y = count_axis("Errors", max(mark.y for mark in marks))
    return replace(plot, shape=Shape.BARS, y=y, series=series, bar_width=width)


def _sets(table: Leaderboard) -> dict[str, list[Column]]:
    return {name: columns for name, columns in table.column_sets.items() if name != OWN_SET}


def _standings(table: Leaderboard, project: Project | None) -> list[Standing]:
    return [standing for standing in table.standings if project in (None, standing.project)]


def _counts_errors(column: Column) -> bool:
    return not column.is_ratio and column.lower_is_better and any(term.is_error for term in column.terms)


def _plotted(cell: Cell) -> float:
    value = cell.value or 0
    return float(f"{value * 100:.2f}") if cell.column.is_ratio else value


def _mark(x: float, cell: Cell, headline: str = "") -> Mark:
    standing, column = cell.standing, cell.column
    hint = (
        f"{standing.run.name} on {standing.project.name}",
        headline or f"{column.name}: {cell.text}",
        ", ".join(f"{number:,} {title}" for number, title in cell.counts) if len(cell.counts) > 1 else "",
        column.help if not column.is_ratio else "",
        standing.coverage_text,
        cell.remark,
    )
    query, count = cell.query, None
    if _counts_errors(column):
        errors = replace(column, terms=tuple(term for term in column.terms if term.is_error))
        query, count = CaseQuery.of_column(errors, standing.totals.documents), int(_plotted(cell))
    words = "\n".join(filter(None, hint))
    return Mark(
        x, _plotted(cell), cell.text, words, standing.project, standing.run, query, count, not standing.is_complete
    )


def _by_system(table: Leaderboard, marks: list[Mark]) -> tuple[Series, ...]:
    grouped: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks:
        grouped[mark.run.name if mark.run else ""].append(mark)
    names = sorted(grouped, key=lambda name: natural_order(name.casefold()))
    chosen = looks(table.session, names)
    return tuple(Series(name, *chosen[name], tuple(grouped[name])) for name in names)


def _line_row(table: Leaderboard, series: Series, cells: list[Cell]) -> tuple[object, ...]:
    values = {mark.project: mark.y for mark in series.marks}
    own = (cell.standing for cell in cells if cell.standing.run.name == series.name)
    coverage = "; ".join(f"{each.project.name}: {each.coverage_text}" for each in own if each.coverage_text)
    return series.name, *map(values.get, table.projects), coverage


def percent_axis(title: str, values: list[float]) -> Axis:
    """Whole fives round the values, and a margin for the marks."""
    low, high = 5 * floor((min(values) - 1) / 5), 5 * ceil((max(values) + 1) / 5)
    low, high = max(0, low), min(100, high)
    margin = (high - low) * 0.04
    return Axis(title, low=low - margin, high=high + margin)


def _equal_f1(x: Axis, y: Axis) -> tuple[Guide, ...]:
    least, most = (2 * p * r / (p + r) if min(p, r) > 0 else 0 for p, r in ((y.low, x.low), (y.high, x.high)))
    guides = []
    for level in Axis(low=max(1, least), high=min(99, most)).ticks(7):
        recalls = (x.low + (x.high - x.low) * step / 120 for step in range(121))
        curve = ((r, level * r / (2 * r - level)) for r in recalls if 2 * r > level)
        if len(points := tuple((r, p) for r, p in curve if y.low <= p <= min(100, y.high) and r <= 100)) > 8:
            guides.append(Guide(f"F1 {level}", points))
    return tuple(guides)


def _empty(title: str, cells: list[Cell]) -> Plot:
    remark = next((cell.remark for cell in cells if cell.value is None and cell.remark), "")
    return Plot(title, note=f"No shown system has this figure. {remark}".strip() if cells else NO_SYSTEMS)


def _note(cells: list[Cell], partial: str = _HOLLOW) -> str:
    missing = [cell for cell in cells if cell.value is None]
    reason = next((f": {cell.remark[0].lower()}{cell.remark[1:]}" for cell in missing if cell.remark), ".")
    common = any(cell.standing.totals.documents is not None for cell in cells)
    column, matchings = cells[0].column, cells[0].standing.project.task.matchings
    parts = (
        f"Matching: {matchings[column.matching]}." if len(matchings) > 1 and column.unit is Unit.MENTION else "",
        partial if any(not cell.standing.is_complete for cell in cells) else "",
        "~ may differ from the official figure." if any(cell.text.startswith("~") for cell in cells) else "",
        "Scored on the documents that all systems answer." if common else "",
        f"No mark for {len(missing):,} of {len(cells):,} figures{reason}" if missing else "",
    )
    return " ".join(filter(None, parts))
