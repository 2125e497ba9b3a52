"""Why the current system beats another, or trails it. Each number opens its cases."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from ....core.comparison.buckets import TYPE
from ....core.comparison.gaps import REST, Gap, differ, error_at, gap_between, is_only_right, is_own_false_alarm
from ....core.comparison.table import CaseRow
from ....core.project import Run
from ....core.reports.significance_words import p_text, points
from ....core.reports.standings import Standing
from ...commands.registry import CommandRegistry
from ...state.comparison import Comparison, RowFilter, RowTest
from ...state.intervals import Intervals
from ...state.jobs import SlicedWork
from ...state.leaderboard import LeaderboardState
from ...state.selection import Selection
from ...widgets import ElidedLabel, button, heading_row, label, link_button, literal, menu_button, theme
from ...widgets.painted_list import PaintedList, draw_left, draw_right

_SPLITS = ("by type", "by kind of error")
_COUNTS = (
    ("Only this one is right", is_only_right, "Only {} is right"),
    ("Its own false alarms", is_own_false_alarm, "False alarms of {} alone"),
)
_NAME_WIDTH = 84


class GapPanel(QFrame):
    def __init__(
        self,
        comparison: Comparison,
        leaderboard: LeaderboardState,
        intervals: Intervals,
        selection: Selection,
        actions: CommandRegistry,
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._comparison, self._leaderboard, self._intervals, self._selection = (
            comparison,
            leaderboard,
            intervals,
            selection,
        )
        self.gap: Gap | None = None
        self.parts: list[tuple[str, float]] = []
        self._pair: tuple[Standing, Standing] | None = None
        self._rival: Run | None = None
        self._split, self._work = _SPLITS[0], SlicedWork(self)
        self.title, self.verdict = ElidedLabel("The two systems"), label(role="muted", wraps=True)
        self.rivals, self.splits = menu_button("Against"), menu_button(self._split)
        self.names = [ElidedLabel("A system") for _ in range(2)]
        self.counts = [[button("", partial(self._open_count, kind, side)) for side in range(2)] for kind in range(2)]
        self.list = PaintedList("The parts of the gap", lambda: len(self.parts), self._paint, self._describe)
        self._figures = QWidget()
        self._lay_out(link_button("Documents", actions["why"]))
        for name in _SPLITS:
            self.splits.menu().addAction(name.capitalize(), partial(self.split_by, name))
        self.rivals.menu().aboutToShow.connect(self._offer_rivals)
        self.list.picked.connect(self._open_part)
        intervals.changed.connect(self._show_verdict)
        for signal in (comparison.changed, selection.view_changed):
            signal.connect(self._refresh)

    def _lay_out(self, switch: QWidget) -> None:
        layout, below, grid = QVBoxLayout(self), QVBoxLayout(self._figures), QGridLayout()
        for side, name in enumerate(self.names):
            name.setContentsMargins(7, 0, 0, 0)
            grid.addWidget(name, 0, 1 + side)
            grid.setColumnStretch(1 + side, 1)
        for kind, (title, *_) in enumerate(_COUNTS):
            grid.addWidget(label(title), 1 + kind, 0)
            for side, count in enumerate(self.counts[kind]):
                count.setProperty("role", "link")
                count.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                grid.addWidget(count, 1 + kind, 1 + side, Qt.AlignmentFlag.AlignLeft)
        grid.setContentsMargins(6, 0, 0, 0)
        grid.setSpacing(2)
        below.setContentsMargins(0, 0, 0, 0)
        below.addLayout(grid)
        below.addLayout(heading_row("The gap", self.splits))
        below.addWidget(self.list, 1)
        self.list.setMinimumHeight(2 * self.list.row_height)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addLayout(heading_row("Why", self.rivals, switch))
        for each in (self.title, self.verdict):
            layout.addWidget(each)
        self.title.setContentsMargins(6, 0, 4, 0)
        self.verdict.setIndent(6)
        layout.addWidget(self._figures, 100)
        layout.addStretch(1)
        for each in (layout, below):
            each.setSpacing(2)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _chosen_pair(self) -> tuple[Standing, Standing] | None:
        """The current system with the one beside it in the text, the user's choice, or its neighbour in rank."""
        standings, selection = self._comparison.standings, self._selection
        runs = [each.run for each in standings]
        if selection.run not in runs or len(runs) < 2:
            return None
        place = runs.index(selection.run)
        others = (*standings[place + 1 :], *reversed(standings[:place]))
        neighbours = (each.run for each in others if self._difference(standings[place], each))
        wanted = (each for each in (selection.compared_run, self._rival) if each in runs and each is not selection.run)
        rival = next(wanted, None) or next(neighbours, runs[place - 1])
        return standings[place], standings[runs.index(rival)]

    def _refresh(self) -> None:
        if not self.isVisible():
            self._work.start(iter(()))
            return
        old, self._pair = self._pair, self._chosen_pair()
        if not (old and self._pair and [each.run for each in old] == [each.run for each in self._pair]):
            self._show(None)
        self._work.start(self._explain(*self._pair) if self._pair and self._comparison.is_complete else iter(()))
        names = [each.project.short_name(each.run) for each in self._pair or ()]
        self.title.set_text("", lead=" against ".join(names))
        self.rivals.setEnabled(bool(names))
        for name, text, letter in zip(self.names, names, ("first", "second"), strict=False):
            name.set_text(letter)
            name.setToolTip(theme.plain_tooltip(text))
        self._show_verdict()

    def _difference(self, first: Standing, second: Standing) -> float:
        key = self._leaderboard.table.ranking_key
        return (first.totals.figure(key) or 0) - (second.totals.figure(key) or 0)

    def _explain(self, first: Standing, second: Standing) -> Iterator[None]:
        comparison = self._comparison
        places = comparison.column_of(first.run), comparison.column_of(second.run)
        type_of = comparison.facets[TYPE].bucket_of
        self._show((yield from gap_between(comparison.rows, *places, self._difference(first, second), type_of)))

    def _show(self, gap: Gap | None) -> None:
        self.gap = gap
        self.parts = list((gap.by_type if self._split == _SPLITS[0] else gap.by_error).items()) if gap else []
        self.list.refresh()
        self._figures.setVisible(gap is not None)
        self.splits.setEnabled(bool(self.parts))
        for row, counts in zip(self.counts, (gap.only_right, gap.own_false_alarms) if gap else (), strict=False):
            for each, count in zip(row, counts, strict=True):
                each.setText(f"{count:,}")
        self._show_verdict()

    def _show_verdict(self) -> None:
        if not self.isVisible() or self._leaderboard.is_pending:
            return
        if self._pair is None:
            self.verdict.setText("Choose one of at least two systems that are shown. An oracle is not compared.")
            return
        words = f"The gap is {points(self._difference(*self._pair))}."
        if self.gap is None:
            words += " Its cases are being counted."
        elif result := self._intervals.result(self._leaderboard.table.ranking_key):
            places = {each.entrant.run: place for place, each in enumerate(result.estimates)}
            if pair := result.pair(*(places.get(each.run, -1) for each in self._pair)):
                sure = "It is significant" if pair.is_significant else "They cannot be told apart"
                words += f" {sure} ({'corrected ' * (len(result.pairs) > 1)}p = {p_text(pair.corrected_p)})."
        self.verdict.setText(words)

    def _offer_rivals(self) -> None:
        menu, project = self.rivals.menu(), self._selection.project
        menu.clear()
        for each in self._comparison.standings:
            if each.run is not self._selection.run:
                menu.addAction(literal(project.short_name(each.run)), partial(self.choose_rival, each.run))

    def choose_rival(self, run: Run) -> None:
        self._rival = run
        self._selection.set_runs(self._selection.run, self._selection.compared_run and run)

    def split_by(self, name: str) -> None:
        self._split = name
        self.splits.setText(f"{name} ▾")
        self._show(self.gap)

    def _open(self, title: str, keeps: Callable[[CaseRow, int, int], bool], side: int = 0) -> None:
        if self._pair:
            own, other = (self._comparison.column_of(each.run) for each in self._pair[:: -1 if side else 1])
            self._comparison.show_rows(RowFilter(test=RowTest(title, lambda row: keeps(row, own, other))))

    def _open_count(self, kind: int, side: int) -> None:
        if self._pair:
            _, keeps, title = _COUNTS[kind]
            self._open(title.format(self._selection.project.short_name(self._pair[side].run)), keeps, side)

    def _open_part(self, place: int) -> None:
        name, type_of = self.parts[place][0], self._comparison.facets[TYPE].bucket_of
        part_of = error_at if self._split != _SPLITS[0] else lambda row, *_: type_of(row)
        self._open(f"Where they differ: {name}", lambda *at: differ(*at) and name in (REST, part_of(*at)))

    def _describe(self, row: int) -> list[str]:
        name, share = self.parts[row]
        why = "Counting cases does not explain this part, as where the figure is a mean." * (name == REST)
        return [name, f"{points(share)} of the gap", why]

    def _paint(self, painter: QPainter, area: QRect, row: int) -> None:
        (name, share), colours = self.parts[row], theme.current()
        draw_right(painter, area, points(share), colours.ink, painter.fontMetrics().horizontalAdvance("−00.00"))
        names = QRect(area.left(), area.top(), max(_NAME_WIDTH, area.width() - 70), area.height())
        half = (area.right() - names.right() - 4) // 2
        length = round(half * share / (max(abs(each) for _, each in self.parts) or 1))
        painter.fillRect(
            QRect(area.right() - half + min(0, length), area.center().y() - 3, max(1, abs(length)), 8),
            QColor(colours.muted),
        )
        draw_left(painter, names, name, colours.ink)
