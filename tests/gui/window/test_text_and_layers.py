"""Correcting texts, tokens, sentences and documents, and working in several layers."""

import shutil

from PySide6.QtWidgets import QFileDialog

from goldsmith.core import score
from goldsmith.core.editing.patches.file import patch_bytes
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.patches import publication
from goldsmith.gui.dialogs.columns import ColumnsDialog
from goldsmith.gui.dialogs.new_document import NewDocumentDialog
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.layered import HIPE, layered_sample
from support.samples import events_demo, snapshot, write


def replayed(user, original, tmp_path):
    patch = tmp_path / "patch.json"
    patch.write_bytes(patch_bytes(publication(user.project.gold, user.project.log.entries).patch))
    assert goldsmith("apply", original, patch, "-o", tmp_path / "replayed").exit_code == 0
    return (tmp_path / "replayed").read_bytes()


def switch(user, layer):
    old = user.page
    user.choose_in(user.window.toolbar.layer, layer)
    user.qtbot.waitUntil(lambda: user.page is not old and user.project.gold.shown[0].name == layer)
    user.wait_until_open()


@needs_shared
def test_a_typo_two_tokens_and_a_sentence_of_wnut_with_seven_systems(user, tmp_path):
    folder = CONFORMANCE / "columns" / "wnut17"
    original, systems = folder / "emerging.test.annotated", tuple(sorted((folder / "submissions").iterdir()))
    gold = shutil.copyfile(original, tmp_path / "gold")
    before = user.open(OpenRequest(gold, systems)).scores("strict.micro.f1")

    user.select_text("soldier")
    user.press("F2")
    user.type("soldiers")
    user.press("Return")
    user.select_text("gt ;")
    user.press("Ctrl+Shift+T")
    user.select_text("was killed")
    user.press("Alt+Return", "Ctrl+S")

    assert gold.read_text("utf-8").startswith("&\tO\ngt;\tO\n*\tO\nThe\tO\nsoldiers\tO\n\nwas\tO\n")
    assert len(before) == 7 and user.scores("strict.micro.f1") == before
    assert user.page.documents.list.model().rowCount() == 1288 and user.selection.document.text.startswith("was killed")
    assert {run.name: f"{100 * run.scores['strict.micro.f1']:.2f}" for run in score(gold, *systems).runs} == before
    assert replayed(user, original, tmp_path) == gold.read_bytes()
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert gold.read_bytes() == original.read_bytes()


def test_two_layers_of_a_hipe_file_are_edited_and_saved_together(user, tmp_path):
    request = layered_sample(tmp_path, "hipe")
    user.open(request).click_text("Tarn")
    user.press("Del")
    assert "NE-FINE-LIT and NEL-LIT" in user.answer("Carry along")
    assert user.scores("hipe.strict.micro.f1") == {"run": "57.14"}

    switch(user, "NE-FINE-LIT")
    user.click_text("Ilse")
    user.press("T")
    user.pick_label("pers.author")
    user.press("Ctrl+S")
    edited = HIPE.replace("pers.ind", "pers.author").replace(
        "Tarn,\tB-loc\t_\tB-loc.adm.town\t_\t_\tO\tQ22", "Tarn,\tO\t_\tO\t_\t_\tO\t_"
    )

    assert request.gold.read_text("utf-8") == edited and len(user.project.log.entries) == 2
    assert replayed(user, write(tmp_path / "original", HIPE), tmp_path) == request.gold.read_bytes()


def test_a_stray_key_or_escape_changes_no_text(user, tmp_path):
    user.open(layered_sample(tmp_path, "hipe")).select_text("thanked")
    user.type("zz")
    user.press("F2")
    user.type("nat")
    user.press("Escape")

    assert not user.project.log.entries and not user.picker


def test_a_token_is_split_at_a_chosen_place(user, tmp_path):
    user.open(layered_sample(tmp_path, "hipe")).click_text("Tarn")
    user.press("Ctrl+T", "Return")

    assert [each.text for each in user.selection.document.tokens.tokens][11:13] == ["Tarn", ","]


def test_documents_come_and_go_and_bare_systems_are_realigned(user, tmp_path):
    request = events_demo(tmp_path)
    user.open(request).press("F7", "F9")
    user.choose("add_document")
    dialog = user.dialog(NewDocumentDialog)
    user.type("night-ferry")
    user.press("Tab")
    user.type("The tide fell.")
    user.click(dialog.add_button)
    assert "already" in dialog.refusal.text()
    dialog.name.setText("tide")
    user.click(dialog.add_button)
    user.activate(user.window)
    assert user.selection.document.id == "tide"

    user.show_document("mayoral-vote")
    user.choose("remove_document")
    user.answer("Remove")
    user.show_document("harbour-strike")
    user.press("Shift+F2", "Ctrl+A")
    user.pick("strike")
    user.press("Ctrl+S")
    assert "3 systems will no longer fit" in user.answer("Save and write")
    (folder := tmp_path / "copies").mkdir()
    user.dialog(QFileDialog)
    user.press("Ctrl+A")
    user.type(str(folder))
    user.press("Return")

    names = {name.partition(".")[0] for name in snapshot(request.gold)}
    assert {"tide", "strike"} <= names and not {"mayoral-vote", "harbour-strike"} & names
    assert "#BeginOfDocument strike" in (folder / "beacon.tbf").read_text("utf-8")


def test_the_window_asks_what_an_unclear_last_column_is(user, tmp_path):
    user.window.opener.open(
        OpenRequest(write(tmp_path / "two", "Ann B-PER O\nsails O B-ACT\n\nBo B-PER O\nrows O B-ACT\n"))
    )
    dialog = user.dialog(ColumnsDialog)
    assert dialog.preview.item(1, 2).text() == "B-ACT"
    user.click_button(dialog, "A system's prediction")
    user.qtbot.waitUntil(lambda: user.page is not None and bool(user.project.runs))

    assert user.project.runs[0].scores.values["strict.micro.system"] == 2
