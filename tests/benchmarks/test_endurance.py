"""Memory over a long day in one window."""

import psutil

from goldsmith.gui.state.selection import Focus
from support.corpora import generated


def by_fifths(times, step):
    sizes = []
    for number in range(1, times + 1):
        step(number)
        if number % (times // 5) == 0:
            sizes.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
    return f"{', '.join(sizes)} MB"


def test_5000_edits(user, tmp_path, report):
    def edit(number):
        user.selection.select(number // 100 % 50, Focus(number % 50), reveal=True)
        user.press("O", waits=False)
        if number % 20 == 0:
            user.settle()

    user.open(generated(tmp_path, "linking", 50, systems=3)).canvas.setFocus()
    report("Memory after each 1,000 edits", by_fifths(5000, edit), "levels off")
    assert user.project.log.done == 5000


def test_200_opens_and_closes(user, tmp_path, report):
    requests = [generated(tmp_path / task, task, 5, systems=3) for task in ("linking", "events", "oke1", "alignment")]

    def open_and_close(number):
        user.open(requests[number % 4]).choose("close")
        assert user.page is None

    report("Memory after each 40 opens and closes", by_fifths(200, open_and_close), "levels off")
