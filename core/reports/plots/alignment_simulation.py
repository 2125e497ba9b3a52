"""F1 against interactions, for simulated users who validate a system's alignment."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ...model import Document
from ...project import Project, Run
from ...tasks.alignment import THRESHOLD
from ...tasks.alignment.simulation import ERROR_RATES, USERS, Step, Validation
from ...text.wording import plural
from .figures import percent_axis
from .palette import BAD, COLOURS, GOOD, NEUTRAL
from .plot import Axis, Mark, Plot, Series, Shape

_MOST_MARKS = 24
_COLOURS = (GOOD, NEUTRAL, COLOURS[1], BAD)
_HEADER = ("Error rate", "Interactions", "F1, true reference", "F1, Oracle’s reference")
_NOTE = (
    "Solid: against the true reference. Dashed: against the Oracle’s, which has the user’s errors. "
    f"Least confident mappings first; mean of {USERS} users."
)


class Trial(Struct, frozen=True):
    """A snapshot: it can be run on another thread while the gold is edited."""

    project: Project
    run: Run
    pairs: list[tuple[Document, Document]]
    threshold: float | None
    seed: int


def trial_of(project: Project, run: Run, only: int | None, seed: int) -> Trial:
    """Of the document at one index, or of all that the system answers."""
    pairs = enumerate(zip(project.gold.documents, run.predictions, strict=True))
    answered = [(gold, answer) for index, (gold, answer) in pairs if answer and only in (None, index)]
    return Trial(project, run, answered, project.task.options[THRESHOLD], seed)


def simulation_plot(trial: Trial, progress: Callable[[float], None] = lambda done: None) -> Plot:
    """`progress` is given the share that is done, and may raise to end the work."""
    where = trial.pairs[0][0].label if len(trial.pairs) == 1 else plural(len(trial.pairs), "pair")
    title, validation = f"Validating {trial.run.name} on {where}", Validation(trial.pairs, trial.threshold)
    if not validation.questions:
        return Plot("", note=f"{trial.run.name} has no mapping here to ask about. Choose another system or pair.")
    courses = [
        validation.mean_steps(rate, trial.seed, lambda done, place=place: progress((place + done) / len(ERROR_RATES)))
        for place, rate in enumerate(ERROR_RATES)
    ]
    series: list[Series] = []
    for rate, colour, steps in zip(ERROR_RATES, _COLOURS, courses, strict=True):
        series.append(Series(f"Error {rate:g}, true", colour, "circle", _marks(trial, rate, steps, False)))
        if rate:  # Without errors the two references are one.
            series.append(
                Series(f"Error {rate:g}, Oracle’s", colour, "triangle", _marks(trial, rate, steps, True), True)
            )
    most = courses[0][-1].interactions
    return Plot(
        title,
        Shape.CURVES,
        Axis("Interactions", low=-0.015 * most, high=1.015 * most),
        percent_axis("F1, %", [mark.y for each in series for mark in each.marks]),
        tuple(series),
        _HEADER,
        tuple(
            (f"{rate:g}", step.interactions, round(100 * step.f1, 2), round(100 * step.oracle_f1, 2))
            for rate, steps in zip(ERROR_RATES, courses, strict=True)
            for step in steps
        ),
        _NOTE,
    )


def _marks(trial: Trial, rate: float, steps: Sequence[Step], is_oracles: bool) -> tuple[Mark, ...]:
    """Evenly spread, with the first and the last."""
    places = dict.fromkeys(round(place * (len(steps) - 1) / _MOST_MARKS) for place in range(_MOST_MARKS + 1))
    marks = []
    for step in map(steps.__getitem__, places):
        hint = (
            f"Error rate {rate:g}, after {plural(step.interactions, 'interaction')}\n"
            f"F1 {100 * step.f1:.2f} against the true reference\nF1 {100 * step.oracle_f1:.2f} against the Oracle’s"
        )
        value = 100 * (step.oracle_f1 if is_oracles else step.f1)
        marks.append(Mark(step.interactions, value, f"{value:.2f}", hint, trial.project, None, None))
    return tuple(marks)
