"""Makes the pictures in docs/ from the demos. Run it with .venv's Python; it needs no screen."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from goldsmith.gui.app.window import MainWindow  # pyright: ignore[reportMissingImports]
from goldsmith.gui.widgets.application import application  # pyright: ignore[reportMissingImports]

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURES = {
    "window": ("events", "next_document", "next_error", "next_error", "take", "next_error"),
    "annotating": ("spans", "annotate", "labels", "suggest_answers", "done_next", "next_suggestion"),
    "review": ("events", "overlay", "review"),
    "comparing": ("linking", "labels", "next_error", *["next_panel"] * 2),
}
"""A demo, and the commands that are given there."""


def wait(seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        QApplication.processEvents()
        time.sleep(0.01)


def shoot(name: str, demo: str, *commands: str) -> None:
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.opener.demo(demo)
    while not window.page:
        wait(0.1)
    for command in commands:
        if not window.commands[command].isEnabled():
            raise SystemExit(f"{command}: {window.commands[command].toolTip()}")
        window.commands[command].trigger()
        wait(0.3)
    wait(2)
    window.grab().save(str(DOCS / f"{name}.png"))
    window.close_unasked()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    for picture, steps in PICTURES.items():
        with tempfile.TemporaryDirectory() as os.environ["GOLDSMITH_HOME"]:
            shoot(picture, *steps)
