"""The table of all systems, with its filters. A row leads to the text."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from ....core.comparison.gaps import best_and_majority
from ....core.comparison.table import CaseRow, Group, Outcome, cases_by_row, group_counts
from ....core.project import Run
from ....core.text.wording import plural
from ...commands.registry import CommandRegistry
from ...state.comparison import Comparison
from ...state.jobs import SlicedWork
from ...state.selection import Focus, Selection
from ...widgets import ElidedLabel, button, label, literal, menu_button, theme
from ..table_export import export_button
from .case_grid import LOOKS, CaseGrid

_MOST_BUCKETS = 40
_TIPS = {
    Group.NOBODY_RIGHT: "The gold has it, and no system gets it right",
    Group.SPLIT: "Some systems get it right, and some do not",
    Group.ONLY_ONE_RIGHT: "One system gets it right, and no other",
    Group.SHARED_FALSE_ALARMS: "At least two systems answer where the gold has nothing",
    Group.ALL_RIGHT: "Every system gets it right",
}


def _chip(chip: QPushButton) -> QPushButton:
    chip.setProperty("role", "chip")
    chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return chip


class AllSystemsPanel(QWidget):
    def __init__(self, comparison: Comparison, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._comparison, self._selection, self._actions = comparison, selection, actions
        self.grid, self._notice, self._pages = CaseGrid(comparison), label(role="muted"), QStackedWidget()
        self.summary, self._work = ElidedLabel("What choosing among the runs would score"), SlicedWork(self)
        self.chips = {group: _chip(button("", partial(self._toggle, group))) for group in Group}
        self.buckets = _chip(menu_button("Filter"))
        self._clear = _chip(button("", lambda: comparison.set_filter(buckets={}, test=None)))
        self.controls, self._reach = QWidget(), ""
        self._lay_out()
        self.setFocusProxy(self.grid)
        self.buckets.menu().aboutToShow.connect(self._offer_facets)
        self.grid.picked.connect(self._go_to)
        comparison.changed.connect(self._follow_rows)
        for signal in (comparison.filter_changed, self.grid.order_changed):
            signal.connect(partial(self._refresh, False))

    def _lay_out(self) -> None:
        row, footer, layout = QHBoxLayout(self.controls), QHBoxLayout(), QVBoxLayout(self)
        for group, chip in self.chips.items():
            chip.setCheckable(True)
            chip.setToolTip(_TIPS[group])
        for chip in (*self.chips.values(), self.buckets):
            row.addWidget(chip)
        row.addStretch(1)
        self.controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row.addWidget(export_button(self._actions))
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.grid)
        self._pages.addWidget(self._notice)
        footer.addWidget(self._clear)
        footer.addWidget(self.summary, 1)
        layout.addWidget(self._pages, 1)
        layout.addLayout(footer)
        for each in (row, footer, layout):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(4)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_rows()

    def _follow_rows(self) -> None:
        self._work.start(self._sum_up() if self.isVisible() and self._comparison.is_complete else iter(()))
        self._refresh(True)

    def _refresh(self, keeps_place: bool) -> None:
        comparison, chosen = self._comparison, self._comparison.filter
        if not self.isVisible():
            if not comparison.rows:
                self.grid.show_rows((), False)  # Its documents or runs may be gone.
            return
        rows = comparison.narrowed()
        for group, count in group_counts(rows).items():
            self.chips[group].setText(f"{group.title} {count:,}")
            self.chips[group].setChecked(group is chosen.group)
        if chosen.group:
            wanted = chosen.group.value
            rows = [row for row in rows if row.groups & wanted]
        if self.grid.cases.is_by_difficulty:
            rows = sorted(rows, key=attrgetter("difficulty"), reverse=True)
        self.grid.show_rows(rows, keeps_place)
        words = ", ".join((*([chosen.test.title] if chosen.test else ()), *chosen.buckets.values()))
        self._clear.setText(literal(f"✕ {self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, 260)}"))
        self._clear.setToolTip(theme.plain_tooltip(f"{words}\nClick to show the other rows again"))
        self._clear.setVisible(bool(words))
        self._pages.setCurrentIndex(not rows)
        self._notice.setText(self._why_empty())
        self._show_summary()

    def _why_empty(self) -> str:
        if self._selection.is_loading:
            return "The table follows once all systems are loaded."
        if not self._selection.runs:
            return "Add systems to see where they agree and differ."
        if not self._comparison.is_complete:
            return "Judging the systems…"
        return "No row is like that." if self._comparison.standings else "The filters of the scores hide every system."

    def _sum_up(self) -> Iterator[None]:
        best, majority = yield from best_and_majority(self._comparison.rows)
        has_choice = len(self._comparison.standings) > 1
        self._reach = (
            f"The best choice among the runs has F1 {100 * best:.2f}, their majority {100 * majority:.2f}." * has_choice
        )
        self._show_summary()

    def _show_summary(self) -> None:
        table, looks = self._comparison.table, LOOKS.items()
        key = "  ".join(
            f"{theme.GLYPHS[look]} {outcome.title}" for outcome, look in looks if outcome is not Outcome.UNSCORED
        )
        done = f"{len(table.by_document) - table.waiting:,} of {len(table.by_document):,} documents are judged."
        text = f" · {done if table.runs and table.waiting > 1 else self._reach}   {key}"
        self.summary.set_text(text, lead=plural(len(self.grid.cases.rows), "row"))

    def _toggle(self, group: Group) -> None:
        self._comparison.set_filter(group=None if self._comparison.filter.group is group else group)

    def _offer_facets(self) -> None:
        menu = self.buckets.menu()
        menu.clear()
        for title in self._comparison.facets:
            own = menu.addMenu(title)
            own.aboutToShow.connect(partial(self.offer_buckets, own, title))
        menu.addSeparator()
        menu.addAction(self._actions["training_file"])

    def offer_buckets(self, menu: QMenu, title: str) -> None:
        comparison, chosen = self._comparison, self._comparison.filter.buckets
        others = {facet: bucket for facet, bucket in chosen.items() if facet != title}
        menu.clear()
        for name, count in list(comparison.facets[title].buckets(comparison.narrowed(title)).items())[:_MOST_BUCKETS]:
            is_on = chosen.get(title) == name
            choose = partial(comparison.set_filter, buckets=others if is_on else others | {title: name})
            action = menu.addAction(f"{literal(' '.join(name.split()))}\t{count:,}", choose)
            action.setCheckable(True)
            action.setChecked(is_on)

    def _go_to(self, row: CaseRow, run: Run | None) -> None:
        """Without a gold item, the text shows a system that answers there."""
        selection, table = self._selection, self._comparison.table
        if run and run in selection.runs and run is not selection.run:
            selection.choose_run(run)
        if row.is_gold:
            document = selection.project.gold.documents[row.index]
            is_there = document.mention(row.item.key) or document.statement(row.item.key)
            selection.select(row.index, Focus(row.item.key if is_there else None), reveal=True)
            return
        answering = [each.run for each in self._comparison.standings if row.cells[table.runs.index(each.run)]]
        run = selection.run if selection.run in answering else next(iter(answering), None)
        if run and (case := cases_by_row(selection.project, run, [row], table.matching)[0]):
            if run is not selection.run:
                selection.choose_run(run)
            selection.select_case(row.index, case, run, reveal=True)
