import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from goldsmith.core.loading.project import open_project
from goldsmith.core.storage.journal import Journal
from support.editing_process import state
from support.samples import sample, snapshot

KILLS = int(os.environ.get("GOLDSMITH_KILLS", "50"))


@pytest.mark.parametrize(
    ("name", "kills"), [("brat", 2 * KILLS // 5), ("tbf", 3 * KILLS // 10), ("elevant", 3 * KILLS // 10)]
)
def test_no_confirmed_edit_is_lost_and_no_file_damaged_by_a_kill(name, kills, tmp_path):
    request, generator = sample(tmp_path, name), random.Random(name)
    first_names = set(snapshot(request.gold))
    known_problems = {each.code for each in open_project(request).gold.problems}
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    seen, names = set(), set()
    for seed in range(kills):
        command = [sys.executable, "-m", "support.editing_process", request.gold, request.systems[0], str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            lines = [process.stdout.readline() for _ in range(5)]
            time.sleep(generator.uniform(0, 0.05))
            assert process.poll() is None
            process.kill()
            lines += process.stdout.readlines()
        reports = [line.split() for line in lines if line.endswith("\n")]
        # An edit that was under way may or may not have been recorded.
        allowed = {reports[-1][1], next(value for word, value in reversed(reports) if word == "confirmed")}

        project = open_project(request, keep_going=True)
        journal = Journal(project)
        refused = journal.restore()
        journal.close()
        assert refused == []
        assert {each.code for each in project.gold.problems} <= known_problems | {"no-mentions", "unscored"}
        assert state(project.gold) in allowed
        seen.add(state(project.gold))
        names.add(frozenset(snapshot(request.gold)))
    assert len(seen) > kills // 2
    if name == "brat":  # Files have been created and deleted.
        assert len(names) > 2 and not frozenset.intersection(*names) >= first_names
