"""The window speaks of its own controls."""

import pytest

from goldsmith.gui.widgets.flags import without_flags


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("With --repair offsets-utf16, F1 would rise", "With the repair, F1 would rise"),
        ("name the folder (--texts)", "name the folder (“Texts” in File ▸ Files and options)"),
        ("it is scored (--layer names another)", "it is scored (the toolbar names another)"),
        ("say so (--last-column layer)", "say so (“The last column is” in File ▸ Files and options)"),
        ("“a --texts b” is no tag, nor is --NME-- or a--doc", "“a --texts b” is no tag, nor is --NME-- or a--doc"),
    ],
)
def test_a_flag_becomes_its_control(message, wanted):
    assert without_flags(message) == wanted
