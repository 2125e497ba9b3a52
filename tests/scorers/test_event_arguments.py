"""Arguments and whole events, on an event that has another as its Theme."""

import pytest

from goldsmith.core import score
from support.tool_exports import export_sample


@pytest.mark.parametrize("task", ["events", "spans"])
@pytest.mark.parametrize(
    ("old", "new", "arguments", "events"),
    [
        ("Theme:T2", "Theme:T3", (1, 1), (1, 1)),  # The two are equivalent.
        ("Theme:T2", "Theme:T1", (2 / 3, 2 / 3), (0, 0)),  # The outer event is wrong with the inner one.
        (" Cause:T1", "", (1, 2 / 3), (1 / 2, 1 / 2)),
        ("Cause:T1", "Theme2:T1", (2 / 3, 2 / 3), (1 / 2, 1 / 2)),
        ("Theme:T2", "Theme:T2 Cause:E2", (3 / 4, 1), (0, 0)),  # A cycle.
    ],
)
def test_precision_and_recall(tmp_path, task, old, new, arguments, events):
    request = export_sample(tmp_path, "bionlp")
    answers = request.systems[0] / "1.a2"
    answers.write_text(answers.read_text("utf-8").replace(old, new), "utf-8")
    scores = score(request.gold, *request.systems, task=task).runs[0].scores
    for family, wanted in (("arguments", arguments), ("events", events)):
        assert (scores[f"{family}.micro.precision"], scores[f"{family}.micro.recall"]) == pytest.approx(wanted)
