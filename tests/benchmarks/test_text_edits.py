"""A correction of the text against a change of a label, from the key press to the scores."""

import statistics
import time

import pytest
from PySide6.QtWidgets import QApplication

from goldsmith.gui.state.selection import Focus
from support.corpora import generated


@pytest.mark.parametrize("systems", [1, 20])
@pytest.mark.parametrize("task", ["spans", "linking"])
def test_text_edit_against_label_edit(user, report, tmp_path, task, systems):
    user.open(generated(tmp_path, task, 50, systems=systems), timeout=120_000)

    def timed(key):
        start = time.perf_counter()
        user.press(key, waits=False)
        while user.page.opened.leaderboard.is_pending:
            QApplication.processEvents()
        return 1000 * (time.perf_counter() - start)

    labels, texts = [], []
    for number in range(30):
        user.selection.select(0, Focus(user.selection.document.mentions[number].key), reveal=True)
        user.settle()
        labels.append(timed("Del"))
        user.press("Ctrl+Z", "F2", "End")
        user.type("x")
        texts.append(timed("Return"))
    label, text = map(statistics.median, (labels, texts))

    assert len(user.project.log.entries) == 30
    figure = f"{text:.0f} ms against {label:.0f} ms, {text / label:.1f} times"
    report(f"A text edit against a label edit: {task}, {systems} systems", figure, "2 times")
