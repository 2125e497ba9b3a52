"""The settings that earlier releases wrote still hold."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from goldsmith.gui.app.window import MainWindow
from goldsmith.gui.state.preferences import Preferences
from goldsmith.gui.state.recent import recent_files
from goldsmith.gui.widgets.application import application
from support.driver import Driver
from support.samples import sample


@pytest.fixture(autouse=True)
def settings_of_a2f77b3(private_data_folder, qapp):
    shutil.copy(Path(__file__).parent / "a2f77b3" / "settings.ini", private_data_folder)
    application()


def test_the_name_theme_and_font():
    assert Preferences.stored() == Preferences("Zoë Holt, team B", "dark", "DejaVu Serif", 14)


def test_the_recent_files_with_their_options():
    recent = recent_files()
    assert [each.title for each in recent] == ["gold.conll with 2 systems", "gold.jsonl", "raids.goldsmith"]
    spans, linking, events = (each.request for each in recent)
    assert (spans.task, spans.matching, spans.options.given.get("scheme"), spans.options.given.get("column")) == (
        "spans",
        "exact",
        "strict",
        2,
    )
    assert linking.options.given.get("entities") == Path("/corpora/linking/names.tsv")
    assert (
        events.texts.name,
        events.options.given.get("coref_mapping"),
        events.options.given.get("coref_threshold"),
    ) == (
        "texts",
        0,
        0.5,
    )


def test_the_size_of_the_window(qtbot):
    qtbot.addWidget(window := MainWindow())
    assert (window.width(), window.height()) == (790, 700)


def test_the_view_of_the_text(qtbot, tmp_path):
    with closing(Driver(qtbot)) as user:
        options = user.open(sample(tmp_path, "brat")).canvas.sheet.options
        assert (options.labels, options.zoom, options.continuous) == (True, 1.25, True)
