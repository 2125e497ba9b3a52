"""Each benchmark reports rows, which are printed as one table. None fails for being slow."""

import pytest
from tabulate import tabulate

from goldsmith.gui.application import application
from goldsmith.gui.launch import tune_interpreter
from support.driver import Driver

_ROWS = []


@pytest.fixture
def report():
    return lambda what, figure, target="": _ROWS.append((what, figure, target))


@pytest.fixture
def user(qtbot):
    tune_interpreter()
    application()
    driver = Driver(qtbot)
    yield driver
    driver.close()


def pytest_terminal_summary(terminalreporter):
    if _ROWS:
        terminalreporter.write_line(tabulate(_ROWS, ("What", "Measured", "Target"), "github", disable_numparse=True))
