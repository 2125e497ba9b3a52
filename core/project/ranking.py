from collections.abc import Sequence

from .run import Run


def ranks(runs: Sequence[Run], key: str, as_opened: bool = False) -> dict[Run, int]:
    """Higher is better, and equal figures share a rank. A run that answers only some documents has none."""
    complete = [run for run in runs if run.coverage == 1]
    figures = {run: (run.totals().opening_scores if as_opened else run.scores).figure(key) or 0.0 for run in complete}
    return {run: 1 + sum(other > value for other in figures.values()) for run, value in figures.items()}
