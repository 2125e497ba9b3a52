"""Stands in for the text of a document that has only offsets."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from ...core.model import Mention
from ...core.model.spans import describe
from ...core.scoring import Case, Verdict
from ..canvas.captions import one_line
from ..state.selection import Selection
from ..widgets import theme
from .table import LazyTable

_WIDTHS = {"Span": 125, "Words": 100, "Gold": 165, "System": 165, "Verdict": 0}


class MentionList(QWidget):
    locate_requested = Signal()
    edit_requested = Signal()
    context_menu_requested = Signal(QPoint)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self._cases: tuple[Case, ...] = ()
        self._strong: list[bool] = []
        self._notice = QLabel(wordWrap=True)
        self.locate = QPushButton("Locate the texts…")
        self.table = LazyTable("Mentions", _WIDTHS, self._cells, self._colour)
        top = QHBoxLayout()
        top.setContentsMargins(22, 6, 12, 6)
        top.addWidget(self._notice, 1)
        top.addWidget(self.locate)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.table)
        self.setFocusProxy(self.table)
        self.locate.clicked.connect(self.locate_requested)
        self.table.picked.connect(self._pick)
        self.table.doubleClicked.connect(self._ask_to_edit)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._ask_for_menu)
        selection.focus_changed.connect(self._show_focus)

    def refresh(self) -> None:
        selection = self._selection
        self._cases = (
            selection.cases(selection.run, selection.document_index) if selection.document.text is None else ()
        )
        self._strong = selection.filter(selection.run).standing_out(selection.document_index) if self._cases else []
        lacks_table = selection.document.in_tokens and selection.document.tokens is None
        lacking, units = ("token table", "token ids") if lacks_table else ("text", "offsets")
        rest = f"so its mentions are listed by their {units}" if self._cases else "and it has no mentions"
        self._notice.setText(f"The {lacking} of this document is not at hand, {rest}.")
        self.locate.setText(f"Locate the {lacking}s…")
        self.table.set_count(len(self._cases))
        for column in (3, 4):
            self.table.setColumnHidden(column, selection.run is None)
        self._show_focus()

    def focus_point(self) -> QPoint:
        rect = self.table.visualRect(self.table.currentIndex().siblingAtColumn(2))
        return self.table.viewport().mapToGlobal(rect.bottomLeft())

    def _show_focus(self) -> None:
        case = self._selection.case if self._cases else None
        self.table.show_row(self._cases.index(case) if case in self._cases else None)

    def _pick(self, row: int) -> None:
        self._selection.select_case(self._selection.document_index, self._cases[row], self._selection.run)

    def _ask_to_edit(self) -> None:
        if self._selection.focus.gold is not None:
            self.edit_requested.emit()

    def _ask_for_menu(self, point: QPoint) -> None:
        self.context_menu_requested.emit(self.table.viewport().mapToGlobal(point))

    def _cells(self, row: int) -> list[str]:
        case = self._cases[row]
        verdict = f"{theme.GLYPHS[case.look]} {case.explanation}".strip()
        return [
            " / ".join(
                dict.fromkeys(describe(m.span[:8]) or ",".join(m.tokens[:8]) for m in (case.gold, case.system) if m)
            ),
            one_line(case.mention.text),
            self._label(case.gold),
            self._label(case.system),
            verdict,
        ]

    def _label(self, mention: Mention | None) -> str:
        if mention is None:
            return ""
        attributes = (value or name for name, value in mention.attributes)
        return one_line(" · ".join([self._selection.project.label_of(mention), *attributes]))

    def _colour(self, row: int, column: int) -> QColor | None:
        colours, verdict = theme.current(), self._cases[row].look
        colour = colours.text(verdict) if column == len(_WIDTHS) - 1 else QColor(colours.ink)
        colour.setAlphaF(1 if self._strong[row] and verdict is not Verdict.UNUSED else 0.3)
        return colour
