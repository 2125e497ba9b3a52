"""Labelling in Annotate: keys, the sticky label, the label set, suggestions and progress."""

import shutil
from hashlib import sha256

import pytest

from goldsmith.core.api import load
from goldsmith.core.model.labels import Label
from goldsmith.core.options import ALL_PEERS, Options
from goldsmith.core.project import OpenRequest
from goldsmith.gui.dialogs.everywhere import EverywhereDialog
from goldsmith.gui.dialogs.label_set import LabelSetDialog
from goldsmith.gui.dialogs.new_gold import NewGoldDialog
from goldsmith.gui.state.settings import settings
from goldsmith.gui.widgets import RowButton
from support.annotating import CONF, bare_brat, tagged
from support.samples import write


@pytest.fixture
def annotator(user, tmp_path):
    user.request = bare_brat(tmp_path)
    return user.open(user.request)


def suggested(user):
    marks = (piece.mark for row, _ in user.canvas.rows() if row.line for piece in row.drawings[0].pieces)
    return [(mark.fragments[0][0], mark.mention.type) for mark in marks if mark.suggestion]


def field(user, name):
    return next(
        each
        for each in user.page.inspector.findChildren(RowButton)
        if each.isVisible() and each.accessibleName().startswith(name)
    )


def test_a_key_labels_the_selection_and_then_retypes_it(annotator):
    annotator.select_text("Ilse Marn")
    annotator.press("2")
    assert annotator.labelled == [("Ilse Marn", "LOC")] and annotator.canvas.sheet.options.labels
    annotator.press("1")
    annotator.press("Esc")
    annotator.select_text("Ilse Marn")
    annotator.press("3", "Ctrl+S")
    assert (annotator.request.gold / "a.ann").read_text("utf-8") == "T1\tORG 0 9\tIlse Marn\n"


def test_with_a_sticky_label_the_selection_is_enough(annotator):
    annotator.press("2")
    annotator.select_text("Tarn")
    annotator.click_row(annotator.page.labels.list, 0)
    annotator.select_text("Ilse Marn")
    annotator.select_text("Ilse")
    annotator.press("Esc", "1")
    annotator.select_text("flew")
    assert annotator.labelled == [("Ilse", "PER"), ("Ilse Marn", "PER"), ("Tarn", "LOC")]


def test_the_keyboard_alone_labels_word_by_word(annotator):
    annotator.press("Right", "Shift+Right", "Shift+Right", "Shift+Left", "1", "Right", "Right", "Right", "Shift+2")
    assert annotator.labelled == [("Ilse Marn", "PER"), ("Tarn", "LOC")]
    annotator.press("Left", "Shift+Left")
    assert annotator.selected_words == "flew to"
    annotator.press("Esc", "3", "Left", "Return")
    assert ("Marn", "ORG") in annotator.labelled


def test_a_letter_of_kb_shortcuts_takes_the_place_of_its_command_only_in_annotate(user, tmp_path):
    request = bare_brat(tmp_path)
    write(request.gold / "kb_shortcuts.conf", "T loc\n")
    user.open(request).select_text("Tarn")
    user.press("T")
    assert user.labelled == [("Tarn", "LOC")] and not user.picker
    user.press("F9", "T")
    assert user.picker


def test_repeats_are_suggested_and_count_only_once_accepted(annotator):
    for words, key in (("Ilse Marn", "1"), ("Tarn", "2")):
        annotator.select_text(words)
        annotator.press(key)
    assert suggested(annotator) == [(27, "LOC"), (40, "PER")] and annotator.project.size == "2 mentions"
    annotator.press("Tab", "Del")
    assert annotator.selected_words == "Ilse Marn"
    annotator.press("Return", "Ctrl+S")
    assert [words for words, _ in annotator.labelled] == ["Ilse Marn", "Tarn", "Ilse Marn"]

    annotator.restart(annotator.request)
    assert suggested(annotator) == []
    annotator.show_document("b")
    assert suggested(annotator) == [(0, "LOC"), (29, "LOC")]
    annotator.click_text("Tarn")
    annotator.press("Return")
    assert annotator.labelled == [("Tarn", "LOC")]
    annotator.press("F9")
    assert suggested(annotator) == []


def test_a_systems_answers_are_suggested_in_place_of_its_marks(user, tmp_path):
    gold = tagged(tmp_path / "gold.conll", "Bo/B-PER saw Tarn and Ilse")
    user.open(OpenRequest(gold, (tagged(tmp_path / "run.conll", "Bo/B-PER saw/B-ORG Tarn/B-LOC and Ilse/B-PER"),)))
    user.choose("suggest_answers")
    assert [kind for _, kind in suggested(user)] == ["ORG", "LOC", "PER"] and user.canvas.sheet.runs == [None]
    assert user.page.live_scores.cells[0].text == "40.00"
    user.press("Tab", "Del", "Return", "Return")
    assert user.labelled == [("Bo", "PER"), ("Tarn", "LOC"), ("Ilse", "PER")]
    assert user.page.live_scores.cells[0].text == "85.71" and user.project.labels.with_key("2").name == "LOC"


def test_the_inspector_has_every_attribute_and_the_string_elsewhere(annotator):
    annotator.select_text("Tarn")
    annotator.press("1")
    annotator.qtbot.waitUntil(
        lambda: any(
            each.left == "not marked" and each.isVisible() for each in annotator.page.inspector.findChildren(RowButton)
        )
    )
    assert field(annotator, "not marked").right == "3 times V" and field(annotator, "Kind").left == "not set"
    annotator.click(field(annotator, "Fictional: no"))
    assert annotator.selection.mention.attributes == (("Fictional", ""),)


@pytest.mark.parametrize(("answer", "kind"), [("Use", "LOC"), ("Add", "Location"), ("Cancel", None)])
def test_a_near_miss_of_a_label_is_questioned(annotator, answer, kind):
    annotator.select_text("Tarn")
    annotator.press("N")
    annotator.pick("Location")
    assert "Do you mean the label “LOC”?" in annotator.answer(answer)
    assert annotator.labelled == [("Tarn", kind)] * bool(kind)
    assert (annotator.request.gold / "annotation.conf").read_text("utf-8") == CONF.replace(
        "ORG\n", "ORG\nLocation\n" if answer == "Add" else "ORG\n"
    )


def test_a_near_miss_is_questioned_when_it_is_applied_everywhere(annotator):
    annotator.select_text("Tarn")
    annotator.press("2", "V")
    dialog = annotator.dialog(EverywhereDialog)
    dialog.value.setEditText("Per")
    annotator.click(dialog.apply_button)
    annotator.answer("Use")
    assert annotator.labelled == [("Tarn", "PER")] * 2


def add_label(user, dialog, name, key=None, definition=None):
    user.click_button(dialog, "&Add a label")
    user.type(name)
    user.press("Return")
    for column, text in ((1, key), (4, definition)):
        if text:
            user.click_row(dialog.table, dialog.table.rowCount() - 1, column)
            user.press("F2", "Ctrl+A")
            user.type(text)
            user.press("Return")


def test_the_label_set_of_a_conll_file_is_edited_and_goes_with_the_project(user, tmp_path):
    request = OpenRequest(tagged(tmp_path / "gold.conll", "Bo/B-PER saw Tarn"))
    user.open(request).click_button(user.page.labels, "Edit")
    dialog = user.dialog(LabelSetDialog)
    add_label(user, dialog, "LOC", "1", "A <b>place</b>")
    user.click(dialog.guidelines)
    user.type("No titles.")
    user.click(dialog.save_button)
    assert dialog.complaint.text() == "Two labels have the key “1”."
    dialog.table.item(1, 1).setText("l")
    user.click(dialog.save_button)
    user.activate(user.window)
    user.select_text("Tarn")
    user.press("L", "Ctrl+S")
    assert user.page.labels.definition.text() == "LOC: A <b>place</b>"
    user.page.opened.store.save_project_as(tmp_path / "shared.goldsmith")
    user.press("Ctrl+W")

    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-colleague"))
    user.drop(moved / "shared.goldsmith")
    labels = user.wait_until_open().project.labels
    assert (
        labels.labels == (Label("PER", "1"), Label("LOC", "L", definition="A <b>place</b>"))
        and labels.guidelines == "No titles."
    )


def test_the_keys_that_the_settings_hold_for_types_stay(user, tmp_path):
    gold = tagged(tmp_path / "gold.conll", "Bo/B-PER Al/B-PER saw Tarn/B-LOC")
    settings().setValue(f"digits/{sha256(ascii(gold.resolve()).encode()).hexdigest()[:16]}-types", '["LOC", "PER"]')
    assert [(each.key, each.name) for each in user.open(OpenRequest(gold)).project.labels.labels] == [
        ("1", "LOC"),
        ("2", "PER"),
    ]


@pytest.mark.parametrize("name", ["gold", "gold.conll", "gold.jsonl"])
def test_a_new_gold_has_its_labels_on_keys(user, tmp_path, name):
    write(tmp_path / "texts/one.txt", "Bo saw Tarn.")
    user.press("Ctrl+N")
    dialog = user.dialog(NewGoldDialog)
    user.fill(dialog.texts, tmp_path / "texts")
    user.click(dialog.labels)
    user.type("PER, LOC")
    user.fill(dialog.target, tmp_path / name)
    user.confirm(dialog.create_button)
    user.wait_until_open().select_text("Tarn")
    user.press("2", "Ctrl+S")
    assert user.project.task.name == "spans" and list(load(tmp_path / name).to_dataframe().type) == ["LOC"]


def test_a_new_gold_replaces_nothing(user, tmp_path):
    request = bare_brat(tmp_path, a="T1\tPER 0 4\tIlse\n")
    write(tmp_path / "texts/a.txt", "Other words.")
    user.press("Ctrl+N")
    dialog = user.dialog(NewGoldDialog)
    user.fill(dialog.texts, tmp_path / "texts")
    user.fill(dialog.target, request.gold)
    user.qtbot.waitUntil(lambda: "exists already" in dialog.status.text())
    assert not dialog.create_button.isEnabled()


def statuses(user):
    return [user.project.progress.of(index).status for index in range(len(user.project.gold.documents))]


def test_a_document_is_finished_and_the_work_resumes_after_a_restart(annotator):
    annotator.select_text("Tarn")
    annotator.press("2")
    assert statuses(annotator) == ["in progress", "new", "new"]
    annotator.press("Ctrl+Return", "Ctrl+Shift+F", "Shift+I")
    annotator.pick("Is <b>Tarnish</b> a name?")
    annotator.press("Ctrl+PgDown", "Ctrl+S")

    annotator.restart(annotator.request)
    documents = annotator.page.documents
    assert statuses(annotator) == ["done", "flagged", "new"] and documents.progress.text() == "1 of 3 done"
    assert annotator.selection.document.id == "c"
    annotator.choose_in(documents.filter, "With a comment")
    assert list(documents.shown) == [1] and "&lt;b&gt;Tarnish" in documents.list.model().index(0).data(3)
    annotator.press("Ctrl+Return")
    assert annotator.status == "All documents are done but 1 flagged."


def test_a_document_whose_edits_are_discarded_is_no_longer_done(annotator):
    annotator.select_text("Tarn")
    annotator.press("2", "Ctrl+Return", "Ctrl+Return", "Ctrl+W")
    annotator.answer("Discard")
    assert statuses(annotator.open(annotator.request)) == ["in progress", "done", "new"]


def test_scores_can_keep_to_finished_documents(user, tmp_path):
    gold = tagged(tmp_path / "gold.conll", "Bo/B-PER ran", "Al sat")
    user.open(OpenRequest(gold, (tagged(tmp_path / "run.conll", "Bo/B-PER ran", "Al/B-PER sat"),))).press("Ctrl+Return")
    assert user.page.live_scores.cells[0].text == "66.67"
    user.choose("done_only")
    assert (
        user.page.live_scores.cells[0].text == "100.00"
        and user.standings["run"].coverage_text == "1 done of 2 documents"
    )
    user.press("Ctrl+Return")
    assert user.page.live_scores.cells[0].text == "66.67"


def test_agreement_can_keep_to_finished_documents(user, tmp_path):
    first, second = (
        tagged(tmp_path / f"{name}.conll", "Bo/B-PER ran", f"Al/B-{kind} sat")
        for name, kind in (("a", "PER"), ("b", "LOC"))
    )
    panel = user.open(OpenRequest(first, (second,), options=Options(peers=ALL_PEERS))).page.panels.agreement
    user.qtbot.waitUntil(lambda: bool(panel.rows) and "0.500" in panel.rows[0])
    user.press("Ctrl+Return")
    user.choose("done_only")
    user.qtbot.waitUntil(lambda: panel.caption.text().startswith("On 1 finished document"))
    assert "0.500" not in panel.rows[0]
