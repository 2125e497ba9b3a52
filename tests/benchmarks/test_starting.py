"""Whole processes, imports included."""

import os
import subprocess
import sys

from support import CONFORMANCE, needs_shared
from support.release import environments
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


def python(environment, code, *arguments):
    def once():
        command = [sys.executable, "-P", "-c", code, *map(str, arguments)]
        subprocess.run(command, env=environment, check=True, capture_output=True, timeout=300)

    once()
    return once


def both(folder, code, *arguments):
    today, release = environments(folder)
    return python(today, code, *arguments), python(
        release, code.replace("gui.app.cli", "gui.launch").replace("gc_tuning", "interpreter"), *arguments
    )


@needs_shared
def test_scoring_events(tmp_path, report):
    folder = CONFORMANCE.parent / "bench/events"
    ours, theirs = in_turns(*both(tmp_path, _PROGRAM, "score", folder / "gold.tbf", folder / "system.tbf"), rounds=9)
    report(
        "goldsmith score on bench/events", f"{ours:.2f} s, {theirs / ours:.2f} times the release's speed", "1.7 times"
    )


def test_starting_the_demo(tmp_path, report):
    ours, theirs, empty = in_turns(*both(tmp_path, _DEMO, "demo"), python(os.environ, _EMPTY_WINDOW), rounds=7)
    figure = f"{ours / empty:.1f} times ({ours:.2f} s); the release {theirs / empty:.1f} times"
    report("Start to the demo's first document, against an empty window", figure, "2.5 times")
