"""Whole processes, imports included."""

import os
import subprocess
import sys

import pytest

from support import CONFORMANCE, needs_shared
from support.corpora import generated
from support.timing import in_turns

_PROGRAM = "from goldsmith.gui.app.cli import main; main()"
_EXIT_ON_PAINT = """
import os
from PySide6.QtWidgets import QApplication, QWidget

class Window(QWidget):
    def paintEvent(self, event):
        os._exit(0)
"""
_EMPTY_WINDOW = _EXIT_ON_PAINT + "app = QApplication([]); window = Window(); window.show(); app.exec()"
_DEMO = """
import os
from goldsmith.gui.app.cli import gc_tuning, main
gc_tuning.take_over()
from goldsmith.gui.canvas.view import Canvas

paint = Canvas.paintEvent
Canvas.paintEvent = lambda self, event: (paint(self, event), os._exit(0))
main()
raise SystemExit("nothing was painted")
"""


@pytest.fixture
def python(tmp_path):
    """With compiled modules, as in an installed program."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path / "compiled")}

    def run(code, *arguments):
        def once():
            command = [sys.executable, "-P", "-c", code, *map(str, arguments)]
            subprocess.run(command, env=environment, check=True, capture_output=True, timeout=300)

        once()
        return once

    return run


@needs_shared
def test_scoring_events(python, report):
    folder = CONFORMANCE.parent / "bench/events"
    ours, bare = in_turns(python(_PROGRAM, "score", folder / "gold.tbf", folder / "system.tbf"), python(""), rounds=9)
    report("goldsmith score on bench/events", f"{ours:.2f} s, of which Python's start is {bare:.2f} s", "0.4 s")


def test_starting_the_demo(python, report):
    ours, empty = in_turns(python(_DEMO, "demo"), python(_EMPTY_WINDOW), rounds=7)
    report("Start to the demo's first document", f"{ours / empty:.1f} times ({ours:.2f} s)", "3 times")


def test_two_cores(python, tmp_path, report):
    request = generated(tmp_path, "linking", 200, systems=8)
    alone = "from goldsmith.gui.app.cli import command_line; command_line()()"
    both, one = in_turns(
        *(python(code, "score", request.gold, *request.systems) for code in (_PROGRAM, alone)), rounds=1
    )
    report("8 systems on 20,000 mentions, with workers", f"{one / both:.1f} times as fast ({both:.1f} s)")
