"""Makes the pictures in docs/ from the demos. Run it with .venv's Python; it needs no screen."""

# Only the installed package has the name goldsmith.
# pyright: reportMissingImports=false

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from goldsmith.core.io.writing import write_files
from goldsmith.core.loading.demos import demo_request
from goldsmith.core.loading.project import open_project
from goldsmith.core.options import ALL_PEERS, OTHER_PEERS, Options
from goldsmith.core.project import OpenRequest
from goldsmith.core.storage.agreed_gold import agreed_files
from goldsmith.gui.app.window import MainWindow
from goldsmith.gui.dialogs.convert import ConvertDialog
from goldsmith.gui.widgets.application import application

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURES = {
    "window": ("events", "annotate", "labels", "next_document", "next_error", "next_error", "take", "next_error"),
    "annotating": ("spans", "annotate", "labels", "suggest_answers", "done_next", "next_suggestion"),
    "review": ("events", "overlay", "review"),
    "converting": ("events", "save_as"),
    "adjudicating": ("annotators", "overlay", "review"),
    "comparing": ("spans", "overlay", "next_error"),
}
"""A demo, and the commands that are given there."""


def request_for(demo: str) -> OpenRequest:
    if demo != "annotators":
        return demo_request(demo)
    first, second = demo_request("spans").systems[:2]
    peers, agreed = (
        open_project(OpenRequest(first, (second,), options=Options(peers=ALL_PEERS))),
        first.with_stem("agreed"),
    )
    write_files(agreed_files(peers.review_input, agreed))
    return OpenRequest(agreed, (first, second), options=Options(peers=OTHER_PEERS))


def wait(seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        QApplication.processEvents()
        time.sleep(0.01)


def shoot(name: str, demo: str, *commands: str) -> None:
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.opener.open(request_for(demo))
    while not window.page:
        wait(0.1)
    window.page.banner.hide()
    for command in commands:
        if not window.commands[command].isEnabled():
            raise SystemExit(f"{command}: {window.commands[command].toolTip()}")
        window.commands[command].trigger()
        wait(0.3)
    if dialog := window.findChild(ConvertDialog):
        dialog.target.set_path(Path("corrected.tbf"))
    wait(2)
    (dialog or window).grab().save(str(DOCS / f"{name}.png"))
    window.close_unasked()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    for picture, steps in PICTURES.items():
        with tempfile.TemporaryDirectory() as os.environ["GOLDSMITH_HOME"]:
            shoot(picture, *steps)
