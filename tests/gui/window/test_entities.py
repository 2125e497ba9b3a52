"""Correcting the entities of an OKE gold with mouse and keys."""

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from goldsmith.core.loading.project import open_project
from goldsmith.gui.dialogs.open_files import OpenDialog
from support.samples import oke_demo, write


@pytest.fixture
def task1(user, tmp_path):
    return user.open(oke_demo(tmp_path))


def inspected(user):
    inspector = user.page.inspector
    labels = [each.text() for each in inspector.findChildren(QLabel) if each.isVisible()]
    return "\n".join(
        [*labels, *(each.accessibleName() for each in inspector.findChildren(QPushButton) if each.isVisible())]
    )


def saved(user):
    user.press("Ctrl+S")
    reopened = open_project(user.page.opened.journal.request())
    assert [run.scores for run in reopened.runs] == [run.scores for run in user.project.runs]
    return " ".join(user.project.gold.path.read_text("utf-8").split())


def test_a_type_is_picked_by_its_gloss_and_changes_every_mention(task1):
    task1.click_text("Marie Curie")
    assert "4 mentions in 3 documents" in inspected(task1)
    task1.press("T")
    assert all(len(choice.detail) > 15 for choice in task1.picker.shown)
    task1.pick("Organization")

    assert "This changes 4 mentions in 3 documents" in task1.status
    assert "oke:Marie_Curie a owl:Individual , dul:Organization ;" in saved(task1)
    task1.press("Shift+E")
    assert (task1.selection.mention.text, task1.selection.mention.type) == ("She", "Organization")


def test_a_link_is_typed_as_a_title_and_removed(task1):
    task1.click_text("Warsaw")
    task1.press("W")
    task1.pick("Warsaw, Indiana")
    assert "resource/Warsaw,_Indiana" in saved(task1)
    task1.press("W")
    task1.pick("No link")
    assert "Same as: none (NIL)" in inspected(task1) and "Indiana" not in saved(task1)


def test_a_systems_answer_is_written_in_the_golds_own_style(task1):
    run = task1.selection.run
    for _ in range(30):
        task1.press("Ctrl+Right")
        if task1.selection.case.gold is None and task1.selection.case.system.type:
            break
    answer, before = task1.selection.case.system, run.total["recognition.tp"]
    task1.press("A")

    added, text = task1.selection.mention, saved(task1)
    assert (added.span, added.type, run.total["recognition.tp"]) == (answer.span, answer.type, before + 1)
    assert added.entity.startswith("http://example.org/oke1/") and "taClassRef" not in text


def test_a_class_is_induced_and_aligned_in_task_2(user, tmp_path):
    user.open(oke_demo(tmp_path, "oke2"))
    user.click_text("Danube")
    user.press("G")
    user.pick("waterway")
    assert "waterway" in inspected(user) and "oke:Waterway a owl:Class ;" in saved(user)

    user.press("Ctrl+Z")
    assert "waterway" not in inspected(user) and "Waterway" not in saved(user)


def test_the_rules_are_a_switch_that_keeps_the_edits(user, tmp_path):
    request = oke_demo(tmp_path)
    write(request.systems[0], request.systems[0].read_text("utf-8").replace("dul:Place", "dul:Event"))
    task1 = user.open(request)
    assert task1.canvas.sheet.options.continuous
    task1.click_text("Warsaw")
    task1.press("Del")
    before = task1.scores("typing.micro.f1")
    task1.choose("change_files")
    dialog = task1.dialog(OpenDialog)
    task1.qtbot.waitUntil(dialog.open_button.isEnabled, timeout=20_000)
    task1.choose_in(dialog.options.fields["rules"], "As the challenge wrote them")
    task1.confirm(dialog.open_button)
    task1.qtbot.waitUntil(lambda: task1.project.task.options.given.get("rules") == "written", timeout=20_000)
    task1.wait_until_open()

    assert task1.scores("typing.micro.f1") != before and task1.mention("Warsaw") is None
