"""Each system's F1, with its interval, in the buckets of one facet. A cell opens its cases."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from ....core.comparison.buckets import SAMPLES, BucketScore, bucket_scores
from ....core.reports.significance_words import Rows
from ....core.reports.standings import Standing
from ....core.text.names import short_names
from ....core.text.wording import plural
from ...commands.registry import CommandRegistry
from ...state.comparison import Comparison, RowFilter
from ...state.jobs import Job
from ...state.selection import Selection
from ...widgets import ElidedLabel, action_button, fill, narrow_box, theme
from ..table_export import export_button

_CALM_MILLISECONDS, _MOST_BUCKETS = 200, 40
_METHOD = f"F1 counted from the cases, with its 95% interval from {SAMPLES:,} draws of documents."


class BucketsPanel(QWidget):
    def __init__(self, comparison: Comparison, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._comparison, self._selection = comparison, selection
        self.scores: dict[str, list[BucketScore]] = {}
        """By bucket, and then in the order of the rows."""
        self.is_current = False
        self._standings: list[Standing] = []
        self._job: Job | None = None
        self._calm = QTimer(self, singleShot=True)
        self.facet, self.note = narrow_box("Buckets", "How the cases are sorted into buckets"), ElidedLabel("Method")
        self.facet.setMinimumContentsLength(20)
        self.table = QTableWidget()
        self.controls = QWidget()
        self._lay_out(actions)
        self.setFocusProxy(self.table)
        self._calm.timeout.connect(self._start)
        self.facet.activated.connect(lambda: self._refresh(0))
        for signal in (self.table.cellClicked, self.table.cellActivated):
            signal.connect(self._open)
        comparison.changed.connect(lambda: self._refresh(_CALM_MILLISECONDS))

    def _lay_out(self, actions: CommandRegistry) -> None:
        table, row, layout = self.table, QHBoxLayout(self.controls), QVBoxLayout(self)
        table.setAccessibleName("F1 by bucket")
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for setter in (table.setTabKeyNavigation, table.setShowGrid, table.setWordWrap, table.setCornerButtonEnabled):
            setter(False)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        for header in (table.verticalHeader(), table.horizontalHeader()):
            header.setProperty("role", "plain")
            header.setHighlightSections(False)
        for each in (self.facet, action_button("Training file…", actions["training_file"]), export_button(actions)):
            row.addWidget(each)
        row.addStretch(1)
        layout.addWidget(table, 1)
        layout.addWidget(self.note)
        for each in (row, layout):
            each.setContentsMargins(0, 0, 0, 0)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(0)

    def show_facet(self, title: str) -> None:
        fill(self.facet, list(self._comparison.facets), title)
        self._refresh(0)

    def _refresh(self, delay_ms: int) -> None:
        if self._job:
            self._job.cancel()
        self._job, self.is_current = None, False
        if self.isVisible():
            titles = list(self._comparison.facets)
            fill(self.facet, titles, self.facet.currentText() if self.facet.currentText() in titles else titles[0])
            self.note.set_text("Working it out…" if self._selection.runs else "Add systems to see their scores here.")
            self._calm.start(delay_ms)

    def _start(self) -> None:
        comparison = self._comparison
        if not comparison.is_complete:
            return
        rows, facet, documents = (
            comparison.rows,
            comparison.facets[self.facet.currentText()],
            len(comparison.table.by_document),
        )
        standings = comparison.standings
        places = [comparison.column_of(each.run) for each in standings]

        def work(job: Job) -> tuple[dict[str, int], dict[str, list[BucketScore]]]:
            sizes = facet.buckets(rows)
            shown = set(list(sizes)[:_MOST_BUCKETS])
            kept = [row for row in rows if facet.bucket_of(row) in shown]
            found = bucket_scores(kept, facet, documents, lambda done: job.report("", done))
            return sizes, {name: [own[place] for place in places] for name, own in found.items()}

        self._job = Job(work, self)
        self._job.succeeded.connect(lambda found: self._show(standings, *found))
        self._job.start()

    def _show(self, standings: list[Standing], sizes: dict[str, int], scores: dict[str, list[BucketScore]]) -> None:
        self._job, self._standings, self.scores, self.is_current, table = None, standings, scores, True, self.table
        table.setRowCount(len(standings))
        table.setColumnCount(len(scores))
        table.setVerticalHeaderLabels(
            [f"{each.rank or '–'}  {each.project.short_name(each.run)}" for each in standings]
        )
        names = short_names(scores, 28)
        table.setHorizontalHeaderLabels([f"{names[name]}\n{sizes[name]:,} in the gold" for name in scores])
        for column, own in enumerate(scores.values()):
            best = max(each.f1 or 0 for each in own)
            for row, score in enumerate(own):
                table.setItem(row, column, _item(score, bool(best) and score.f1 == best and len(own) > 1))
        table.resizeColumnsToContents()
        left_out = f" The {plural(len(sizes) - len(scores), 'smallest bucket')} are left out." * (
            len(sizes) > len(scores)
        )
        training = f" The training file is {self._comparison.training[0]}." if self._comparison.training else ""
        self.note.set_text(_METHOD + left_out + training if standings else "There is no system to score.")

    def shown_rows(self) -> Rows | None:
        """None while they are out of date."""
        rows: list[list[object]] = [
            [
                standing.run.name,
                name,
                *(
                    None if each is None else round(100 * each, 2)
                    for each in (score.f1, *(score.interval or (None, None)))
                ),
            ]
            for name, own in self.scores.items()
            for standing, score in zip(self._standings, own, strict=True)
        ]
        return (
            (["System", self.facet.currentText(), "F1", "95% from", "95% to"], rows)
            if rows and self.is_current
            else None
        )

    def _open(self, row: int, column: int) -> None:
        if self.is_current:
            self._selection.choose_run(self._standings[row].run)
            self._comparison.show_rows(RowFilter(buckets={self.facet.currentText(): list(self.scores)[column]}))


def _item(score: BucketScore, is_best: bool) -> QTableWidgetItem:
    ends = f" ({100 * score.interval[0]:.0f}–{100 * score.interval[1]:.0f})" if score.interval else ""
    item = QTableWidgetItem("–" if score.f1 is None else f"{100 * score.f1:.2f}{ends}")
    font, ground = item.font(), QColor(theme.current().neutral)
    font.setBold(is_best)
    ground.setAlphaF(0.3 * (score.f1 or 0))
    item.setFont(font)
    item.setBackground(ground)
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    return item
