"""Settings of the whole interpreter. The program takes them over; a user's script keeps its own."""

import atexit
import gc
import sys
from collections.abc import Generator
from contextlib import contextmanager

is_own = False


def take_over() -> None:
    global is_own
    is_own = True
    gc.freeze()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Each call from Qt into Python waits this long for a job in the background, and a paint makes hundreds.
    sys.setswitchinterval(0.0002)


@contextmanager
def collector_paused() -> Generator[None]:
    """Loading makes many objects and no cycles. Searching for some takes up to a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if is_own:
            gc.freeze()  # Or each later search would stop the window for as long again.
        if was_on:
            gc.enable()


def collect_all() -> None:
    """Once a project is closed, since its window does hold cycles."""
    if is_own:
        gc.unfreeze()
        with collector_paused():
            gc.collect()
