"""How sure one benchmark's figures are, and which of its systems can be told apart."""

from collections.abc import Callable
from math import ceil, comb

from msgspec import Struct

from ..project import Project, Run
from ..scoring import Column, Tally, Task
from .cells import Cell
from .leaderboard import Leaderboard

USUAL_SAMPLES, LEAST_SAMPLES, MOST_SAMPLES = 10_000, 100, 1_000_000
Interval = tuple[float, float]


class Settings(Struct, frozen=True):
    alpha: float = 0.05
    seed: int = 0
    samples: int | None = None
    """None for as many as the number of pairs calls for."""


class Entrant(Struct, frozen=True):
    run: Run
    name: str
    value: float | None
    text: str
    """The figure as the score table writes it."""
    remark: str
    is_partial: bool
    tallies: list[Tally]

    @property
    def is_tested(self) -> bool:
        return self.value is not None and not self.is_partial


class Question(Struct, frozen=True):
    """A snapshot: it can be answered on another thread while the gold is edited. Equal ones get equal answers."""

    task: Task
    benchmark: str
    column: Column
    figure_name: str
    entrants: list[Entrant]
    """The tested ones first, from best to worst."""
    documents: int
    is_common_part: bool
    settings: Settings
    unit: str = "document"
    """What is resampled: finer units stand in for a lone document."""

    @property
    def units(self) -> int:
        return len(self.entrants[0].tallies) if self.entrants else self.documents


class Estimate(Struct, frozen=True):
    entrant: Entrant
    rank: int | None
    interval: Interval | None
    documents: int
    """Those with anything that counts towards its figure."""


class Pair(Struct, frozen=True):
    ahead: Entrant
    behind: Entrant
    interval: Interval | None
    """Of the difference, and not corrected for the number of pairs."""
    p: float
    corrected_p: float
    differing: int
    is_exact: bool
    is_significant: bool

    @property
    def difference(self) -> float:
        return (self.ahead.value or 0) - (self.behind.value or 0)


class Significance(Struct, frozen=True):
    question: Question
    samples: int
    estimates: list[Estimate]
    pairs: dict[tuple[int, int], Pair]
    """By the places of two estimates, the lower first."""

    def pair(self, one: int, other: int) -> Pair | None:
        return self.pairs.get((min(one, other), max(one, other)))


def figures(project: Project, matching: str) -> dict[str, Column]:
    """The columns that can be tested, by names that stay the same under another matching."""
    named: dict[str, tuple[str, Column]] = {}
    sets = project.task.column_sets(matching, project.runs[0].total if project.runs else Tally())
    for place, (set_name, columns) in enumerate(sets.items()):
        for column in columns:
            if column.is_ratio and column.is_resampled:
                named.setdefault(column.key, (f"{set_name}: {column.name}" if place else column.name, column))
    return dict(named.values())


def ask(table: Leaderboard, project: Project, figure_name: str, settings: Settings) -> Question:
    """About the systems and documents that the table shows. A name that is none of `figures` means the ranking one."""
    choices = figures(project, table.matching)
    if figure_name not in choices:
        figure_name = max(choices, key=lambda name: choices[name].key == table.ranking_key)
    column, task = choices[figure_name], project.task
    standings = [each for each in table.standings if each.project is project]
    common = standings[0].totals.documents if standings else None
    scored = [index for index, document in enumerate(project.gold.documents) if task.is_scored(document)]
    indices = scored if common is None else sorted(common)
    entrants, finer = [], None
    if len(indices) == 1:
        finer = task.finer_units(project.gold.documents[indices[0]], [s.run.predictions[indices[0]] for s in standings])
    for place, each in enumerate(standings):
        cell, tallies = Cell(each, column), finer.tallies[place] if finer else [each.run.tallies[i] for i in indices]
        tallies = tallies or [Tally()]  # Resampling needs something to draw, also where nothing is left.
        entrants.append(
            Entrant(each.run, each.run.name, cell.value, cell.text, cell.remark, not each.is_complete, tallies)
        )
    sign = 1 if column.lower_is_better else -1
    entrants.sort(key=lambda each: (not each.is_tested, each.value is None, sign * (each.value or 0), each.name))
    unit = finer.name if finer else "document"
    return Question(task, project.name, column, figure_name, entrants, len(indices), common is not None, settings, unit)


def answer(question: Question, progress: Callable[[float], None] = lambda done: None) -> Significance:
    """`progress` is given the share that is done, and may raise to end the work."""
    import numpy

    from ..scoring.statistics import resampling
    from ..scoring.statistics.formula import Formula

    settings, entrants = question.settings, question.entrants
    known = [each for each in entrants if each.value is not None]
    tested = [each for each in known if each.is_tested]
    samples = settings.samples or enough_samples(comb(len(tested), 2), settings.alpha)
    unknown = [Estimate(each, None, None, 0) for each in entrants[len(known) :]]
    if not known:
        return Significance(question, samples, unknown, {})
    formula = Formula(question.task, question.column.key, [each.tallies for each in known])
    counts = numpy.stack([formula.counts(each.tallies) for each in known])
    drawn = resampling.bootstrap(formula, counts, samples, settings.seed, lambda done: progress(done / 2))
    estimates = []
    for place, each in enumerate(known):
        rank = 1 + [other.value for other in tested].index(each.value) if each.is_tested else None
        documents = int(counts[place].any(axis=0).sum())
        interval = resampling.interval(drawn[place], settings.alpha) if documents > 1 else None
        estimates.append(Estimate(each, rank, interval, documents))
    outcomes = {}
    if len(tested) > 1:
        outcomes = resampling.randomisation(
            formula, counts[: len(tested)], samples, settings.seed, lambda done: progress((1 + done) / 2)
        )
    pairs, corrected = {}, resampling.holm([outcome.p for outcome in outcomes.values()])
    for ((one, other), outcome), p in zip(outcomes.items(), corrected, strict=True):
        progress(1)
        has_interval = estimates[one].interval or estimates[other].interval
        interval = resampling.interval(drawn[one] - drawn[other], settings.alpha) if has_interval else None
        pairs[one, other] = Pair(
            tested[one], tested[other], interval, outcome.p, p, outcome.differing, outcome.is_exact, p <= settings.alpha
        )
    return Significance(question, samples, estimates + unknown, pairs)


def intervals_of(result: Significance) -> dict[Run, Interval]:
    return {each.entrant.run: each.interval for each in result.estimates if each.interval}


def enough_samples(pairs: int, alpha: float) -> int:
    """The least p that sampling can find must pass the correction with room to spare."""
    return min(MOST_SAMPLES, USUAL_SAMPLES * max(1, ceil(2 * pairs / alpha / USUAL_SAMPLES)))
