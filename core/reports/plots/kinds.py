"""The table of plots: what each can be made of, and how."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from ...project import Project, Run
from ...scoring import Column
from ..leaderboard import Leaderboard
from ..standings import Standing
from . import corpus_statistics, figures
from .confusion import Confusion
from .labels import labellers
from .plot import Plot, Work


class Scope(Enum):
    EITHER = auto()
    """One benchmark, or all together."""
    BENCHMARK = auto()
    RUN = auto()


class PlotInput(Struct, frozen=True):
    table: Leaderboard
    project: Project
    standing: Standing | None
    covers_all_benchmarks: bool
    intervals: Callable[[Column], Mapping[Run, tuple[float, float]]] = lambda column: {}
    """Those that are known by now, on the benchmark."""


class Kind(Struct, frozen=True):
    title: str
    scope: Scope
    choices: Callable[[Leaderboard], Mapping[str, Any]]
    """By name."""
    is_usual: Callable[[Leaderboard, Any], bool] = lambda table, choice: True


FIGURE = Kind("Any figure", Scope.EITHER, figures.figure_choices, lambda table, column: column.key == table.figure.key)
PRECISION_RECALL = Kind(
    "Precision and recall",
    Scope.EITHER,
    figures.triple_choices,
    lambda table, triple: triple[2].key == table.ranking_key,
)
ERRORS = Kind("Errors by category", Scope.BENCHMARK, figures.error_choices)
CONFUSION = Kind("Confusion matrix", Scope.RUN, lambda table: labellers(table.session.projects[0]))
STATISTICS = Kind(
    "Benchmark statistics", Scope.EITHER, lambda table: dict.fromkeys(corpus_statistics.census_choices(table))
)
KINDS = (FIGURE, PRECISION_RECALL, ERRORS, CONFUSION, STATISTICS)


def usual_choice(kind: Kind, table: Leaderboard) -> str:
    choices = kind.choices(table)
    return next((name for name in choices if kind.is_usual(table, choices[name])), next(iter(choices), ""))


def needs_slow_tallies(kind: Kind, table: Leaderboard, name: str) -> bool:
    choice = kind.choices(table).get(name)
    columns = choice if isinstance(choice, list | tuple) else [choice]
    return any(isinstance(column, Column) and column.needs_slow_tally for column in columns)


class Plotter:
    """Keeps the last confusion matrix's counts."""

    def __init__(self) -> None:
        self._confusion: Confusion | None = None

    def plot(self, kind: Kind, name: str, subject: PlotInput) -> Work:
        table, standing = subject.table, subject.standing
        project = None if subject.covers_all_benchmarks else subject.project
        choices = kind.choices(table)
        if kind is STATISTICS:
            return (yield from corpus_statistics.census(table, name, project))
        if name not in choices:
            return Plot(kind.title, note="This task has no such figures.")
        if kind is FIGURE:
            has_bars = project or len(table.projects) == 1
            return figures.across_benchmarks(
                table, name, choices[name], project, subject.intervals(choices[name]) if has_bars else {}
            )
        if kind is PRECISION_RECALL:
            return figures.precision_recall(table, name, choices[name], project)
        if kind is ERRORS:
            return figures.errors_by_category(table, choices[name], subject.project)
        if standing is None:
            return Plot(kind.title, note=figures.NO_SYSTEMS)
        wanted = standing.project, standing.run, table.matching, name
        if self._confusion is None or self._confusion.subject != wanted:
            self._confusion = Confusion(*wanted)
        return (yield from self._confusion.plot(standing.totals.documents))
