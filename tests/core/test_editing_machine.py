"""Labels, texts, tokens, sentences and documents are edited at random in every format, and nothing is lost."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from goldsmith.core.editing.patches.applying import State, apply, with_derived
from goldsmith.core.editing.patches.diffing import diff
from goldsmith.core.editing.patches.file import patch_bytes
from goldsmith.core.editing.patches.privacy import without_text
from goldsmith.core.loading.gold import open_gold
from goldsmith.core.loading.project import load_waiting, open_project, with_layer
from goldsmith.core.storage.journal import Journal
from goldsmith.core.storage.patches import patch_for
from support.text_edits import EDITABLE, any_edit, everything, request_in

FOLLOW_FROM_EDITS = {"no-mentions", "unscored", "other-layers", "ambiguous-last-column", "unlabelled-documents"}


def files_of(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", EDITABLE)
@given(seed=st.integers(0, 10**6))
@settings(max_examples=10)
def test_undoing_every_edit_gives_the_original_bytes_and_scores(name, seed):
    with tempfile.TemporaryDirectory() as folder:
        project, generator = open_project(request_in(Path(folder), name)), random.Random(seed)
        original, scores, journal = files_of(folder), [run.scores for run in project.runs], Journal(project)
        for _ in range(10):
            any_edit(project, generator)
            generator.choice([journal.save, lambda: [run.scores for run in project.runs], lambda: None])()
        journal.save()
        while project.undo():
            pass
        journal.save()
        journal.close()

        assert files_of(folder) == original
        assert [run.scores for run in project.runs] == scores


def labels(corpus):
    """A patch carries no ids of mentions."""
    whole = corpus.showing(corpus.layers)
    held = (sorted((m.span, m.layer, m.type, m.entity or "") for m in each.mentions) for each in whole.documents)
    return sorted((*each[:3], own) for each, own in zip(everything(corpus), held, strict=True))


@pytest.mark.parametrize("name", EDITABLE)
@given(seed=st.integers(0, 10**6))
@example(seed=4096)
@settings(max_examples=10)
def test_a_patch_carries_every_edit_to_the_original(name, seed):
    with tempfile.TemporaryDirectory() as folder:
        project, generator = open_project(request := request_in(Path(folder), name)), random.Random(seed)
        old, journal, path = project.gold, Journal(project), Path(folder, "patch.json")
        for _ in range(6):
            any_edit(project, generator)
        journal.save()
        request = journal.request()
        journal.close()
        new = open_gold(request, []).gold
        path.write_bytes(patch_bytes(without_text(diff(old, new), old) if seed % 2 else diff(old, new)))
        patched, outcomes = apply(patch_for(old, path).changes, old)

        assert [each.why for each in outcomes if each.state is not State.FITS] == []
        assert labels(with_derived(old, patched)) == labels(new)
        if not seed % 2:
            assert labels(with_derived(new, apply(patch_for(new, path).reversed().changes, new)[0])) == labels(old)


class Annotator(RuleBasedStateMachine):
    format_name = ""

    @initialize()
    def start(self):
        self.folder = tempfile.TemporaryDirectory()
        self.request = request_in(Path(self.folder.name), self.format_name)
        self.open()
        self.request = self.journal.request()
        self.states, self.position = [everything(self.project.gold)], 0
        self.saved = self.states[0]
        self.problems = {each.code for each in self.project.gold.problems}

    def open(self):
        self.project = open_project(self.request, keep_going=True)
        self.journal = Journal(self.project)
        assert self.journal.restore() == []
        load_waiting(self.project)

    @rule(seed=st.integers(0, 10**6), times=st.integers(1, 3))
    def edit(self, seed, times):
        generator = random.Random(seed)
        for _ in range(times):
            if any_edit(self.project, generator):
                self.position += 1
                self.states[self.position :] = [everything(self.project.gold)]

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
        live = self.scores()
        self.journal.close()
        self.open()
        assert self.scores() == live

    def scores(self):
        return [run.full_scores().values for run in self.project.runs]

    @rule(number=st.integers(0, 9))
    def switch_layer(self, number):
        layers = self.project.gold.layers
        self.project.take_view(with_layer(self.project, layers[number % len(layers)].name))
        self.request = self.journal.request()

    @invariant()
    def window_and_files_hold_what_they_should(self):
        on_disk = open_gold(self.request, []).gold
        assert everything(self.project.gold) == self.states[self.position]
        assert everything(on_disk) == self.saved
        assert {each.code for each in on_disk.problems} <= self.problems | FOLLOW_FROM_EDITS
        assert bool(self.journal.files.unsaved_documents()) >= (self.saved != self.states[self.position])

    def teardown(self):
        if hasattr(self, "journal"):
            self.journal.close()
            self.folder.cleanup()


@pytest.mark.parametrize("name", EDITABLE)
def test_edit_undo_redo_save_reopen(name):
    machine = type(f"Annotator_{name}", (Annotator,), {"format_name": name})
    run_state_machine_as_test(machine, settings=settings(max_examples=8, stateful_step_count=20))
