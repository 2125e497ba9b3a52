"""An edit while other work is going on never leaves a stale score on screen."""

import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from goldsmith.core.loading import systems as loading
from goldsmith.core.loading.project import open_project
from goldsmith.core.project.run import Run
from goldsmith.gui.state.selection import Focus
from support.corpora import generated

F1 = "IGNORED.mention_types.all.f1"


def delete(user, key):
    user.selection.select(0, Focus(key), reveal=True)
    user.canvas.setFocus()
    QTest.keyClick(user.canvas, Qt.Key.Key_Delete)


def assert_table_is_that_of_the_saved_gold(user, request):
    user.press("Ctrl+S")
    assert user.scores(F1) == {run.name: f"{100 * run.scores.figure(F1):.2f}" for run in open_project(request).runs}


@pytest.fixture
def held(monkeypatch):
    """All systems but the first wait to be loaded, until the event is set."""
    go_on, load_run = threading.Event(), loading.load_run

    def held_back(project, path, report):
        run = load_run(project, path, report)
        if project.runs:
            assert go_on.wait(20)
        return run

    monkeypatch.setattr(loading, "LONG_LOAD_BYTES", 0)
    monkeypatch.setattr(loading, "load_run", held_back)
    yield go_on
    go_on.set()


def open_in_part(user, request):
    user.window.opener.open(request)
    user.qtbot.waitUntil(lambda: bool(user.page and user.page.banner.isVisible()), timeout=20_000)
    user.activate(user.window)


def test_an_edit_while_systems_load(user, tmp_path, held):
    request = generated(tmp_path, "linking", 2, 20, systems=3)
    open_in_part(user, request)
    assert list(user.scores(F1)) == ["system0"]
    assert user.page.banner.message.text().startswith("Loading 2 more systems")

    delete(user, 3)
    held.set()
    user.wait_until_open()

    assert user.project.log.done == 1
    assert_table_is_that_of_the_saved_gold(user, request)
    user.qtbot.waitUntil(lambda: user.page.banner.isHidden() or "Loading" not in user.page.banner.message.text())


def test_loading_can_be_cancelled_and_taken_up_again(user, tmp_path, held):
    request = generated(tmp_path, "linking", 2, 20, systems=3)
    open_in_part(user, request)

    user.click_button(user.page.banner, "Cancel")
    held.set()
    user.qtbot.wait(100)
    assert list(user.scores(F1)) == ["system0"]
    assert user.page.opened.journal.request().systems == request.systems

    user.click_button(user.page.banner, "Load the rest")
    user.wait_until_open()
    assert_table_is_that_of_the_saved_gold(user, request)


def test_slow_scores_are_marked_until_they_follow(user, tmp_path, monkeypatch):
    request = generated(tmp_path, "linking", 2, 20, systems=4)
    scores, retallied = user.open(request).page.panels.scores, Run._retallied
    user.show_tab("Scores")
    monkeypatch.setattr(
        Run,
        "_retallied",
        lambda *given: time.sleep(0.2) or retallied(*given),
    )

    delete(user, 3)
    while user.page.opened.leaderboard.is_pending and not scores.model.is_pending:
        QApplication.processEvents()
    delete(user, 4)
    assert scores.model.is_pending and scores.remark.isVisible()

    user.settle()
    assert not scores.model.is_pending and user.project.log.done == 2
    assert_table_is_that_of_the_saved_gold(user, request)


def test_an_edit_while_resampling_outdates_the_result(user, tmp_path):
    panel = user.open(generated(tmp_path, "linking", 12, 20, systems=2)).page.panels.significance
    user.show_tab("Significance")
    delete(user, 3)
    user.qtbot.waitUntil(lambda: panel.is_current, timeout=20_000)
    before = panel.shown_rows()

    delete(user, 4)
    assert panel.shown_rows() is None
    user.qtbot.waitUntil(lambda: panel.is_current, timeout=20_000)
    assert panel.shown_rows() != before
    shown = [f"{cell:.2f}" for row in panel.shown_rows()[1] for cell in row if isinstance(cell, float)]
    assert set(user.scores(F1).values()) <= set(shown)
