"""What was found wrong in the files, and what keeps a figure from being computed."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedLayout, QWidget

from ...core.model import Problem, Severity
from ...core.project.desk import Desk
from .. import theme
from ..selection import Selection
from ..widgets import empty_state
from .table import LazyTable


class ProblemsPanel(QWidget):
    def __init__(self, selection: Selection, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._selection = selection
        self._problems: list[Problem] = []
        self.table = LazyTable("Problems", {"File": 220, "Line": 50, "Cause": 0}, self._cells, self._colour)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(empty_state("The files were read without a problem."))
        self.table.picked.connect(self._go_to)
        selection.project_changed.connect(self._follow)
        self._refresh()

    def current(self) -> list[Problem]:
        """This benchmark's, and the files of any benchmark that could not be used at all."""
        return list(dict.fromkeys((*self._desk.unusable_files, *self._selection.project.problems)))

    def _follow(self) -> None:
        if self.current() != self._problems:
            self._refresh()

    def _refresh(self) -> None:
        self._problems = self.current()
        self.table.set_count(len(self._problems))
        self._pages.setCurrentIndex(0 if self._problems else 1)

    def _cells(self, row: int) -> list[str]:
        problem = self._problems[row]
        return [problem.file.name if problem.file else "", str(problem.line or ""), problem.message]

    def _colour(self, row: int, column: int) -> QColor | None:
        return QColor(theme.current().bad) if self._problems[row].severity is Severity.ERROR else None

    def _go_to(self, row: int) -> None:
        ids = [document.id for document in self._selection.project.gold.documents]
        if (document_id := self._problems[row].doc) in ids:
            self._selection.select(ids.index(document_id), reveal=True)
