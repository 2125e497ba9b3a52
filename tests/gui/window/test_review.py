"""Reviewing suspects, adjudicating and publishing, with keys and mouse."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLabel

from goldsmith.core.editing import mentions
from goldsmith.core.editing.patches.applying import apply
from goldsmith.core.editing.patches.file import patch_bytes, read_patch
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.core.reviewing.decisions import ReviewOutcome
from goldsmith.core.storage.patches import publication
from goldsmith.gui.dialogs.open_files import OpenDialog
from goldsmith.gui.dialogs.publish import PublishDialog
from support import needs_shared
from support.driver import Driver
from support.editions import said
from support.samples import events_demo
from support.spans import spans_demo
from support.statements import alignment_demo
from support.suspects import REVIEW


def reviewing(user):
    user.press("F7")
    queue = user.page.review.queue
    user.qtbot.waitUntil(lambda: not queue.state, timeout=30_000)
    user.settle()
    return queue


def name_file(user, path):
    user.dialog(QFileDialog)
    user.press("Ctrl+A")
    user.type(str(path))
    user.press("Return")
    user.activate(user.window)


def publish(user, key, path):
    user.press(key)
    user.dialog(PublishDialog)
    user.press("Return")
    name_file(user, path)
    user.qtbot.waitUntil(lambda: path.name in user.status, timeout=30_000)


@needs_shared
def test_twenty_suspects_by_keyboard_a_restart_a_patch_and_a_report(qtbot, tmp_path):
    gold = shutil.copyfile(REVIEW / "wiki-fair-no-coref.benchmark.jsonl", tmp_path / "wiki.benchmark.jsonl")
    request = OpenRequest(gold, tuple(sorted(REVIEW.glob("*.linked_articles.jsonl"))))
    user = Driver(qtbot).open(request)
    original, queue = user.project.gold, reviewing(user)
    assert user.project.log.done == 0
    for number, key in enumerate("12131142111211314121"):
        suspect = queue.current
        assert queue.place == number and user.selection.document_index == suspect.index
        assert user.canvas.viewport().rect().contains(user.point(suspect.span[0][0]))
        user.press(key)
        if key == "4":
            user.pick("Ask the second annotator")
    stopped_at, counts = queue.current.keys, queue.review.counts()
    assert counts == {ReviewOutcome.RIGHT: 12, ReviewOutcome.TAKEN: 4, ReviewOutcome.BOTH: 2, ReviewOutcome.UNSURE: 2}
    user.press("Ctrl+S")
    user.close()

    user = Driver(qtbot).open(request)
    queue = reviewing(user)
    assert (queue.current.keys, queue.review.counts()) == (stopped_at, counts)
    assert user.page.review.progress.text().startswith("20 judged")
    assert "unsure: Ask the second annotator" in [user.page.review.cells(row)[1] for row in range(len(queue.entries))]
    publish(user, "F8", tmp_path / "fixes.json")
    publish(user, "Shift+F8", tmp_path / "impact.html")

    patch = read_patch(tmp_path / "fixes.json")
    assert len(patch.changes) == 6 and all("systems" in each.reason and each.author for each in patch.changes)
    assert said(apply(patch.changes, original)[0]) == said(user.project.gold)
    page = (tmp_path / "impact.html").read_text("utf-8")
    assert "6 corrections" in page and user.scores(user.project.task.ranking_key("IGNORED"))["wat"] in page
    user.close()


@pytest.fixture
def reviewer(user, tmp_path):
    return user.open(spans_demo(tmp_path))


def test_undo_brings_a_taken_suspect_back_and_a_verdict_can_be_changed(reviewer):
    reviewer.press("1")
    assert "Start the review first" in reviewer.status
    queue = reviewing(reviewer)
    reviewer.press("2", "1", "9", "3")
    assert "The scores stay" in reviewer.status and reviewer.project.log.done == 1
    assert queue.review.counts() == {ReviewOutcome.TAKEN: 1, ReviewOutcome.BOTH: 1}
    reviewer.press("Ctrl+Z")
    assert (queue.place, queue.review.counts()) == (0, {ReviewOutcome.BOTH: 1})


def shown_words(user):
    widgets = (
        each
        for each in user.window.findChildren(QLabel) + user.window.findChildren(QAbstractButton)
        if each.isVisible()
    )
    boxes = (each.currentText() for each in user.window.findChildren(QComboBox) if each.isVisible())
    return " ".join([*(f"{each.text()} {each.accessibleName()}" for each in widgets), *boxes])


@pytest.mark.parametrize("demo", [events_demo, alignment_demo])
def test_a_blind_review_shows_no_system_even_after_a_restart(user, tmp_path, demo):
    request = demo(tmp_path)
    names = [run.name for run in user.open(request).project.runs]
    reviewing(user)
    assert any(name in shown_words(user) for name in names)
    user.click_button(user.page.review, "Blind")
    user.window.show_session(None)
    user.open(request)

    for key in ("F7", "F6", "Ctrl+Down", "1", "2", "1"):
        reviewing(user) if key == "F7" else user.press(key)
        assert not any(name in shown_words(user) + user.status for name in names), shown_words(user)
        assert not user.page.panels.scores.isVisible()
    user.click_button(user.page.review, "Blind")
    user.show_tab("Scores")
    assert user.page.panels.scores.isVisible() and user.selection.run


def test_a_sample_gives_an_estimate_of_the_errors_left(reviewer):
    queue = reviewing(reviewer)
    reviewer.click_button(reviewer.page.review, "Mix in")
    reviewer.click_row(reviewer.page.review.list, next(n for n, e in enumerate(queue.entries) if e.is_sample))
    reviewer.press("F7")
    assert queue.current.is_sample
    reviewer.press("2")
    assert "There is no proposal" in reviewer.status
    reviewer.press("Del", "0")
    while not queue.current.is_sample:
        reviewer.press("0")
    reviewer.press("1")

    assert "(95%: " in (progress := reviewer.page.review.progress.text()) and "1 of 2 sampled" in progress


def test_a_colleagues_patch_is_reviewed_change_by_change_and_a_conflict_stays(reviewer, tmp_path):
    theirs = open_project(spans_demo(tmp_path / "theirs"))
    theirs.author = "Omar"
    for mention in theirs.gold.documents[0].mentions[:3]:
        theirs.edit("Retype", {0: mentions.update(theirs.gold.documents[0], mention.key, type="WORK")}, "It is a work.")
    patch = tmp_path / "omar.json"
    patch.write_bytes(patch_bytes(publication(theirs.gold, theirs.log.entries).patch))
    reviewer.click_text(theirs.gold.documents[0].mentions[0].text)
    reviewer.press("T")
    reviewer.pick_label("SONG")

    reviewer.drop(patch)
    assert "1 conflict" in reviewer.answer("Review one by one")
    reviewing(reviewer)
    assert "Conflict" in reviewer.page.review.card.warning.text()
    reviewer.press("2")
    assert reviewer.status.startswith("Not done. Conflict")
    reviewer.press("1", "2", "1")
    types = [each.type for each in reviewer.project.gold.documents[0].mentions[:3]]
    assert types[:2] == ["SONG", "WORK"] and types[2] != "WORK"
    assert (reviewer.project.log.next_undo.author, reviewer.project.log.next_undo.edit.reason) == (
        "Omar",
        "It is a work.",
    )

    reviewer.choose("revert_patch")
    name_file(reviewer, patch)
    reviewer.answer("Revert the 1")
    assert "WORK" not in [each.type for each in reviewer.project.gold.documents[0].mentions]

    patch.write_text(
        json.dumps(json.loads(patch.read_text("utf-8")) | {"gold": {"name": "x", "format": "tbf"}}), encoding="utf-8"
    )
    reviewer.drop(patch)
    assert "for another gold" in reviewer.answer("OK")


def test_annotators_are_compared_and_adjudicated(user, tmp_path):
    files = spans_demo(tmp_path).systems
    user.choose("open_peers")
    dialog = user.dialog(OpenDialog)
    user.fill(dialog.gold, files[0])
    dialog.add_systems(list(files[1:]))
    user.confirm(dialog.open_button)
    panel = user.wait_until_open().page.panels.agreement
    user.qtbot.waitUntil(lambda: bool(panel.rows))
    assert panel.isVisible() and [row[0] for row in panel.rows[:2]] == ["All annotators", "falcon and heron"]

    user.click_button(panel.controls, "Adjudicate")
    name_file(user, tmp_path / "agreed.conll")
    user.qtbot.waitUntil(lambda: bool(user.page) and user.project.gold.path.name == "agreed.conll", timeout=20_000)
    queue = reviewing(user.wait_until_open())
    assert all(run.total["strict.tp"] == user.project.runs[0].total["strict.tp"] for run in user.project.runs)

    user.click_row(user.page.review.list, next(n for n, each in enumerate(queue.entries) if each.proposals[1:]))
    second, index = queue.current.proposals[1].answer, queue.current.index
    user.press("5")
    assert (second.span, second.type) in [(m.span, m.type) for m in user.project.gold.documents[index].mentions]
