"""From a key press to the repainted window, on the OAEI's FMA-NCI task: 3,024 mappings and two systems."""

import shutil
from itertools import cycle

import pytest

from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.timing import in_turns

pytestmark = needs_shared
LARGEBIO = CONFORMANCE / "alignments/largebio"


KEYS = {
    "a page down": ["PgDown"],
    "the next disagreement": ["Ctrl+Right"],
    "an edit": ["<", "="],
    "the threshold": ["Right"],
}


@pytest.mark.parametrize("what", KEYS)
def test_a_key(user, tmp_path, report, what):
    def state():
        return user.selection.focus, user.project.log.done, user.project.task.options.given.get("threshold")

    gold = shutil.copyfile(LARGEBIO / "reference-fma-nci-small.rdf", tmp_path / "reference.rdf")
    user.open(OpenRequest(gold, tuple(sorted(LARGEBIO.glob("*-2018.rdf"))))).press("Ctrl+Right")
    if what == "the threshold":
        user.page.centre.threshold.slider.setFocus()
    keys, before = cycle(KEYS[what]), state()
    (seconds,) = in_turns(lambda: user.press(next(keys), waits=False), rounds=15)
    report(f"FMA-NCI, 3,024 mappings: {what}", f"{1000 * seconds:.0f} ms")
    assert state() != before
