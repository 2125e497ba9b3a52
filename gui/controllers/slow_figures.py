"""Figures that take long to count are counted in the background, once a column shows them."""

from PySide6.QtCore import QObject

from ...core.project import Run
from ...core.scoring import Tally
from ..state.jobs import Job
from ..state.leaderboard import LeaderboardState
from ..widgets import Banner


class SlowFigures(QObject):
    def __init__(self, leaderboard: LeaderboardState, banner: Banner) -> None:
        super().__init__(leaderboard)
        self._leaderboard, self._banner = leaderboard, banner
        self._asked: set[Run] = set()
        leaderboard.changed.connect(self._start)
        self._start()

    def _start(self) -> None:
        if any(heading.column.needs_slow_tally for heading in self._leaderboard.table.headings):
            self.count_all()

    def count_all(self) -> None:
        wanted = [
            e for e in self._leaderboard.table.standings if not e.run.has_slow_tallies and e.run not in self._asked
        ]
        if not wanted:
            return
        self._asked.update(each.run for each in wanted)

        def count(job: Job) -> list[tuple[Run, list[Tally]]]:
            results = []
            for each in wanted:
                results.append((each.run, tallies := []))
                for tally in each.run.slow_tallies():
                    job.report("Counting the rest of the table", (len(results) - 1) / len(wanted))
                    tallies.append(tally)
            return results

        job = Job(count, self)
        job.progressed.connect(lambda doing, share: self._banner.say_progress(f"{doing}… {share:.0%}", job.cancel))
        job.succeeded.connect(self._take)
        job.start()

    def _take(self, results: list[tuple[Run, list[Tally]]]) -> None:
        self._banner.end_progress()
        for run, tallies in results:
            run.add_slow_tallies(tallies)
        self._leaderboard.refresh()
