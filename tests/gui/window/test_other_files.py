"""Files that nobody here prepared, and files that change behind the window's back."""

import json
import shutil

from PySide6.QtWidgets import QFileDialog

from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.open_files import OpenDialog
from support import CONFORMANCE, needs_shared
from support.commands import goldsmith
from support.nif_service import people
from support.samples import sample, snapshot, write

F1 = "strict.micro.f1"


def retype(user, words, label):
    user.click_text(words)
    user.press("T")
    user.pick_label(label)


@needs_shared
def test_a_correction_to_wnut17_moves_all_seven_scores(user, tmp_path):
    folder = shutil.copytree(CONFORMANCE / "columns" / "wnut17", tmp_path / "wnut17", copy_function=shutil.copyfile)
    folder.chmod(0o755)
    user.drop(folder)
    user.confirm(user.dialog(OpenDialog).open_button)
    before = user.wait_until_open(60_000).scores(F1)
    assert sorted(before.values()) == ["26.30", "37.06", "38.35", "39.98", "40.42", "40.78", "41.86"]

    project = user.project
    index, mention = next(
        (index, mention)
        for index, document in enumerate(project.gold.documents)
        for mention in document.mentions
        if all(
            (mention.span, "person") in [(m.span, m.type) for m in run.predictions[index].mentions]
            for run in project.runs
        )
        if mention.type == "person"
    )
    user.show_document(project.gold.documents[index].id)
    retype(user, mention.text, "group")
    user.press("Ctrl+S")
    saved = json.loads(goldsmith("score", folder, "--json").stdout)["runs"]

    assert all(user.scores(F1)[name] != figure for name, figure in before.items())
    assert user.scores(F1) == {run["name"]: f"{100 * run['scores'][F1]:.2f}" for run in saved}


def test_an_edit_follows_its_sentence_when_another_is_added_on_top(user, tmp_path):
    gold = write(tmp_path / "gold.conll", "Paris B-LOC\nsings O\n")
    retype(user.open(OpenRequest(gold)), "Paris", "PER")
    write(gold, "Spain B-LOC\nwins O\n\nParis B-LOC\nsings O\n")
    user.press("Ctrl+S")
    user.answer("Reload")
    user.wait_until_open().press("Ctrl+S")

    assert gold.read_text("utf-8") == "Spain B-LOC\nwins O\n\nParis B-PER\nsings O\n"


def test_a_save_asks_where_a_renamed_folder_is(user, tmp_path):
    request = sample(tmp_path, "brat")
    user.open(request).show_document("raid")
    retype(user, "raid", "Storm")
    moved = request.gold.rename(tmp_path / "renamed")
    user.press("Ctrl+S")
    assert "is gone from the disk" in user.answer("Find the new place")
    user.dialog(QFileDialog)
    user.type(str(moved))
    user.press("Return")
    user.qtbot.waitUntil(lambda: "Storm" in (moved / "raid.ann").read_text("utf-8"), timeout=20_000)

    assert not request.gold.exists() and user.project.gold.path == moved


def test_rdf_xml_is_rewritten_only_after_a_question_and_keeps_its_comments(user, tmp_path):
    gold = tmp_path / "gold.rdf"
    goldsmith("convert", people(tmp_path / "source.ttl", "Ada met Bob."), gold)
    write(gold, gold.read_text("utf-8").replace("<rdf:RDF", "<!-- Licence: CC0 -->\n<rdf:RDF", 1))
    before = snapshot(tmp_path)
    user.open(OpenRequest(gold)).click_text("Bob")
    user.press("Del", "Ctrl+S")
    assert "anew" in user.answer("Cancel") and snapshot(tmp_path) == before
    user.press("Ctrl+S")
    user.answer("Save")

    assert "<!-- Licence: CC0 -->" in gold.read_text("utf-8") and snapshot(tmp_path) != before
