"""What was found wrong in the files when they were read."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from ...core.model import Problem, Severity
from ...core.project import Notice
from ..selection import Selection
from ..widgets import empty_state
from .table import Row, Table


class ProblemsPanel(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self.table = Table("Problems", {"File": 260, "Line": 60, "Cause": 200})
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(empty_state("The files were read without a problem."))
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        selection.project_changed.connect(self._follow)
        self._refresh()

    def _follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.RUNS_CHANGED:
            self._refresh()

    def _refresh(self) -> None:
        rows = [
            Row(
                (p.file.name if p.file else "", str(p.line or ""), p.message),
                p,
                "bad" if p.severity is Severity.ERROR else "ink",
            )
            for p in self._selection.project.problems
        ]
        self.table.rows.fill(rows)
        self._pages.setCurrentIndex(0 if rows else 1)

    def _go_to(self) -> None:
        problem: Problem = self.table.current_value()
        ids = [document.id for document in self._selection.project.gold.documents]
        if problem.doc in ids:
            self._selection.select(ids.index(problem.doc), reveal=True)
