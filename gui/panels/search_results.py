"""The search's options and hits, shown under the text for as long as the search box holds something."""

from collections import defaultdict
from concurrent.futures import Future
from threading import Event, Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSplitter, QToolButton, QVBoxLayout, QWidget

from ...core.model import Fragment
from ...core.project import Project, ProjectEvent, Run
from ...core.project.search import Found, Query, Results, Within, search
from ...core.text.wording import plural
from ..canvas.captions import one_line
from ..canvas.view import Canvas
from ..state.selection import Focus, Selection
from ..widgets import ElidedLabel, theme
from .search_box import SearchBox
from .table import LazyTable

_CONTEXT = 30
_WITHIN = {"Everywhere": Within.ALL, "In texts": Within.TEXT, "In labels": Within.LABELS}


def lay_out_with_hits(panel: QWidget, page: QWidget, hits: QWidget) -> QSplitter:
    """Fills the panel with the page, and the search's hits below it."""
    splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
    splitter.addWidget(page)
    splitter.addWidget(hits)
    splitter.setStretchFactor(0, 1)
    splitter.setSizes([1000, 125])
    outer = QVBoxLayout(panel)
    outer.addWidget(splitter)
    for layout in (outer, page.layout()):
        assert layout is not None
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
    return splitter


class SearchResults(QWidget):
    finished = Signal()
    ended = Signal()
    """The user has closed the search, and the text should get the keyboard back."""

    def __init__(self, box: SearchBox, selection: Selection, canvas: Canvas | None = None) -> None:
        """Without a canvas, it searches statements."""
        super().__init__()
        self._box, self._canvas, self._selection = box, canvas, selection
        self.results = Results()
        self._current: int | None = None
        self._job: Future[Results] | None = None
        self._cancelled = Event()
        self._waiting_step: bool | None = None
        self._delay = QTimer(self, singleShot=True, interval=150)
        self._poll = QTimer(self, interval=15)
        self.summary = ElidedLabel("Number of hits")
        self.regex, self.case, self.words = QCheckBox("Regex"), QCheckBox("Match case"), QCheckBox("Whole words")
        self.within = QComboBox()
        self.table = LazyTable("Search hits", {"Document": 150, "Found in": 190, "Text": 0}, self._cells, self._colour)
        self._build()
        box.textChanged.connect(self._schedule)
        box.step_requested.connect(self.step)
        box.dismissed.connect(self._end)
        self._delay.timeout.connect(self._start)
        self._poll.timeout.connect(self._collect)
        self.table.picked.connect(self._go)
        self._selection.documents_changed.connect(lambda: self._show(Results()))
        self._selection.view_changed.connect(self._schedule)
        self._selection.project_changed.connect(self._follow_project)
        self.hide()

    def _build(self) -> None:
        self.regex.setToolTip("Read the search as a regular expression, in Python's syntax")
        self.within.addItems(list(_WITHIN))
        self.within.setAccessibleName("Where to search")
        self.within.currentIndexChanged.connect(self._schedule)
        close = QToolButton(autoRaise=True)
        close.setText("×")
        close.setToolTip("End the search")
        close.setAccessibleName("End the search")
        close.clicked.connect(self._end)
        bar = QHBoxLayout()
        bar.setContentsMargins(8, 2, 2, 2)
        bar.setSpacing(8)
        bar.addWidget(self.summary, 1)
        for option in (self.regex, self.case, self.words):
            option.toggled.connect(self._schedule)
            bar.addWidget(option)
        bar.addWidget(self.within)
        bar.addWidget(close)
        if self._canvas is None:
            self.within.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.table)
        self.table.horizontalHeader().hide()
        self.table.setMinimumHeight(40)
        self.setAutoFillBackground(True)

    def _end(self) -> None:
        self._box.clear()
        self.ended.emit()

    def _follow_project(self, event: ProjectEvent) -> None:
        if event.kind not in (ProjectEvent.Kind.SAVED, ProjectEvent.Kind.PROGRESS_CHANGED):
            self._schedule()

    def _schedule(self) -> None:
        self._cancelled.set()
        self._job = None
        self.setVisible(bool(self._box.text()))
        if self._box.text():
            self._delay.start()
        else:
            self._delay.stop()
            self._waiting_step = None
            self._show(Results())

    def _start(self) -> None:
        options = (option.isChecked() for option in (self.regex, self.case, self.words))
        query = Query(self._box.text(), *options, within=_WITHIN[self.within.currentText()])
        runs = [run for run in (self._selection.run, self._selection.compared_run) if run]
        self._job, self._cancelled = Future(), Event()
        arguments = (self._job, self._selection.project, query, runs, self._cancelled)
        # A daemon, so that a slow pattern cannot keep the program from closing.
        Thread(target=_search, args=arguments, daemon=True).start()
        self.summary.set_text("Searching…")
        self._poll.start()

    def _collect(self) -> None:
        job = self._job
        if job is None or job.done():
            self._poll.stop()
            self._job = None
        if job and job.done():
            self._show(job.result())
            if self._waiting_step is not None:
                forwards, self._waiting_step = self._waiting_step, None
                self.step(forwards)
            self.finished.emit()

    def _show(self, results: Results) -> None:
        self.results, self._current = results, None
        self.table.set_count(len(results.hits))
        found: dict[int, list[Fragment]] = defaultdict(list)
        for hit in results.hits:
            if not (hit.label or hit.mention):
                found[hit.index].append(hit.place)
        if self._canvas:
            self._canvas.show_found(dict(found))
        self._summarise()

    def _summarise(self) -> None:
        hits, problem = self.results.hits, self.results.problem
        said = f"{plural(len(hits), 'hit')} in {plural(len({hit.index for hit in hits}), 'document')}"
        if self._current is not None:
            said = f"{self._current + 1:,} of {said}"
        self.summary.set_text(
            ". ".join(filter(None, [said if hits else "", problem])) or "Nothing found", bool(problem)
        )

    def step(self, forwards: bool) -> None:
        """From the current hit if it still has the focus, else from the caret; round again after the last."""
        hits, selection = self.results.hits, self._selection
        if not self._box.text():
            self._box.setFocus()
        elif self._job or self._delay.isActive():
            self._waiting_step = forwards
        elif hits:
            here = (
                selection.document_index,
                min(self._canvas.keys.caret, self._canvas.keys.anchor) if self._canvas else 0,
            )
            current = self._current if self._current is not None and self._has_focus(hits[self._current]) else None
            if current is None:
                current = next((row for row, hit in enumerate(hits) if self._has_focus(hit)), None)
            if current is None:
                current = sum((hit.index, hit.place[0]) < here for hit in hits) - forwards
            self._go((current + (1 if forwards else -1)) % len(hits))

    def _has_focus(self, hit: Found) -> bool:
        selection = self._selection
        if hit.index != selection.document_index:
            return False
        if hit.run and selection.focus.gold is not None:
            return selection.focus == self._focus_of(hit)
        return selection.focus == _own_focus(hit)

    def _focus_of(self, hit: Found) -> Focus:
        """A system's mention is reached through the gold that goes with it."""
        selection, found = self._selection, hit.mention or hit.statement
        cases = selection.project.any_cases(hit.run, hit.index, selection.matching) if hit.run else ()
        gold = next((case.gold for case in cases if case.gold and case.system == found), None)
        return Focus(gold.key) if gold else _own_focus(hit)

    def _go(self, row: int) -> None:
        hit, self._current = self.results.hits[row], row
        self.table.show_row(row)
        self._summarise()
        self._selection.select(hit.index, self._focus_of(hit), reveal=True)

    def _cells(self, row: int) -> list[str]:
        hit = self.results.hits[row]
        document = self._selection.project.gold.documents[hit.index]
        owner = hit.run.name if hit.run else "Gold"
        (start, end), text = hit.place, document.text
        if hit.statement:
            context = "  ".join(self._selection.project.adapter.words(hit.statement))
        elif text is None:
            context = one_line(hit.mention.text if hit.mention else "")
        else:
            before = ("…" if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : max(0, start)]
            context = " ".join(f"{before}[{one_line(text[start:end])}]{text[end : end + 4 * _CONTEXT]}".split())
        return [one_line(document.label), one_line(f"{owner}: {hit.label}") if hit.label else "Text", context]

    def _colour(self, row: int, column: int) -> QColor | None:
        return QColor(theme.current().muted) if column < 2 else None


def _own_focus(hit: Found) -> Focus:
    if found := hit.mention or hit.statement:
        return Focus(answer=(hit.run, found.key)) if hit.run else Focus(found.key)
    return Focus(text=hit.place) if hit.link is None else Focus(link=hit.link)


def _search(job: Future[Results], project: Project, query: Query, runs: list[Run], cancelled: Event) -> None:
    try:
        job.set_result(search(project, query, runs, is_cancelled=cancelled.is_set))
    except Exception as error:  # Raised again on the window's thread.
        job.set_exception(error)
