"""Open, correct, see the scores move, undo, redo, save, and get the same from the command line."""

import json
import shutil
from pathlib import Path

from goldsmith.core.project import OpenRequest
from goldsmith.core.scoring import Verdict
from goldsmith.core.tasks import linking
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.samples import events_demo


def from_command_line(request, key):
    output = goldsmith("score", request.gold, *request.systems, "--json").stdout
    return {run["name"]: f"{run['scores'][key] * 100:.2f}" for run in json.loads(output)["runs"]}


def undo_redo_and_save(user, request, key, before):
    after = user.scores(key)
    assert all(after[name] != before[name] for name in before)
    assert all(change[0] in "+−" for change in user.scores(key, is_change=True).values())
    user.press("Ctrl+Z")
    assert user.scores(key) == before == from_command_line(request, key)
    assert set(user.scores(key, is_change=True).values()) == {"–"}
    user.press("Ctrl+Shift+Z", "Ctrl+S")
    assert user.scores(key) == after == from_command_line(request, key)


@needs_shared
def test_msnbc(user, tmp_path, monkeypatch):
    monkeypatch.setattr(linking, "has_tokenizer", lambda: False)
    folder, key = CONFORMANCE / "entity-linking", "IGNORED.mention_types.all.f1"
    gold = Path(shutil.copyfile(folder / "benchmarks/msnbc.benchmark.jsonl", tmp_path / "msnbc.benchmark.jsonl"))
    request = OpenRequest(gold, tuple(sorted(folder.glob("evaluation-results/*/*.msnbc.linked_articles.jsonl"))))
    before, lines = user.open(request).scores(key), gold.read_bytes().splitlines()
    assert len(before) == 5

    user.click_text("ATLANTA")
    user.press("E")
    user.pick("general electric")

    assert (user.selection.mention.entity, user.selection.mention.name) == ("Q54173", "General Electric")
    assert "Q43229" in user.selection.mention.type
    undo_redo_and_save(user, request, key, before)
    assert gold.read_bytes().splitlines()[1:] == lines[1:]


def test_brat_gold_against_tbf_systems(user, tmp_path):
    request, key = events_demo(tmp_path), "mention.mention_type.micro.f1"
    before = user.open(request).scores(key)

    user.click_text("fired")
    user.press("T")
    user.pick("attack")

    assert user.mention("fired").type == "Conflict_Attack"
    undo_redo_and_save(user, request, key, before)


def test_stepping_visits_every_disagreement_once_across_documents(user, tmp_path):
    selection = user.open(events_demo(tmp_path)).selection
    errors = [
        (index, case)
        for index in range(len(user.project.gold.documents))
        for case in selection.cases(selection.run, index)
        if case.look.is_error
    ]
    visited = []
    for key in ["Ctrl+Right"] * (len(errors) + 1) + ["Ctrl+Left"]:
        user.press(key)
        visited.append((selection.document_index, selection.case))

    assert visited == [*errors, errors[0], errors[-1]]
    assert sum(user.page.documents.model.counts) == sum(case.verdict.is_error for _, case in errors)


def test_taking_every_answer_makes_the_system_perfect(user, tmp_path):
    selection = user.open(events_demo(tmp_path)).show_system("beacon").selection
    taken = set()
    for _ in range(sum(len(selection.filter(selection.run).stops(n)) for n in range(len(user.project.gold.documents)))):
        user.press("Ctrl+Right")
        taken.add(selection.case.verdict)
        user.click_button(user.page.inspector, "Take the system's answer")
        user.go_ahead()

    assert taken >= {Verdict.WRONG, Verdict.PARTIAL, Verdict.MISSED, Verdict.SPURIOUS}
    assert user.scores("mention.mention_type.micro.f1")["beacon"] == "100.00"
    assert user.standings["beacon"].movement == 1


def test_a_click_on_a_cell_draws_that_system_and_matching(user, tmp_path):
    scores = user.open(events_demo(tmp_path)).page.panels.scores
    user.show_tab("Scores")
    run = scores.model.rows[2].standing.run
    user.click_row(scores.table, 2, 0)

    assert (user.selection.run, user.selection.matching) == (run, "plain")
    assert user.window.toolbar.system.currentText() == run.name
