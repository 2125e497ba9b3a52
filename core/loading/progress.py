"""Telling how far loading has come."""

from collections.abc import Callable

from ..formats import Progress

ProgressCallback = Callable[[str, float], None]
"""Told what is being done and the share of the work that is behind. It may raise to cancel the work."""


def ignore_progress(doing: str, share: float) -> None:
    """The default for callers that show no progress."""


def stage(report: ProgressCallback, doing: str, start: float, length: float) -> Progress:
    return lambda done, total: report(doing, start + length * done / total)
