"""The cases behind the chosen cell, each in its context."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QWidget

from ...core.model.ordering import natural_order
from ...core.project import Run
from ...core.reports.case_rows import HEADER, case_header, case_row
from ...core.scoring.cases import AnyCase
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..state.case_list import CaseList
from ..state.selection import Selection, Show
from ..widgets import ElidedLabel, action_button, label, theme
from .table import LazyTable
from .table_export import export_button

_DOCUMENT, _BEFORE, _MENTION, _AFTER, _GOLD, _SYSTEM, _VERDICT = range(len(HEADER))
_SHARES = (10, 14, 13, 14, 13, 13)
"""Of the width, in per cent. The last column takes the rest."""


class CasesPanel(QWidget):
    def __init__(self, selection: Selection, cases: CaseList, actions: CommandRegistry) -> None:
        super().__init__()
        self._selection, self._cases = selection, cases
        self.rows: list[tuple[int, AnyCase, Run | None]] = []
        self._cells = lru_cache(256)(self._describe)
        self._is_picking = False
        widths = dict.fromkeys(case_header(selection.project), 100)
        self.table = LazyTable("Cases", widths, self._shown_cells, self._colour, ends_at=_BEFORE)
        header = self.table.horizontalHeader()
        header.setSortIndicator(_DOCUMENT, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._refresh)
        self._notice = label(role="muted")
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(self._notice)
        self.summary = ElidedLabel("Which cases are listed")
        self._clear = action_button("Show all cases", actions["clear_cell"])
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.summary, 1)
        row.addWidget(self._clear)
        row.addWidget(export_button(actions))
        self.setFocusProxy(self.table)
        self.table.picked.connect(self._go_to)
        cases.changed.connect(self._refresh)
        selection.focus_changed.connect(self._follow_focus)

    def showEvent(self, event: QShowEvent) -> None:
        self._cases.set_shown(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._cases.set_shown(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for column, share in enumerate(_SHARES):
            self.table.setColumnWidth(column, self.width() * share // 100)

    def all_cells(self) -> list[list[str]]:
        return list(map(self._describe, range(len(self.rows))))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        cases, selection = self._cases, self._selection
        listed = sorted(cases.by_document.items()) if cases.is_complete else ()
        self.rows = [(index, case, run) for index, each in listed for case, run in each]
        self._sort()
        self._cells.cache_clear()
        self.table.set_count(len(self.rows))
        self._follow_focus()
        self._pages.setCurrentIndex(0 if self.rows else 1)
        self._notice.setText(self._why_empty() if cases.is_complete else "Collecting the cases…")
        self._clear.setVisible(selection.query is not None)
        parts = [" and ".join(run.name for run in selection.sides if run), selection.query and selection.query.title]
        parts += ["" if selection.show is Show.ALL else selection.show.value.lower()]
        lead = f"{plural(len(self.rows), 'case')}  " if cases.is_complete else ""
        self.summary.set_text(" · ".join(filter(None, parts)), lead=lead)

    def _why_empty(self) -> str:
        if self._selection.show is not Show.ALL:
            shown = self._selection.show.value.lower()
            return f"There are no {shown} here. Choose Show ▸ All in the toolbar, or another cell."
        if self._selection.query:
            return "This figure has no cases. Click another cell."
        return f"There are no {self._selection.project.noun}s."

    def _sort(self) -> None:
        header = self.table.horizontalHeader()
        column, is_reversed = header.sortIndicatorSection(), header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        if column != _DOCUMENT:
            # As in a concordance, the left context sorts from the mention outwards.
            words = (cells[column].casefold().split()[:: -1 if column == _BEFORE else 1] for cells in self.all_cells())
            keys = [natural_order(" ".join(each)) for each in words]
            self.rows = [self.rows[row] for row in sorted(range(len(keys)), key=keys.__getitem__, reverse=is_reversed)]
        elif is_reversed:
            self.rows.reverse()

    def _describe(self, row: int) -> list[str]:
        (index, case, run), project = self.rows[row], self._selection.project
        cells = case_row(project, project.gold.documents[index], case)
        if run and len(self._selection.sides) > 1:
            cells[_SYSTEM] = f"{run.name}: {cells[_SYSTEM] or 'nothing'}"
        return cells

    def _shown_cells(self, row: int) -> list[str]:
        gold, (_, *cells, verdict) = self._selection.project.gold, self._cells(row)
        return [
            gold.title_of(gold.documents[self.rows[row][0]]),
            *cells,
            f"{theme.GLYPHS[self.rows[row][1].look]} {verdict}".strip(),
        ]

    def _colour(self, row: int, column: int) -> QColor | None:
        if column in (_MENTION, _VERDICT):
            return theme.current().text(self.rows[row][1].look)
        is_context = column in (_BEFORE, _AFTER) and not self._selection.project.task.adapter
        return None if column != _DOCUMENT and not is_context else QColor(theme.current().muted)

    def _go_to(self, row: int) -> None:
        self._is_picking = True
        self._selection.go_to_case(*self.rows[row])
        self._is_picking = False

    def _follow_focus(self) -> None:
        if self.isVisible() and not self._is_picking:
            selection, answer = self._selection, self._selection.focus.answer
            here = (
                selection.document_index,
                selection.group or selection.any_case,
                answer[0] if answer else selection.run,
            )
            self.table.show_row(next((row for row, each in enumerate(self.rows) if each == here), None))
