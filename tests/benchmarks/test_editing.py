"""From a key press to the repainted text, and to the scores and ranks of 20 systems."""

from statistics import quantiles
from time import perf_counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from goldsmith.gui.state.selection import Focus
from support.corpora import TASKS, generated

SYSTEMS, READ = 20, 2


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() is QEvent.Type.Paint
        return False


def opened(user, folder, task, documents, mentions):
    """To save time, most systems are copies of those that are read. They share no document, and so no cached work."""
    user.open(generated(folder, task, documents, mentions, READ), timeout=300_000)
    for number in range(READ, SYSTEMS):
        run = user.project.runs[number % READ].snapshot()
        own = tuple(
            replace(each, mentions=(*each.mentions,), statements=(*each.statements,)) for each in run.predictions
        )
        run.path, run.predictions, run.scored_predictions = folder / f"copy{number}", own, own
        user.project.add_run(run)
    user.qtbot.wait(1500)
    return user


def presses(user, count):
    """Deletes a mention or statement and takes that back. Gives the seconds to the text, and to the scores."""
    workspace, labels = user.page, user.selection.document.labels
    view = workspace.centre.table if user.project.task.adapter else user.canvas
    text, table, times = Paints(view.viewport()), Paints(workspace.panels.scores.table.viewport()), []
    for number in range(count):
        if number % 2 == 0:
            user.selection.select(0, Focus(labels[number % 12].key), reveal=True)
            view.setFocus()
            user.qtbot.wait(30)
        key = (Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier) if number % 2 else (Qt.Key.Key_Delete,)
        text.count, start = 0, perf_counter()
        QTest.keyClick(view, *key)
        QApplication.sendPostedEvents()
        drawn, table.count = perf_counter(), 0
        assert text.count and len(user.selection.document.labels) == len(labels) - (number % 2 == 0)
        while workspace.opened.leaderboard.is_pending or not table.count:
            QApplication.processEvents()
        times.append((drawn - start, perf_counter() - start))
        user.qtbot.wait(20)
    return [1000 * quantiles(each, n=20)[-1] for each in zip(*times[2:], strict=True)]


@pytest.mark.parametrize("task", TASKS)
def test_in_a_document_of_100(user, tmp_path, report, task):
    usual, large = (presses(opened(user, tmp_path / str(size), task, size, 100), 62) for size in (50, 500))
    for what, target, first, second in zip(("the text", "20 scores"), (16, 50), usual, large, strict=True):
        figure = f"{first:.0f} ms; at 10 times the corpus {second:.0f} ms, {second / first:.2f} times"
        report(f"Key press to {what}, {task}", figure, f"{target} ms; 1.2 times")


@pytest.mark.parametrize("task", TASKS)
def test_in_a_document_of_3000(user, tmp_path, report, task):
    text, scores = presses(opened(user, tmp_path, task, 2, 3000), 42)
    report(f"Key press in a document of 3,000, {task}", f"text {text:.0f} ms, 20 scores {scores:,.0f} ms", "at once")
