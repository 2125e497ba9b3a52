"""Slow work is a generator that yields now and then, so that a window can do it in slices."""

from collections.abc import Generator
from typing import TypeVar

_Result = TypeVar("_Result")


def finished(work: Generator[None, None, _Result]) -> _Result:
    """Does all of it at once."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value
