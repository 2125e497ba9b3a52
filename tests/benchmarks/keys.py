"""Times key presses in a process of its own, with today's Goldsmith or the release, whichever is on the path.

    python keys.py WORKSPACE ROUNDS GOLD SYSTEM...

It prints, for each kind of edit, the milliseconds to the repainted text and to the repainted scores.
"""

import json
import sys
from collections import defaultdict
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

IS_RELEASE = find_spec("goldsmith.gui.launch") is not None
KINDS = {
    "delete": ["Del"],
    "take": ["Ctrl+Right", "A"],
    "resize": ["."],
    "retype": ["T", "Down", "Return"],
    "add": ["N", "Return"],
    "text": ["F2", "End", "X", "Return"],
}
"""The last key of each is timed."""


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() is QEvent.Type.Paint
        return False


def wait(milliseconds):
    QTimer.singleShot(milliseconds, (loop := QEventLoop()).quit)
    loop.exec()


def press(key):
    combination = QKeySequence(key)[0]
    QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())


def parts_of(window, workspace):
    if IS_RELEASE:
        page = window.workspace
        text = page.statements.table if page.project.task.phrasing else page.text.canvas
        focus = import_module("goldsmith.gui.selection").Focus
        return SimpleNamespace(
            selection=page.selection, board=page.board, text=text, scores=page.panels.scores.table, focus=focus
        )
    page, opened = window.page, window.page.opened
    window.commands[workspace.partition("+")[0]].trigger()
    if workspace.endswith("+scores"):
        page.panels.show_panel(page.panels.scores)
    text = page.centre.table if opened.project.task.adapter else page.centre.canvas
    scores = page.panels.scores.table if workspace.endswith("+scores") else page.live_scores.list
    focus = import_module("goldsmith.gui.state.selection").Focus
    return SimpleNamespace(selection=opened.selection, board=opened.leaderboard, text=text, scores=scores, focus=focus)


def opened(workspace, gold, *systems):
    names = (
        ("core.project.interpreter", "gui.application", "gui.window")
        if IS_RELEASE
        else ("core.gc_tuning", "gui.widgets.application", "gui.app.window")
    )
    tuning, application, window = (import_module(f"goldsmith.{name}") for name in names)
    tuning.take_over()
    application.application()
    (window := window.MainWindow()).resize(1280, 720)
    window.show()
    window.activateWindow()
    request = (
        import_module("goldsmith.core.project.loading_stages").Request
        if IS_RELEASE
        else import_module("goldsmith.core.project").OpenRequest
    )
    window.opener.open(request(Path(gold), tuple(map(Path, systems))))
    while (
        not (page := getattr(window, "workspace" if IS_RELEASE else "page"))
        or getattr(page, "opened", page).project.waiting
    ):
        wait(50)
    parts = parts_of(window, workspace)
    wait(2500)
    return window, parts


def measured(parts, rounds):
    selection, times = parts.selection, defaultdict(list)
    log, text, scores = selection.project.log, Paints(parts.text.viewport()), Paints(parts.scores.viewport())

    def timed(kind, key):
        done, text.count, start = log.done, 0, perf_counter()
        press(key)
        if log.done == done:
            return False
        QApplication.sendPostedEvents()
        while not text.count:
            QApplication.processEvents()
        drawn, scores.count = perf_counter(), scores.count * (not parts.board.is_pending)
        while parts.board.is_pending:
            scores.count = 0
            QApplication.processEvents()
        while not scores.count:
            QApplication.processEvents()
        times[kind].append((1000 * (drawn - start), 1000 * (perf_counter() - start)))
        wait(40)
        return True

    for number in range(rounds):
        for kind, keys in list(KINDS.items())[: 2 if selection.document.statements else 3 if IS_RELEASE else None]:
            label = selection.document.labels[1 + number % 12]
            end = kind == "add" and label.span[0][0] - 1
            focus = (
                parts.focus(text=(selection.document.text.rfind(" ", 0, end) + 1, end))
                if end
                else parts.focus(label.key)
            )
            selection.select(0, focus, reveal=True)
            parts.text.setFocus()
            done = log.done
            for key in ("", *keys[:-1]):
                if key and log.done == done:
                    press(key)
                wait(25)
            if log.done == done:
                timed(kind, keys[-1])
            if QApplication.activeModalWidget() or QApplication.focusWidget() is not parts.text:
                press("Escape")
                parts.text.window().activateWindow()
                wait(10)
            if log.done > done:
                timed("undo of text" if kind == "text" else "undo", "Ctrl+Z")
    return {kind: own[1:] for kind, own in times.items() if own[1:]}


if __name__ == "__main__":
    window, parts = opened(sys.argv[1], *sys.argv[3:])
    print(json.dumps(measured(parts, int(sys.argv[2]))))
    window.close_unasked()
    if not IS_RELEASE:
        import_module("goldsmith.gui.state.jobs").wait_for_detached_jobs()
