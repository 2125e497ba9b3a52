"""What differs in an installed program, which brings its own Python and libraries."""

import os
import sys
from collections.abc import Generator
from contextlib import contextmanager

_PATH = "LD_LIBRARY_PATH"


@contextmanager
def system_libraries() -> Generator[None]:
    """For starting another program, which must not load Goldsmith's libraries in place of its own."""
    if not getattr(sys, "frozen", False) or (own := os.environ.get(_PATH)) is None:
        yield
        return
    os.environ[_PATH] = os.environ.get(f"{_PATH}_ORIG", "")
    try:
        yield
    finally:
        os.environ[_PATH] = own
