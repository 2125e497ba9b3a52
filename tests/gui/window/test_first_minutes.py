import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from goldsmith.core.version import VERSION
from goldsmith.gui.dialogs.manual import Manual
from goldsmith.gui.dialogs.open_files import OpenDialog
from goldsmith.gui.dialogs.settings import SettingsDialog
from goldsmith.gui.state.preferences import Preferences
from goldsmith.gui.widgets import theme
from support.samples import events_demo


@pytest.fixture
def usual_look():
    yield
    Preferences().apply_look()


def test_the_first_steps_of_the_manual(user):
    user.click_button(user.window, "Events: brat gold")
    user.wait_until_open()
    before = user.show_system("beacon").scores("mention.mention_type.micro.f1")

    user.press("Ctrl+Right", "A")
    assert user.scores("mention.mention_type.micro.f1") != before
    user.press("F7")
    user.qtbot.waitUntil(lambda: bool(user.page.review.queue.entries))
    user.press("Ctrl+S")
    assert user.status.startswith("Saved")

    user.press("Ctrl+W")
    user.click_button(user.window, "gold with 3 systems")
    assert user.wait_until_open().project.log.done == 1


def test_settings_hold_at_once_and_keep_unsaved_edits(usual_look, user, tmp_path):
    user.open(events_demo(tmp_path)).show_system("beacon").show_tab("Scores")
    user.page.setFocus()
    user.press("Ctrl+Right", "A", "Ctrl+,")
    dialog, height = user.dialog(SettingsDialog), user.page.panels.scores.table.rowHeight(0)
    user.type("Team B")
    user.choose_in(dialog.theme, "Dark")
    user.choose_in(dialog.points, "14 pt")
    user.click_button(dialog, "OK")
    user.activate(user.window)
    user.press("Ctrl+Right", "A")
    user.go_ahead()

    assert Preferences.stored() == Preferences("Team B", "dark", "", 14)
    assert theme.current() is theme.DARK and user.page.panels.scores.table.rowHeight(0) > height
    user.press("Ctrl+F")
    assert user.page.centre.search_box.hasFocus()
    assert [entry.author == "Team B" for entry in user.project.log.entries] == [False, True]


def test_the_manual_follows_links_and_finds_words(user):
    user.click_button(user.window, "First steps")
    manual = user.dialog(Manual)
    assert manual.text.toPlainText().startswith("Correct a gold")

    assert manual.text.find("Finding errors")
    cursor = manual.text.textCursor()
    cursor.setPosition(cursor.selectionEnd() - 4)
    user.click(manual.text.viewport(), manual.text.cursorRect(cursor).center())
    assert manual.pages.currentItem().text() == "Finding errors"

    user.click(manual.search)
    user.type("dual")
    user.press("Ctrl+A")
    user.type("notarize")
    assert (manual.pages.currentItem().text(), manual.text.textCursor().selectedText()) == ("Installing", "notarize")


def test_about_leads_to_the_licences(user):
    user.choose("about")

    assert f"Goldsmith {VERSION}" in user.answer("Licences")
    assert "Lesser General" in user.dialog(Manual).text.toPlainText()


def test_files_that_macos_sends_one_by_one_open_together(user, tmp_path, qapp):
    request = events_demo(tmp_path)
    qapp.files_opened.connect(user.window.opener.take)

    for path in (request.gold, *request.systems):
        QApplication.sendEvent(qapp, QFileOpenEvent(str(path)))
    user.confirm(user.dialog(OpenDialog).open_button)

    assert len(user.wait_until_open().project.runs) == 3
