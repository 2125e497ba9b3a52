"""The keys on a Mac laptop and on other layouts."""

import re
import sys
from collections import Counter

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from goldsmith.core.project import OpenRequest
from goldsmith.gui.commands.keyboards import MAC_KEYS, keys_on
from goldsmith.gui.commands.table import COMMANDS
from support.tiny_model import gold_with_habits

TAKEN_BY_THE_SYSTEM = {
    "darwin": r"Ctrl\+(H|M|Space|Tab|`|Alt\+(H|M|D|8|Esc|Space)|Shift\+(3|4|5|Q|/|\?))|Meta\+.*",
    # With Ctrl and Alt, Windows types the signs of AltGr.
    "win32": r"Alt\+(F4|Tab|Space|Esc)|Ctrl\+(Shift\+)?Esc|Ctrl\+Alt\+.*|Meta\+.*",
    "linux": r"Alt\+(F\d+|Tab|Space|`)|Ctrl\+Alt\+.*|Ctrl\+Shift\+U|Meta\+.*",
}


@pytest.mark.parametrize("platform", TAKEN_BY_THE_SYSTEM)
def test_no_key_is_used_twice_or_by_the_system(platform):
    keys = Counter(key for each in COMMANDS for key in keys_on(platform, each.name, each.keys))
    assert [key for key, uses in keys.items() if uses > 1 or re.fullmatch(TAKEN_BY_THE_SYSTEM[platform], key)] == []


def test_a_mac_laptop_needs_no_fn_and_no_layout_needs_a_bracket():
    shown = {each.name: keys_on("darwin", each.name, each.keys)[0] for each in COMMANDS if each.keys}
    assert MAC_KEYS.keys() <= shown.keys()
    assert [key for key in shown.values() if re.search(r"F\d|Pg|Del|Home|End|[][{}\\|@~]", key)] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the keys' codes are X11's")
def test_the_french_top_row_gives_digits_without_shift(user, tmp_path):
    def press_second_key():
        event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Eacute, Qt.KeyboardModifier.NoModifier, 11, 0, 0, "é")
        QApplication.sendEvent(QApplication.focusWidget(), event)
        user.settle()

    user.open(OpenRequest(gold_with_habits(tmp_path / "gold.conll"))).click_text("Oslo")
    press_second_key()
    assert user.labelled == [("Oslo", "ORG")]
    user.press("F7", "F7")
    user.qtbot.waitUntil(lambda: bool(user.page.review.queue.entries))
    user.press("0")
    press_second_key()
    assert user.project.log.done == 2
