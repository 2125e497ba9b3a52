"""Writing the HTML report, while the user goes on working."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtWidgets import QCheckBox, QMainWindow

from ..core.formats.storage import write_files
from ..core.model.problems import counted
from ..core.project.desk import Desk
from ..core.reports.html.desks import snapshot, system_names
from .background import Job
from .browser import open_in_browser
from .dialogs.messages import choose_file_to_save, tell
from .dialogs.picker import Choice
from .dialogs.tick_list import TickList
from .workspace import Workspace

_HINT = (
    "For all the systems that the score table shows, with the gold's text and labels, tick nothing.\n"
    "For one team, tick its systems: the report then holds their figures, and nothing of the others or of the gold."
)


class ReportExport(QObject):
    """It belongs to the window, so a report is finished though the user goes to another benchmark."""

    def __init__(self, window: QMainWindow, workspace: Callable[[], Workspace | None]) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace

    def start(self) -> None:
        if (workspace := self._workspace()) is None:
            return
        desk = workspace.board.desk
        if not (names := system_names(desk)):
            self._choose_file(desk, [], False)
            return
        runs = [run.name for project in desk.projects for run in project.runs]
        choices = [Choice(name, name, counted(runs.count(name), "benchmark")) for name in names]
        with_gold = QCheckBox("Show the team the &gold: its errors, with the text and the right labels")
        with_gold.setEnabled(False)
        dialog = TickList(self._window, "Write a report", _HINT, choices, (), with_gold)
        dialog.list.itemChanged.connect(lambda: with_gold.setEnabled(bool(dialog.ticked())))
        dialog.accepted.connect(lambda: self._choose_file(desk, dialog.ticked(), with_gold.isChecked()))
        dialog.open()

    def _choose_file(self, desk: Desk, team: list[str], with_gold: bool) -> None:
        choose_file_to_save(
            self._window, desk.projects, "report", {".html": "HTML"}, lambda path: self._write(path, team, with_gold)
        )

    def _write(self, path: Path, team: list[str], with_gold: bool) -> None:
        if (workspace := self._workspace()) is None:
            return
        desk, view = snapshot(workspace.board.desk), workspace.board.view

        def write(job: Job) -> None:
            from ..core.reports.html.page import report_page  # Jinja2 would delay the start.

            job.report("", 0)
            page = report_page(desk, view, team, job.report, with_gold)
            job.report("", 1)
            write_files({path: page})

        job = Job(write, self)
        job.progressed.connect(lambda _, share: self._show_progress(f"Writing {path.name}… {share:.0%}", job))
        job.succeeded.connect(lambda: self._finish(path))
        job.failed.connect(self._fail)
        job.start()

    def _show_progress(self, text: str, job: Job) -> None:
        if workspace := self._workspace():
            workspace.banner.say_progress(text, job.cancel)

    def _finish(self, path: Path) -> None:
        words, workspace = f"Wrote the report {path.name}.", self._workspace()
        self._window.statusBar().showMessage(words)
        if workspace:
            workspace.banner.end_progress()
            if workspace.banner.isHidden():
                address = QUrl.fromLocalFile(str(path))
                workspace.banner.say(words, {"Open in the browser": lambda: open_in_browser(address)})

    def _fail(self, error: Exception) -> None:
        if workspace := self._workspace():
            workspace.banner.end_progress()
        tell(self._window, "The report was not written.", error)
