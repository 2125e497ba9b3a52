"""The Problems panel: grouped, current, and with fixes that can be undone."""

import pytest

from goldsmith.core.project import OpenRequest
from support import CONFORMANCE, needs_shared
from support.samples import write

TEXT = "Ada met Bob and Eve in Rome."
ANN = "T1\tPER 0 4\tAda \nT2\tPER 7 11\t Bob\nT3\tPER 15 19\t Eve\nT4\tLOC 23 26\tRom\n"


@pytest.fixture
def annotator(user, tmp_path):
    write(tmp_path / "gold/a.txt", TEXT)
    write(tmp_path / "gold/a.ann", ANN)
    write(tmp_path / "gold/annotation.conf", "[entities]\nPER|Person\nLOC\n")
    user.open(OpenRequest(tmp_path / "gold"))
    user.show_tab("Problems")
    user.qtbot.waitUntil(lambda: bool(codes(user)))
    return user


def codes(user):
    return [problem.code for problem in user.page.panels.problems.current()]


def test_a_group_unfolds_and_a_row_leads_to_its_mention(annotator):
    panel = annotator.page.panels.problems
    assert [panel.table.cells(row)[2:4] for row in range(len(panel.rows))] == [["Warning", "3 fixes"], ["Note", ""]]

    annotator.click_row(panel.table, 0)
    annotator.press("Down", "Down")
    assert (len(panel.rows), annotator.selection.mention.id) == (5, "T2")
    annotator.press("Up", "Up", "Space", "Down")
    assert annotator.selection.mention.id == "T4" and not annotator.window.commands["fix_problem"].isEnabled()

    annotator.press("Alt+Down")
    assert "span-splits-word" not in codes(annotator)


def test_one_fix_or_all_alike_are_one_step_each(annotator, tmp_path):
    panel = annotator.page.panels.problems
    annotator.click_row(panel.table, 0)
    annotator.click_button(panel.controls, "Fix")
    assert codes(annotator).count("span-edge-whitespace") == 2

    annotator.press("Ctrl+Shift+J", "Ctrl+S")
    assert (
        (tmp_path / "gold/a.ann")
        .read_text("utf-8")
        .startswith("T1\tPER 0 3\tAda\nT2\tPER 8 11\tBob\nT3\tPER 16 19\tEve\n")
    )
    annotator.press("Ctrl+Z")
    assert codes(annotator).count("span-edge-whitespace") == 2


@needs_shared
def test_an_off_by_one_span_of_the_oke_gold_is_repaired_and_the_score_moves(user, tmp_path):
    original = CONFORMANCE / "oke/real/train-task1.ttl"
    gold = write(tmp_path / "gold.ttl", original.read_bytes().decode())
    user.open(OpenRequest(gold, (CONFORMANCE / "oke/perturbed/train-task1-light.ttl",)))
    user.show_tab("Problems")
    panel = user.page.panels.problems
    user.qtbot.waitUntil(lambda: "anchor-mismatch" in codes(user), timeout=20_000)

    def row_of(words):
        return next(row for row in range(len(panel.rows)) if words in panel.table.cells(row)[-1])

    user.click_row(panel.table, row_of("12 like this"))
    user.click_row(panel.table, row_of("“Messina”"))
    assert user.selection.mention.text == "essina,"
    user.click_button(panel.controls, "Fix")
    assert (user.selection.mention.text, codes(user).count("anchor-mismatch")) == ("Messina", 11)
    assert user.scores("global.micro.f1", is_change=True)["train-task1-light"] != "–"

    user.press("Ctrl+S")
    before, after = (path.read_bytes().splitlines() for path in (original, gold))
    changed = [b" ".join(new.split()) for old, new in zip(before, after, strict=True) if old != new]
    assert len(changed) == 3 and changed[0].endswith(b"sentence-121#char=107,114>")
