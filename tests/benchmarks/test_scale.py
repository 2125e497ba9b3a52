"""20 systems on 100,000 gold mentions: memory, and the longest time for which the window does not answer."""

import threading
from contextlib import contextmanager
from itertools import pairwise
from time import perf_counter, sleep

import psutil
from PySide6.QtCore import QEventLoop, QTimer

from goldsmith.core.project import OpenRequest
from goldsmith.gui.state.selection import Focus
from support.corpora import generated


def wait_until(condition):
    """Unlike pytest-qt's waiting, a real event loop lets other threads run."""
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    QTimer.singleShot(300_000, loop, loop.quit)
    loop.exec()
    timer.stop()
    assert condition()


@contextmanager
def longest_stall(report, what):
    beats, timer = [perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: beats.append(perf_counter()))
    timer.start()
    yield
    done = perf_counter()
    wait_until(lambda: perf_counter() > done + 0.6)
    timer.stop()
    stall = max(later - earlier for earlier, later in pairwise(beats))
    report(f"Longest stall while {what}", f"{1000 * stall:,.0f} ms in {done - beats[0]:.1f} s", "100 ms")


@contextmanager
def peak_memory(report):
    process, peaks, is_done = psutil.Process(), [], threading.Event()

    def watch():
        while not is_done.is_set():
            own = process.memory_info().rss
            peaks.append((own, own + sum(map(_memory_of, process.children()))))
            sleep(0.5)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        is_done.set()
        watcher.join()
    own, whole = (max(each) / 1e9 for each in zip(*peaks, strict=True))
    report("Memory for 20 systems on 100,000 mentions", f"{own:.2f} GB; {whole:.2f} GB with the workers", "1.5 GB")


def _memory_of(process):
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def test_twenty_systems(user, tmp_path, report):
    written = generated(tmp_path, "linking", 1000, systems=4)
    systems = [tmp_path / f"run{number}.jsonl" for number in range(20)]
    for number, path in enumerate(systems):  # Each is read by itself, so equal files share nothing.
        path.hardlink_to(written.systems[number % 4])
    with peak_memory(report):
        with longest_stall(report, "opening, up to the text and the first scores"):
            user.window.opener.open(OpenRequest(written.gold, tuple(systems)))
            wait_until(lambda: user.page)
        assert user.project.runs and user.project.waiting
        with longest_stall(report, "scoring the other 19"):
            wait_until(lambda: not user.project.waiting)
    assert len(user.project.runs) == 20
    user.activate(user.window)
    user.selection.select(0, Focus(3), reveal=True)
    user.canvas.setFocus()
    with longest_stall(report, "editing"):
        user.press("Del", waits=False)
    with longest_stall(report, "saving"):
        user.press("Ctrl+S", waits=False)
        wait_until(lambda: not user.page.opened.journal.files.unsaved_documents())
    with longest_stall(report, "searching"):
        user.page.centre.search_box.setText("Name12")
        wait_until(lambda: user.page.centre.search.results.hits)
    with longest_stall(report, "resampling"):
        user.page.panels.show_panel(user.page.panels.significance)
        wait_until(user.page.panels.significance.shown_rows)
