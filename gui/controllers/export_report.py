"""Writing the HTML report, while the user goes on working."""

from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtWidgets import QCheckBox, QMainWindow

from ...core.formats.overwriting import refuse_to_replace
from ...core.io.writing import write_files
from ...core.project.input_files import input_files
from ...core.project.session import Session
from ...core.reports.html.sessions import snapshot, system_names
from ...core.reports.standings import teams_of
from ...core.text.wording import plural
from ..dialogs.form import FormDialog
from ..dialogs.messages import choose_file_to_save, tell
from ..dialogs.path_field import FOLDER, PathField
from ..dialogs.picker import Choice
from ..dialogs.tick_list import TickList
from ..state.jobs import Job
from ..widgets.browser import open_in_browser
from .host import Host

_WITH_GOLD = "Show the team the &gold: its errors, with the text and the right labels"
_HINT = (
    "For all the systems that the score table shows, with the gold's text and labels, tick nothing.\n"
    "For one team, tick its systems: the report then holds their figures, and nothing of the others or of the gold."
)


class ReportController(QObject):
    """Writes the HTML report. It belongs to the window, so it goes on when the user changes the benchmark."""

    def __init__(self, window: QMainWindow, host: Host) -> None:
        super().__init__(window)
        self._window, self._host = window, host

    def start(self) -> None:
        if (opened := self._host.opened) is None:
            return
        session = opened.leaderboard.session
        if not (names := system_names(session)):
            self._choose_file(session, [], False)
            return
        runs = [run.name for project in session.projects for run in project.runs]
        choices = [Choice(name, name, plural(runs.count(name), "benchmark")) for name in names]
        with_gold = QCheckBox(_WITH_GOLD)
        with_gold.setEnabled(False)
        dialog = TickList(self._window, "Write a report", _HINT, choices, (), with_gold)
        dialog.list.itemChanged.connect(lambda: with_gold.setEnabled(bool(dialog.ticked())))
        dialog.accepted.connect(lambda: self._choose_file(session, dialog.ticked(), with_gold.isChecked()))
        dialog.open()

    def _choose_file(self, session: Session, team: list[str], with_gold: bool) -> None:
        choose_file_to_save(
            self._window, session.projects, "report", {".html": "HTML"}, lambda path: self._write(path, team, with_gold)
        )

    def _write(self, path: Path, team: list[str], with_gold: bool) -> None:
        if (opened := self._host.opened) is None:
            return
        session, view = snapshot(opened.leaderboard.session), opened.leaderboard.view

        def write(job: Job) -> None:
            from ...core.reports.html.page import report_page  # Jinja2 would delay the start.

            job.report("", 0)
            page = report_page(session, view, team, job.report, with_gold)
            job.report("", 1)
            write_files({path: page})

        job = Job(write, self)
        job.progressed.connect(lambda _, share: self._show_progress(f"Writing {path.name}… {share:.0%}", job))
        job.succeeded.connect(lambda: self._finish(path, f"Wrote the report {path.name}."))
        job.failed.connect(self._fail)
        job.start()

    def start_for_teams(self) -> None:
        if (opened := self._host.opened) is None:
            return
        teams = teams_of(opened.leaderboard.session, opened.leaderboard.view)
        folder, with_gold = PathField("Folder", "For the reports", FOLDER), QCheckBox(_WITH_GOLD)
        hint = f"A page for each of {plural(len(teams), 'team')}, with its figures, intervals, significance "
        hint += "and its files' problems. Teams are set under Scores ▸ Submissions and teams."
        FormDialog(
            self._window,
            "Write every team's report",
            hint,
            {"&Folder": folder, "": with_gold},
            lambda: self._write_for_teams(folder.path() or Path(), with_gold.isChecked()),
            lambda: "Add a system first." if not teams else "" if folder.path() else "Name a folder.",
        ).open()

    def _write_for_teams(self, folder: Path, with_gold: bool) -> None:
        if (opened := self._host.opened) is None:
            return
        session, view = snapshot(opened.leaderboard.session), opened.leaderboard.view

        def write(job: Job) -> int:
            from ...core.reports.html.page import team_reports  # Jinja2 would delay the start.

            files = {folder / name: page for name, page in team_reports(session, view, with_gold, job.report).items()}
            refuse_to_replace(files, input_files(session.projects))
            write_files(files)
            return len(files)

        job = Job(write, self)
        job.progressed.connect(lambda doing, share: self._show_progress(f"{doing}… {share:.0%}", job))
        job.succeeded.connect(lambda count: self._finish(folder, f"Wrote {plural(count, 'report')} to {folder.name}."))
        job.failed.connect(self._fail)
        job.start()

    def _show_progress(self, text: str, job: Job) -> None:
        if opened := self._host.opened:
            opened.banner.say_progress(text, job.cancel)

    def _finish(self, path: Path, words: str) -> None:
        opened = self._host.opened
        self._window.statusBar().showMessage(words)
        if opened:
            opened.banner.end_progress()
            if opened.banner.isHidden():
                address = QUrl.fromLocalFile(str(path))
                opened.banner.say(words, {"Open in the browser": lambda: open_in_browser(address)})

    def _fail(self, error: Exception) -> None:
        if opened := self._host.opened:
            opened.banner.end_progress()
        tell(self._window, "The report was not written.", error)
