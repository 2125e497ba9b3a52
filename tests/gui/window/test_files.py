"""Opening, saving, and everything that can go wrong on the way."""

import json
import sys
import threading

import pytest
from PySide6.QtWidgets import QMessageBox

from goldsmith.core.formats import read
from goldsmith.core.loading.project import open_project
from goldsmith.core.project import OpenRequest
from goldsmith.gui.app.crashes import CrashReporter
from goldsmith.gui.controllers import open_files
from goldsmith.gui.dialogs.convert import ConvertDialog
from goldsmith.gui.dialogs.new_gold import NewGoldDialog
from goldsmith.gui.dialogs.open_files import OpenDialog
from goldsmith.gui.state.settings import settings
from support.driver import Driver
from support.results import without_arguments
from support.samples import ANN, ARTICLES, SYSTEM_TBF, TBF, jsonl, sample, snapshot, write

F1 = "mention.plain.micro.f1"


def retype_raid(user):
    user.click_text("raid")
    user.press("T")
    user.pick_label("Storm")


def test_dropped_files_are_recognised_and_a_bad_one_does_not_stop_the_rest(user, tmp_path):
    request = sample(tmp_path, "brat")
    partial = write(tmp_path / "partial.tbf", SYSTEM_TBF[: SYSTEM_TBF.index("#BeginOfDocument calm")])
    user.drop(request.systems[0], request.gold, partial, write(tmp_path / "cut.tbf", TBF[:60]))
    dialog = user.dialog(OpenDialog)
    user.qtbot.waitUntil(dialog.open_button.isEnabled)

    assert dialog.gold.path() == request.gold
    assert dialog.summary.text().startswith("brat · 2 documents")
    assert "Event nuggets" in dialog.task.currentText()
    statuses = [dialog.systems.topLevelItem(row).text(2) for row in range(3)]
    assert statuses[:2] == ["2 of 2 pair", "1 of 2 pair, 1 warning"]
    assert statuses[2].startswith("Line 3: a mention needs 7")

    user.click(dialog.open_button)
    assert [name for name, each in user.wait_until_open().standings.items() if each.rank] == ["system"]
    assert "cut.tbf, line 3" in user.page.banner.message.text()


def test_a_typed_path_opens_and_is_offered_again_as_recent(user, tmp_path):
    request = sample(tmp_path, "elevant")
    user.press("Ctrl+O")
    dialog = user.dialog(OpenDialog)
    user.fill(dialog.gold, tmp_path / "absent.jsonl")
    user.qtbot.waitUntil(lambda: "no such file" in dialog.summary.text())
    user.fill(dialog.gold, request.systems[0])
    user.confirm(dialog.open_button)
    user.wait_until_open().press("Ctrl+W")
    assert user.page is None

    user.click_button(user.window.centralWidget(), "system.jsonl")
    assert [run.name for run in user.wait_until_open().project.runs] == ["system"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "gold.jsonl: there is no such file"),
        ("", "gold.jsonl, line 1: the file is empty"),
        (jsonl(ARTICLES)[:-9], "gold.jsonl, line 2: not valid JSON"),
        ("<html><b>", "gold.jsonl, line 1: not a format that Goldsmith reads"),
    ],
    ids=["missing", "empty", "cut off", "wrong kind"],
)
def test_a_bad_gold_gives_a_message_and_leaves_the_open_one(brat, tmp_path, text, message):
    project = brat.project
    if text is not None:
        write(tmp_path / "gold.jsonl", text)
    brat.window.opener.open(OpenRequest(tmp_path / "gold.jsonl"))

    assert message in brat.answer("OK")
    assert brat.project is project
    assert brat.page.isVisible()


def test_loading_runs_off_the_ui_thread_and_can_be_cancelled(user, tmp_path, monkeypatch):
    threads, stopped = [], threading.Event()

    def endless(request, report, memory):
        threads.append(threading.current_thread())
        try:
            while not stopped.wait(0.01):
                report("Reading", 0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(open_files, "open_session_for_window", endless)
    user.window.opener.open(sample(tmp_path, "tbf"))
    user.qtbot.waitUntil(lambda: bool(threads))
    user.click(user.window.loading.cancel_button)

    assert stopped.wait(5)
    assert threads != [threading.main_thread()]
    assert (user.window.loading, user.page) == (None, None)


def test_systems_are_added_removed_and_reloaded_when_they_change(brat, tmp_path):
    retype_raid(brat)
    second = write(tmp_path / "second.tbf", SYSTEM_TBF)
    brat.drop(second)
    brat.qtbot.waitUntil(lambda: len(brat.project.runs) == 2)
    assert brat.project.runs[0].scores == brat.project.runs[1].scores
    assert brat.project.runs[0].totals().at_opening.scores == brat.project.runs[1].totals().at_opening.scores

    brat.choose("remove_system")
    before = brat.scores(F1)
    assert list(before) == ["second"]
    write(second, SYSTEM_TBF.replace("77,83", "64,70"))
    brat.qtbot.waitUntil(lambda: brat.scores(F1) != before)


def test_save_as_tbf_lists_the_losses_and_the_export_goes_out_of_date(brat, tmp_path):
    target = tmp_path / "out.tbf"
    brat.press("Ctrl+Shift+S")
    dialog = brat.dialog(ConvertDialog)
    brat.fill(dialog.target, target)
    brat.qtbot.waitUntil(dialog.write_button.isEnabled)
    assert "event arguments: 3" in dialog.losses.toPlainText()
    assert dialog.preview.toPlainText().startswith("#BeginOfDocument")
    brat.click(dialog.write_button)
    brat.activate(brat.window)

    retype_raid(brat)
    assert "Editing gold (brat)" in brat.window.summary.text()
    assert "out.tbf is outdated" in brat.window.summary.text()
    brat.press("Ctrl+E")
    assert "out.tbf is up to date" in brat.window.summary.text()
    exported = open_project(OpenRequest(target, (tmp_path / "system.tbf",)))
    assert exported.runs[0].scores.values == without_arguments(brat.project.runs[0].scores.values)


def test_save_as_asks_before_replacing_a_file(elevant, tmp_path):
    target = write(tmp_path / "other.jsonl", "precious")
    elevant.press("Ctrl+Shift+S")
    dialog = elevant.dialog(ConvertDialog)
    elevant.fill(dialog.target, target)
    elevant.confirm(dialog.write_button)
    elevant.answer("Cancel")
    assert target.read_bytes() == b"precious"

    elevant.click(dialog.write_button)
    elevant.answer("Replace")
    assert target.read_bytes() == (tmp_path / "gold.jsonl").read_bytes()
    assert elevant.window.windowTitle().startswith("other.jsonl")


def test_new_gold_from_plain_texts(user, tmp_path):
    write(tmp_path / "texts/one.txt", "Bob sings.")
    user.press("Ctrl+N")
    dialog = user.dialog(NewGoldDialog)
    user.fill(dialog.texts, tmp_path / "texts")
    user.fill(dialog.target, tmp_path / "gold")
    user.confirm(dialog.create_button)
    user.wait_until_open().select_text("sings")
    user.press("N")
    user.pick_label("Verb")
    user.press("Ctrl+S")

    assert snapshot(tmp_path / "gold") == {"one.txt": b"Bob sings.", "one.ann": b"T1\tVerb 4 9\tsings\n"}


def test_new_gold_from_a_systems_output(user, tmp_path):
    system = sample(tmp_path, "elevant").systems[0]
    user.press("Ctrl+N")
    dialog = user.dialog(NewGoldDialog)
    user.fill(dialog.output, system)
    user.fill(dialog.target, tmp_path / "new.jsonl")
    user.confirm(dialog.create_button)
    user.wait_until_open()

    labels = json.loads((tmp_path / "new.jsonl").read_bytes().splitlines()[0])["labels"]
    assert [(each["entity_id"], each["name"]) for each in labels] == [
        ("Q42462", "York"),
        ("Q1", "Unknown"),
        ("Q9", "Unknown"),
    ]


def test_unsaved_edits_are_offered_back_and_can_be_undone_after_a_restart(brat, tmp_path):
    request = brat.page.opened.journal.request()
    retype_raid(brat)
    brat.press("Ctrl+W")
    brat.answer("Keep for later")
    brat.window.opener.open(request)

    assert "1 unsaved edit" in brat.answer("Restore")
    brat.wait_until_open().show_document("raid")
    assert brat.mention("raid").type == "Storm"
    brat.press("Ctrl+Z")
    assert brat.mention("raid").type == "Conflict_Attack"


@pytest.mark.parametrize(
    ("choice", "stays_open", "is_saved"), [("Cancel", True, False), ("Save", False, True), ("Discard", False, False)]
)
def test_quitting_asks_about_unsaved_edits(brat, tmp_path, choice, stays_open, is_saved):
    retype_raid(brat)
    brat.press("Ctrl+Q")
    brat.answer(choice)

    assert brat.window.isVisible() == stays_open
    assert (b"Storm" in (tmp_path / "gold/raid.ann").read_bytes()) == is_saved


def test_a_change_on_disk_is_noticed_and_merged_rather_than_overwritten(brat, tmp_path):
    retype_raid(brat)
    theirs = ANN.replace("T6\tGPE", "T6\tCity")
    ann = write(tmp_path / "gold/raid.ann", theirs)
    brat.qtbot.waitUntil(brat.page.banner.isVisible)
    brat.press("Ctrl+S")

    assert "raid.ann changed on disk" in brat.answer("Reload")
    assert ann.read_bytes() == theirs.encode()
    brat.wait_until_open().press("Ctrl+S")
    types = {mention.text: mention.type for mention in read(ann).documents[0].mentions}
    assert (types["raid"], types["New York"]) == ("Storm", "City")


def test_a_folder_that_cannot_be_written_gives_a_message_and_keeps_the_edit(brat, tmp_path, monkeypatch):
    retype_raid(brat)
    # Permissions do not stop root, who runs the CI.
    monkeypatch.setattr("os.access", lambda path, mode: False)
    brat.press("Ctrl+S")

    assert "raid.ann: cannot be written: it is read-only" in brat.answer("Cancel")
    assert "unsaved edits in 1 document" in brat.window.summary.text()


def test_a_second_window_on_the_same_gold_is_told_so(brat, qtbot):
    second = Driver(qtbot)
    second.window.opener.open(brat.page.opened.journal.request())

    assert "already open in another Goldsmith window" in second.answer("OK")
    assert second.page is None
    second.close()


def test_an_unexpected_exception_is_shown_and_logged_and_the_edits_stay(brat, private_data_folder, monkeypatch):
    retype_raid(brat)
    monkeypatch.setattr(sys, "excepthook", CrashReporter(brat.window))
    with monkeypatch.context() as patch:
        patch.setattr(brat.project, "undo", lambda: 1 / 0)
        brat.press("Ctrl+Z")

    assert brat.dialog(QMessageBox).detailedText().startswith("Traceback")
    assert "ZeroDivisionError" in brat.answer("OK")
    assert b"ZeroDivisionError" in (private_data_folder / "errors.log").read_bytes()
    assert brat.mention("raid").type == "Storm"


def test_wikidata_is_asked_only_once_it_is_turned_on(user, tmp_path, wikidata):
    settings().setValue("wikidata/url", wikidata.url)
    user.open(sample(tmp_path, "elevant")).click_text("Mara")
    user.press("E")
    user.type("oslo")
    user.qtbot.wait(600)
    user.press("Esc")
    assert wikidata.requests == []

    user.choose("wikidata")
    user.qtbot.waitUntil(lambda: user.project.entity("Q1384") is not None)
    user.press("E")
    user.type("oslo")
    user.qtbot.waitUntil(lambda: any("Norway" in choice.detail for choice in user.picker.shown))
    user.press("Down", "Return")

    assert (user.selection.mention.entity, user.selection.mention.name) == ("Q585", "Oslo")
    assert user.project.entity("Q1384").name == "New York State"


def test_every_command_has_a_menu_entry_and_no_two_share_a_key(brat):
    actions = [brat.window.commands[name] for name in brat.window.commands.commands]
    keys = [key.toString() for action in actions for key in action.shortcuts()]

    assert len(keys) == len(set(keys))
    assert set(actions) <= {action for menu in brat.window.menus.values() for action in menu.actions()}
    assert "Open a gold file first" not in [action.toolTip() for action in actions]


def test_a_note_that_is_being_typed_is_saved_and_not_lost_on_closing(brat, tmp_path):
    brat.click_text("raid")
    brat.press("I")
    brat.type("first")
    brat.press("Ctrl+S")
    assert b"first" in (tmp_path / "gold/raid.ann").read_bytes()

    brat.press("I")
    brat.type("second")
    brat.window.close()
    brat.answer("Save")
    assert b"second" in (tmp_path / "gold/raid.ann").read_bytes()


def test_save_as_never_writes_over_an_open_system(elevant, tmp_path):
    elevant.press("Ctrl+Shift+S")
    dialog = elevant.dialog(ConvertDialog)
    elevant.press("Alt+O", "Alt+T")
    assert dialog.target.edit.hasFocus()
    elevant.fill(dialog.target, tmp_path / "system.jsonl")
    elevant.qtbot.waitUntil(lambda: "is a system that is open" in dialog.status.text())

    assert not dialog.write_button.isEnabled()


def test_a_bad_project_file_leaves_the_open_gold(brat, tmp_path):
    brat.drop(write(tmp_path / "junk.goldsmith", "not a database, but long enough to have a header"))

    assert "not a Goldsmith project" in brat.answer("OK")
    assert brat.page.isVisible()
