"""Figures that take long to count are counted in the background, once a column shows them."""

from PySide6.QtCore import QObject

from ..core.project import Project, Run
from ..core.scoring import Tally
from .background import Job
from .board import Board
from .widgets import Banner


class SlowFigures(QObject):
    def __init__(self, board: Board, banner: Banner) -> None:
        super().__init__(board)
        self._board, self._banner = board, banner
        self._asked: set[Run] = set()
        board.changed.connect(self._start)
        self._start()

    def _start(self) -> None:
        if any(heading.column.needs_slow_tally for heading in self._board.table.headings):
            self.count_all()

    def count_all(self) -> None:
        wanted = [e for e in self._board.table.standings if not e.run.has_slow_tallies and e.run not in self._asked]
        if not wanted:
            return
        self._asked.update(each.run for each in wanted)

        def count(job: Job) -> list[tuple[Project, Run, list[Tally]]]:
            counted = []
            for each in wanted:
                counted.append((each.project, each.run, tallies := []))
                for tally in each.run.slow_tallies(each.project.opened.documents):
                    job.report("Counting the rest of the table", (len(counted) - 1) / len(wanted))
                    tallies.append(tally)
            return counted

        job = Job(count, self)
        job.progressed.connect(lambda doing, share: self._banner.say_progress(f"{doing}… {share:.0%}", job.cancel))
        job.succeeded.connect(self._take)
        job.start()

    def _take(self, counted: list[tuple[Project, Run, list[Tally]]]) -> None:
        self._banner.end_progress()
        for project, run, tallies in counted:
            run.add_slow_tallies(project.gold.documents, project.opened.documents, tallies)
        self._board.refresh()
