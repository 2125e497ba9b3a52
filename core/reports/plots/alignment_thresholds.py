"""Each system's precision against its recall, as the confidence threshold moves."""

from collections.abc import Generator, Sequence

from ...project import Project, Run
from ...tasks.alignment import THRESHOLD
from ...tasks.alignment.curve import Point, curve
from .figures import percent_axis
from .palette import BAD, COLOURS
from .plot import Mark, Plot, Series, Shape

_MOST_MARKS = 30
_COLOURS = [colour for colour in COLOURS if colour != BAD]


def threshold_plot(project: Project, shown: Run | None) -> Generator[None, None, tuple[Plot, dict[Mark, float]]]:
    """With the threshold that each mark stands for."""
    curves: dict[Run, list[Point]] = {}
    for run in list(project.runs):
        if points := curve(zip(project.gold.documents, run.predictions, strict=True)):
            curves[run] = points
        yield
    if not curves:
        return Plot("", note="Add a system that has mappings, to see what a threshold would do to its scores."), {}
    threshold, thresholds = project.task.options[THRESHOLD] or 0, dict[Mark, float]()

    def marks(run: Run, points: Sequence[Point]) -> tuple[Mark, ...]:
        made = {_mark(project, run, point): point.threshold for point in points}
        thresholds.update(made)
        return tuple(made)

    series, current = [], []
    for place, (run, points) in enumerate(curves.items()):
        kept = [point for point in points if point.threshold >= threshold][-1:]
        step = -(-len(points) // _MOST_MARKS)
        drawn = sorted({*points[::step], points[-1], _best(points), *kept}, key=lambda point: -point.threshold)
        series.append(Series(run.name, _COLOURS[place % len(_COLOURS)], marks=marks(run, drawn)))
        current += marks(run, kept)
    header = ("System", "Threshold", "Precision", "Recall", "F1")
    rows = (
        (run.name, point.threshold, *(round(100 * each, 2) for each in (point.precision, point.recall, point.f1)))
        for run, points in curves.items()
        for point in points
    )
    plot = Plot(
        "Precision against recall, by threshold",
        Shape.CURVES,
        percent_axis("Recall, %", [mark.x for mark in thresholds]),
        percent_axis("Precision, %", [mark.y for mark in thresholds]),
        (*series, Series("As set", BAD, "star", tuple(current), is_joined=False)),
        header,
        tuple(rows),
        f"{_advice(shown, curves)}A click on a mark sets that threshold.",
    )
    return plot, thresholds


def _best(points: Sequence[Point]) -> Point:
    return max(reversed(points), key=lambda point: point.f1)


def _advice(run: Run | None, curves: dict[Run, list[Point]]) -> str:
    if run is None or run not in curves:
        return ""
    if len(curves[run]) == 1:
        return f"{run.name} gives all its mappings one confidence. "
    best = _best(curves[run])
    return f"{run.name} does best from {best.threshold:.4g} up: F1 {100 * best.f1:.2f}. "


def _mark(project: Project, run: Run, point: Point) -> Mark:
    precision, recall, f1 = (100 * each for each in (point.precision, point.recall, point.f1))
    hint = f"{run.name}, confidence {point.threshold:.4g} and up\nP {precision:.2f}, R {recall:.2f}, F1 {f1:.2f}"
    return Mark(recall, precision, f"{f1:.2f}", hint, project, run, None, is_hollow=run.coverage < 1)
