"""Whatever is edited, undone, saved and reopened, nothing is lost and live scores equal scores from scratch."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from goldsmith.core.storage.journal import Journal
from support.random_edits import random_edit
from support.samples import events_demo, sample, snapshot
from support.spans import SAMPLES, spans_sample

FORMATS = ["brat", "tbf", "elevant"]


def request_for(folder, name):
    if name.startswith("spans in "):
        return spans_sample(folder, name.removeprefix("spans in "))
    return events_demo(folder) if name == "demo" else sample(folder, name)


@pytest.mark.parametrize("name", [*FORMATS, "demo", *(f"spans in {name}" for name in SAMPLES)])
@given(seed=st.integers(0, 10**6), steps=st.integers(1, 25))
@settings(max_examples=25)
def test_live_scores_equal_scores_of_the_saved_file(name, seed, steps):
    with tempfile.TemporaryDirectory() as folder:
        request = request_for(Path(folder), name)
        project, generator = open_project(request), random.Random(seed)
        for _ in range(steps):
            generator.choice([project.undo, project.redo, *[lambda: random_edit(project, generator)] * 5])()
        for path, data in project.format.write(project.gold, request.gold).items():
            path.write_bytes(data)
        fresh = open_project(request)

        assert [run.scores for run in project.runs] == [run.scores for run in fresh.runs]
        assert signature(project) == signature(fresh)


@pytest.mark.parametrize("name", FORMATS)
@given(seed=st.integers(0, 10**6))
@settings(max_examples=25)
def test_undoing_everything_gives_the_original_bytes(name, seed):
    with tempfile.TemporaryDirectory() as folder:
        request = sample(Path(folder), name, bom="\ufeff", newline="\r\n")
        original, project, generator = snapshot(request.gold), open_project(request), random.Random(seed)
        journal = Journal(project)
        for _ in range(8):
            random_edit(project, generator)
        journal.save()
        while project.undo():
            pass
        journal.save()
        journal.close()

        assert snapshot(request.gold) == original
