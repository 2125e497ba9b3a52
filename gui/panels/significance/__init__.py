"""How sure the current benchmark's figures are, and which systems can be told apart."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from ....core.reports import significance_words as words
from ....core.reports.significance import Pair, Question, Significance, answer, ask
from ...state.jobs import Job
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...widgets import ElidedLabel, empty_state, theme
from ..table import LazyTable
from .controls import SignificanceControls
from .systems import SystemsTable

_CALM_MILLISECONDS = 300
"""A burst of edits starts one job."""


class SignificancePanel(QWidget):
    def __init__(self, leaderboard: LeaderboardState, selection: Selection) -> None:
        super().__init__()
        self._leaderboard, self._selection = leaderboard, selection
        self.result: Significance | None = None
        self._pairs: list[Pair] = []
        self._asked: Question | None = None
        self._job: Job | None = None
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MILLISECONDS)
        self.controls = SignificanceControls(leaderboard, selection.project)
        self.headline, self.note = ElidedLabel("Verdict"), ElidedLabel("Method and limits")
        self.systems = SystemsTable()
        widths = {"Ahead": 170, "Behind": 170, "Difference": 90, "Interval": 140, "p": 80, "Corrected p": 95}
        self.pairs = LazyTable("Pairs of systems", widths | {"In words": 0}, self._pair_cells, self._pair_colour)
        self.empty = empty_state("No system to compare here. Add systems, or show hidden rows under Scores.")
        self._pages = QStackedWidget()
        for page in (self.systems, self.pairs, self.empty):
            self._pages.addWidget(page)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 0, 2, 0)
        layout.setSpacing(0)
        layout.addWidget(self.headline)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.note)
        self._calm.timeout.connect(self._start)
        self.controls.changed.connect(self._refresh)
        self.systems.picked.connect(self._show_in_text)
        self.pairs.picked.connect(lambda row: self.result and self._show_in_text(*list(self.result.pairs)[row]))
        leaderboard.changed.connect(self._refresh)
        leaderboard.pending.connect(lambda: self.isVisible() and self._show())
        selection.view_changed.connect(self._show_verdict)

    @property
    def is_current(self) -> bool:
        return self.result is not None and self.result.question is self._asked and not self._leaderboard.is_pending

    def shown_rows(self) -> words.Rows | None:
        """None while they are out of date."""
        if not (self.result and self.is_current):
            return None
        rows = words.pair_rows if self._pages.currentWidget() is self.pairs else words.interval_rows
        return rows(self.result)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        if not self.is_current:
            self._asked = None

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        choices = self.controls.choices
        question = ask(self._leaderboard.table, self._selection.project, choices.figure, choices.settings)
        self.controls.refresh(question)
        if question != self._asked:
            self._stop()
            is_edit = self._asked is not None and replace(self._asked, entrants=question.entrants) == question
            self._asked = question
            if question.entrants:
                self._calm.start(_CALM_MILLISECONDS if is_edit else 0)
            else:
                self._take(None)
        self._show()

    def _stop(self) -> None:
        self._calm.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _start(self) -> None:
        if (question := self._asked) is None:
            return
        self._job = Job(lambda job: answer(question, lambda done: job.report("", done)), self)
        self._job.progressed.connect(lambda _, done: self.note.set_text(f"Resampling… {done:.0%}"))
        self._job.succeeded.connect(self._take)
        self._job.failed.connect(lambda error: self.note.set_text(f"The resampling failed: {error}", is_warning=True))
        self._job.start()

    def _take(self, result: Significance | None) -> None:
        self._job, self.result = None, result
        self._pairs = list(result.pairs.values()) if result else []
        self.systems.show_result(result)
        self.pairs.set_count(len(self._pairs))
        self._show()

    def _show(self) -> None:
        has_systems = bool(self._asked and self._asked.entrants)
        by_pair = self.controls.choices.by_pair
        self._pages.setCurrentWidget(self.empty if not has_systems else self.pairs if by_pair else self.systems)
        self.systems.set_stale(not self.is_current)
        self.pairs.viewport().update()
        self._show_verdict()
        if self.result and self.is_current:
            cautions = words.cautions(self.result)
            self.note.set_text(" ".join((*cautions, words.method(self.result))), is_warning=bool(cautions))
        else:
            self.note.set_text("Resampling…" if has_systems else "")

    def _show_verdict(self) -> None:
        """Of the two systems that stand side by side in the text, or else of the best two."""
        result, selection = self.result, self._selection
        if not (result and self.is_current):
            self.headline.set_text("Out of date; working it out again…" if result else "")
            return
        places = {each.entrant.run: place for place, each in enumerate(result.estimates)}
        chosen = [places[run] for run in (selection.run, selection.compared_run) if run in places]
        one, other = chosen if len(chosen) == 2 else (0, 1)
        pair = result.pair(one, other)
        self.systems.mark_pair((one, other) if pair and len(chosen) == 2 else None)
        self.pairs.show_row(self._pairs.index(pair) if pair and len(chosen) == 2 else None)
        if pair:
            self.headline.set_text(f"  {words.evidence(result, pair)}", lead=words.verdict(result, pair))
        elif untested := [each for each in result.estimates if not each.entrant.is_tested]:
            estimate = next((each for each in untested if places[each.entrant.run] in (one, other)), untested[0])
            self.headline.set_text(f"  {words.why_untested(estimate)}", lead=f"{estimate.entrant.name} is not tested.")
        else:
            self.headline.set_text("Add a second system to see whether the two can be told apart.")

    def _show_in_text(self, one: int, other: int) -> None:
        if self.result is None:
            return
        selection = self._selection
        run, compared_run = (self.result.estimates[place].entrant.run for place in (one, other))
        # A result that is out of date may hold a system that has been removed.
        if {run, compared_run} <= set(selection.project.runs):
            selection.set_runs(run, compared_run)

    def _pair_cells(self, row: int) -> list[str]:
        assert self.result
        pair = self._pairs[row]
        return [
            *(pair.ahead.name, pair.behind.name, words.points(pair.difference), words.range_text(pair.interval)),
            *(words.p_text(pair.p), words.p_text(pair.corrected_p), words.verdict(self.result, pair)),
        ]

    def _pair_colour(self, row: int, column: int) -> QColor | None:
        colours = theme.current()
        if not self.is_current:
            return QColor(colours.muted)
        return QColor(colours.good) if column >= 5 and self._pairs[row].is_significant else None
