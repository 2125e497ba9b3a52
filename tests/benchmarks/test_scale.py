"""20 systems on 100,000 gold mentions: memory, and the longest time for which the window does not answer."""

import threading
from contextlib import contextmanager
from itertools import pairwise
from time import perf_counter, sleep

import psutil
from PySide6.QtCore import QEventLoop, QTimer

from goldsmith.core.comparison.buckets import TYPE
from goldsmith.core.comparison.table import Group
from goldsmith.core.project import OpenRequest
from goldsmith.gui.state.selection import Focus
from goldsmith.gui.state.workspace import Workspace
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
    report(f"Longest stall while {what}", f"{1000 * stall:,.0f} ms in {done - beats[0]:.1f} s", "50 ms")


@contextmanager
def peak_memory(report):
    process, peaks, is_done = psutil.Process(), [], threading.Event()

    def watch():
        while not is_done.is_set():
            peaks.append(process.memory_info().rss)
            sleep(0.5)

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        is_done.set()
        watcher.join()
    report("Memory for 20 systems on 100,000 mentions", f"{max(peaks) / 1e9:.2f} GB", "1 GB")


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
    with longest_stall(report, "switching workspaces"):
        for key in ("F5", "F9", "F5"):
            user.press(key, waits=False)
    with longest_stall(report, "searching"):
        user.page.centre.search_box.setText("Name12")
        wait_until(lambda: user.page.centre.search.results.hits)
    with longest_stall(report, "resampling"):
        user.page.panels.show_panel(user.page.panels.significance)
        wait_until(user.page.panels.significance.shown_rows)


def test_the_table_of_all_systems(user, tmp_path, report):
    request, process = generated(tmp_path, "spans", 1000, systems=20), psutil.Process()
    user.window.opener.open(request)
    wait_until(lambda: user.page)
    user.page.opened.selection.set_workspace(Workspace.ANNOTATE)
    wait_until(lambda: not user.project.waiting)
    user.activate(user.window)
    panel, comparison, memory, start = (
        user.page.panels.all_systems,
        user.page.comparison,
        process.memory_info().rss,
        perf_counter(),
    )
    user.press("F9", waits=False)
    wait_until(lambda: panel.grid.cases.rows)
    report("First rows of 20 systems on 100,000 mentions", f"{perf_counter() - start:.2f} s", "1 s")
    wait_until(lambda: comparison.is_complete)
    report(f"All {len(comparison.rows):,} rows", f"{perf_counter() - start:.1f} s", "")
    report("Memory that the table adds", f"{(process.memory_info().rss - memory) / 1e6:.0f} MB", "300 MB")
    times = []
    for change in (
        *({"group": group} for group in Group),
        {"group": None},
        {"buckets": {TYPE: comparison.rows[0].item.type}},
        {"buckets": {}},
    ):
        start = perf_counter()
        comparison.set_filter(**change)
        panel.repaint()
        times.append(perf_counter() - start)
    report("A filter", f"{1000 * min(times):.0f} to {1000 * max(times):.0f} ms", "100 ms")
    user.click_row(panel.grid, len(panel.grid.cases.rows) - 1, 1)
    with longest_stall(report, "the table follows an edit"):
        user.press("Del", waits=False)
        wait_until(lambda: comparison.is_complete)
