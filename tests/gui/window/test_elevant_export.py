"""ELEVANT's files from the window."""

import json

import pytest
from PySide6.QtWidgets import QMessageBox

from goldsmith.core.tasks import linking
from goldsmith.gui.dialogs.open_files import OpenDialog
from goldsmith.gui.extensions.linking import ElevantDialog
from support.results import results_folder
from support.samples import sample, write

POOR = "evaluation-results/poor/poor.news.linked_articles.jsonl"


@pytest.fixture
def folder(user, tmp_path, monkeypatch):
    monkeypatch.setattr(linking, "has_tokenizer", lambda: False)
    user.drop(results_folder(tmp_path / "results"))
    user.wait_until_open().show_document("8")
    user.click_text("New York")
    user.press("Del")
    return tmp_path / "results"


def last_labels(path):
    return json.loads(path.read_bytes().splitlines()[-1])["labels"]


def test_a_save_offers_refreshed_copies_once(user, folder):
    banner = user.page.banner
    user.click_button(banner, "Dismiss")  # It offers the entities' names.
    user.canvas.setFocus()
    user.press("Ctrl+S")
    user.click_button(banner, "Write refreshed copies")
    user.confirm(user.dialog(ElevantDialog).write_button)

    assert "null or approximate" in user.answer("OK")
    assert last_labels(folder.parent / "elevant-refreshed" / POOR) == [] != last_labels(folder / POOR)
    assert not list(folder.parent.glob("elevant-refreshed/*/*/*.wiki.*"))
    user.press("Ctrl+S")
    assert banner.isHidden()


def test_the_originals_are_replaced_only_after_a_save_and_a_yes(user, folder):
    def write_in_place():
        user.choose("export_elevant")
        dialog = user.dialog(ElevantDialog)
        user.fill(dialog.target, folder)
        user.press("Return")
        return dialog

    dialog = write_in_place()
    user.qtbot.waitUntil(lambda: "save it first" in dialog.status.text())
    user.press("Esc")
    user.activate(user.window)
    user.press("Ctrl+S")
    dialog = write_in_place()
    user.answer("Cancel")
    assert last_labels(folder / POOR)
    user.confirm(dialog.write_button)
    user.click_button(user.dialog(QMessageBox), "Replace")
    user.qtbot.waitUntil(lambda: user.status.startswith("Wrote"))
    assert last_labels(folder / POOR) == []


def test_other_tasks_are_told_why_not(brat):
    action = brat.window.commands["export_elevant"]

    assert not action.isEnabled() and "format and task" in action.toolTip()


def test_recorded_cases_survive_files_and_options(user, tmp_path):
    answer = {"entity_id": "Q1384", "name": "New York State", "type": "Q27096213"}
    write(
        tmp_path / "system.eval_cases.jsonl", json.dumps([{"text": "", "error_labels": {}, "predicted_entity": answer}])
    )
    before = user.open(sample(tmp_path, "elevant")).project
    user.choose("change_files")
    user.confirm(user.dialog(OpenDialog).open_button)
    user.qtbot.waitUntil(lambda: user.project is not before)

    assert user.project.entity("Q1384").name == "New York State"
