"""From a key press to the repainted text, and to the scores and ranks of 20 different systems."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles

import pytest

from support.corpora import TASKS, generated
from support.release import environments

TEXT_EDITS = ("text", "undo of text")


def pressed(environment, workspace, request, home, rounds=6):
    command = [
        sys.executable,
        "-P",
        Path(__file__).with_name("keys.py"),
        workspace,
        str(rounds),
        request.gold,
        *request.systems,
    ]
    done = subprocess.run(
        command, env=environment | {"GOLDSMITH_HOME": str(home)}, capture_output=True, check=True, timeout=300
    )
    return json.loads(done.stdout)


def percentiles(times, kinds):
    """The 95th, to the text and to the scores."""
    own = [each for kind in kinds for each in times.get(kind, ())]
    return [quantiles(each, n=20, method="inclusive")[-1] for each in zip(*own, strict=True)]


def both(figures):
    return "{:.0f} ms, {:.0f} ms".format(*figures)


@pytest.mark.parametrize("task", TASKS)
def test_in_a_document_of_100(tmp_path, report, task):
    request, (today, release) = generated(tmp_path, task, 20, 100, 20), environments(tmp_path)
    before = pressed(release, "", request, tmp_path / "before", 10)
    for workspace in ("compare+scores", "annotate", "review"):
        times = pressed(today, workspace, request, tmp_path / workspace)
        report(
            f"Text, scores: {task}, {workspace}", both(percentiles(times, times.keys() - TEXT_EDITS)), "16 ms, 25 ms"
        )
        if workspace == "compare+scores":
            old, new = (median(each[1] for kind in before for each in own[kind]) for own in (before, times))
            report(
                f"Median to the scores: {task}", f"{new:.0f} ms, release {old:.0f} ms: {old / new:.1f} times", "3 times"
            )
        elif workspace == "annotate" and "text" in times:
            report(f"Text, scores: {task}, a text edit", both(percentiles(times, TEXT_EDITS)), "16 ms, 25 ms")


@pytest.mark.parametrize("task", TASKS)
def test_in_a_document_of_3000(tmp_path, report, task):
    times = pressed(environments(tmp_path)[0], "annotate", generated(tmp_path, task, 1, 3000, 20), tmp_path / "home", 4)
    report(f"Text, scores: {task}, document of 3,000", both(percentiles(times, times.keys() - TEXT_EDITS)), "16 ms")
