"""Intervals and tests in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from goldsmith.gui.panels.significance.controls import MethodDialog
from goldsmith.gui.panels.significance.systems_model import RIVALS
from support.contests import contest


def settled(user):
    panel = user.page.panels.significance
    user.qtbot.waitUntil(lambda: panel.is_current, timeout=20_000)
    return panel


@pytest.fixture
def organizer(user, tmp_path):
    user.open(contest(tmp_path, 60, A=0.9, B=0.9, weak=0.5))
    user.show_tab("Significance")
    return user


def test_a_click_on_a_pair_says_its_verdict_and_puts_the_two_side_by_side(organizer):
    panel = settled(organizer)
    assert "cannot be told apart on this gold." in panel.headline.text()

    organizer.click_row(panel.systems, 0, RIVALS + 2)
    assert organizer.selection.compared_run.name == "weak"
    assert panel.headline.text().startswith(f"{organizer.selection.run.name} is better than weak on this gold.")


def test_an_edit_outdates_the_result_until_it_is_worked_out_again(organizer):
    panel = settled(organizer)
    before = [each.interval for each in panel.result.estimates]
    organizer.press("Ctrl+Right")
    while organizer.selection.mention is None:
        organizer.press("Ctrl+Right")
    organizer.press("Del")

    assert "Out of date" in panel.headline.text() and panel.shown_rows() is None
    assert [each.interval for each in settled(organizer).result.estimates] != before


def test_the_method_can_be_changed_and_the_pairs_copied(organizer):
    panel = settled(organizer)
    organizer.click(panel.controls.method)
    dialog = organizer.dialog(MethodDialog)
    organizer.choose_in(dialog.confidence, "99% (α = 0.01)")
    organizer.press("Return")
    organizer.activate(organizer.window)
    organizer.choose_in(panel.controls.rows, "Pairs")
    assert settled(organizer).note.text().startswith("99% bootstrap intervals over 60 documents")

    organizer.press("Ctrl+Shift+C")
    header, *rows = QApplication.clipboard().text().splitlines()
    assert (len(rows), header.split("\t")[3]) == (3, "99% from")
