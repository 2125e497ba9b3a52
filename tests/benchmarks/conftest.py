"""Each benchmark reports rows, which are printed as one table. None fails for being slow."""

import pytest
from tabulate import tabulate

from goldsmith.core import gc_tuning
from goldsmith.gui.widgets.application import application
from support.driver import Driver

_ROWS = []


@pytest.fixture
def report():
    return lambda what, figure, target="": _ROWS.append((what, figure, target))


@pytest.fixture
def user(qtbot):
    gc_tuning.take_over()
    application()
    driver = Driver(qtbot)
    yield driver
    driver.close()


def pytest_terminal_summary(terminalreporter):
    if _ROWS:
        terminalreporter.write_line(tabulate(_ROWS, ("What", "Measured", "Target"), "github", disable_numparse=True))
