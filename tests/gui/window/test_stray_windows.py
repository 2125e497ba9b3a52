"""A widget that is shown before it has a parent flashes up as a window of its own, and takes the keyboard."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from goldsmith.core.loading.demos import DEMOS, demo_request


class Strays(QObject):
    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Show and watched.isWidgetType() and watched.parent() is None:
            self.seen.append(type(watched).__name__)
        return False


@pytest.fixture
def strays(user):
    watcher = Strays()
    QApplication.instance().installEventFilter(watcher)
    yield watcher.seen
    QApplication.instance().removeEventFilter(watcher)


def test_a_stray_is_noticed(strays):
    QLabel().show()
    assert strays == ["QLabel"]


@pytest.mark.parametrize("demo", DEMOS)
def test_no_panel_or_dialog_has_one(user, strays, demo):
    user.open(demo_request(demo))
    user.press(*["F6"] * user.page.panels.bar.count())
    for name in ("change_files", "save_as", "convert", "table_rows", "keys"):
        user.choose(name)
        user.dialog(QDialog)
        user.press("Esc")
        user.activate(user.window)

    assert strays == []
