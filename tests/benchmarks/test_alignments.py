"""From a key press to the repainted window, on the OAEI's FMA-NCI task: 3,024 mappings and two systems."""

import shutil
from itertools import cycle

import pytest

from goldsmith.core.project import Request
from goldsmith.gui.application import application
from support import CONFORMANCE, needs_shared
from support.driver import Driver

pytestmark = needs_shared
LARGEBIO = CONFORMANCE / "alignments/largebio"


@pytest.fixture
def user(qtbot, tmp_path):
    application()
    gold = shutil.copyfile(LARGEBIO / "reference-fma-nci-small.rdf", tmp_path / "reference.rdf")
    driver = Driver(qtbot).open(Request(gold, tuple(sorted(LARGEBIO.glob("*-2018.rdf")))))
    driver.press("Ctrl+Right")
    yield driver
    driver.close()


@pytest.mark.parametrize("keys", [["PgDown"], ["Ctrl+Right"], ["<", "="]], ids=["scroll", "step", "edit"])
def test_a_key(benchmark, user, keys):
    keys, before = cycle(keys), (user.selection.focus, user.project.log.done)
    benchmark.pedantic(lambda: user.press(next(keys)), rounds=30)
    assert (user.selection.focus, user.project.log.done) != before


def test_the_threshold(benchmark, user):
    user.workspace.statements.threshold.slider.setFocus()
    benchmark.pedantic(lambda: user.press("Right"), rounds=30)
    assert user.project.task.options.threshold == 0.3
