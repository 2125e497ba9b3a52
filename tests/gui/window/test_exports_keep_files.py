"""What the window exports replaces no annotations, and shows a team the gold only when asked to."""

import shutil

import pytest
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog

from goldsmith.core.loading.demos import demo_request
from goldsmith.gui.dialogs.tick_list import TickList


@pytest.fixture
def organizer(user):
    return user.open(demo_request("spans"))


def name_file(user, path):
    user.dialog(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    user.type(str(path))
    user.press("Return")


@pytest.mark.parametrize(
    ("command", "name", "asks_first"),
    [
        ("export_report", "out.html", True),
        ("write_patch", "out.json", True),
        ("write_impact", "out.html", True),
        ("save_table", "out.tsv", False),
        ("save_plot", "out.tsv", False),
    ],
)
def test_an_export_onto_annotations_is_refused(organizer, tmp_path, command, name, asks_first):
    gold = organizer.project.gold.path
    shutil.copy(gold, tmp_path / name)
    organizer.press("Ctrl+Right", "A")
    if command == "save_plot":
        organizer.show_tab("Plots")
        organizer.qtbot.waitUntil(organizer.window.commands[command].isEnabled)
    organizer.choose(command)
    if asks_first:
        organizer.dialog(QDialog)
        organizer.press("Return")
    name_file(organizer, tmp_path / name)
    assert "this is an annotation file" in organizer.answer("OK")
    assert (tmp_path / name).read_bytes() == gold.read_bytes()


def test_a_picture_onto_an_input_is_refused(organizer, tmp_path, monkeypatch):
    (picture := tmp_path / "out.svg").hardlink_to(organizer.project.gold.path)
    organizer.choose("export_view")
    dialog = organizer.dialog(QFileDialog)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    organizer.press("Ctrl+A")
    organizer.type(str(picture))
    organizer.press("Return")
    assert "this is an input file" in organizer.answer("OK") and picture.samefile(organizer.project.gold.path)


@pytest.mark.parametrize("with_gold", [False, True])
def test_a_team_sees_the_gold_only_if_the_box_is_ticked(organizer, tmp_path, with_gold):
    organizer.choose("export_report")
    dialog = organizer.dialog(TickList)
    dialog.list.setFocus()
    organizer.press("Space")
    if with_gold:
        dialog.findChild(QCheckBox).setFocus()
        organizer.press("Space")
    organizer.press("Return")
    name_file(organizer, tmp_path / "team.html")
    organizer.qtbot.waitUntil(lambda: organizer.status == "Wrote the report team.html.", timeout=20_000)
    page = (tmp_path / "team.html").read_text(encoding="utf-8")
    assert "<h1>falcon on" in page and ("<mark>" in page, "LOC" in page) == (with_gold, with_gold)
