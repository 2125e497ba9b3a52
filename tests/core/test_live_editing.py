"""Whatever is edited, undone, saved and reopened, nothing is lost and live scores equal scores from scratch."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.loading.signature import signature
from goldsmith.core.storage.journal import Journal
from support.random_edits import content, random_edit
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


class Annotator(RuleBasedStateMachine):
    format_name = ""

    @initialize(bom=st.sampled_from(["", "\ufeff"]), newline=st.sampled_from(["\n", "\r\n"]))
    def start(self, bom, newline):
        self.folder = tempfile.TemporaryDirectory()
        self.request = sample(Path(self.folder.name), self.format_name, bom, newline)
        self.open()
        self.states, self.position = [content(self.project.gold)], 0
        self.saved = self.states[0]
        self.problems = len(self.project.gold.problems)

    def open(self):
        self.project = open_project(self.request)
        self.journal = Journal(self.project)
        assert self.journal.restore() == []

    @rule(seed=st.integers(0, 10**6), times=st.integers(1, 3))
    def edit(self, seed, times):
        generator = random.Random(seed)
        for _ in range(times):
            if random_edit(self.project, generator):
                self.position += 1
                self.states[self.position :] = [content(self.project.gold)]

    @precondition(lambda self: self.position > 0)
    @rule()
    def undo(self):
        assert self.project.undo()
        self.position -= 1

    @precondition(lambda self: self.position < len(self.states) - 1)
    @rule()
    def redo(self):
        assert self.project.redo()
        self.position += 1

    @rule(moves=st.lists(st.sampled_from(["undo", "redo", "edit"]), min_size=3, max_size=6), seed=st.integers(0, 10**6))
    def hesitate(self, moves, seed):
        for number, move in enumerate(moves):
            if move == "edit":
                self.edit(seed + number, 1)
            elif self.position != (0 if move == "undo" else len(self.states) - 1):
                getattr(self, move)()

    @rule()
    def save(self):
        self.journal.save()
        self.saved = self.states[self.position]

    @rule()
    def reopen(self):
        self.journal.close()
        self.open()

    @invariant()
    def window_and_files_hold_what_they_should(self):
        on_disk = read(self.request.gold)
        assert content(self.project.gold) == self.states[self.position]
        assert content(on_disk) == self.saved
        assert len(on_disk.problems) <= self.problems

    def teardown(self):
        if hasattr(self, "journal"):
            self.journal.close()
            self.folder.cleanup()


@pytest.mark.parametrize("name", FORMATS)
def test_edit_undo_redo_save_reopen(name):
    machine = type(f"Annotator_{name}", (Annotator,), {"format_name": name})
    run_state_machine_as_test(machine, settings=settings(max_examples=30, stateful_step_count=30))
