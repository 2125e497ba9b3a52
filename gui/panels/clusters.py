"""The current document's gold clusters beside the system's, with splits and merges named."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QHeaderView, QStackedLayout, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ...core.model import Mention
from ...core.project.case_query import group_cases
from ...core.scoring.cases import ClusterCase
from ...core.scoring.columns import Unit
from ..state.selection import Focus, Selection
from ..widgets import label, theme
from .table import LazyTable

_Index = QModelIndex | QPersistentModelIndex
_WIDTHS = {"Outcome": 350, "Gold's clusters": 0, "System's clusters": 0}
_WORD_GAP, _CLUSTER_GAP, _WIDEST_WORD, _LISTED = 10, 8, 130, 40


class _Chips(QStyledItemDelegate):
    """A frame for each cluster. A mention that the other side lacks is struck through."""

    def __init__(self, panel: "ClustersPanel") -> None:
        super().__init__(panel)
        self._panel = panel

    def _layout(self, index: _Index, area: QRect, metrics: QFontMetrics) -> Iterator[list[tuple[Mention, str, QRect]]]:
        left = area.left() + 4
        for cluster in self._panel.clusters_at(index.row(), index.column()):
            words = []
            for mention in cluster:
                if left > area.right():
                    break
                text = metrics.elidedText(self._panel.word(mention), Qt.TextElideMode.ElideRight, _WIDEST_WORD)
                words.append(
                    (
                        mention,
                        text,
                        QRect(left, area.top() + 2, metrics.horizontalAdvance(text) + _WORD_GAP, area.height() - 4),
                    )
                )
                left = words[-1][2].right()
            if words:
                yield words
            left += _CLUSTER_GAP

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        case, colours = self._panel.cases[index.row()], theme.current()
        chips = list(self._layout(index, option.rect, option.fontMetrics))
        painter.save()
        if self._panel.table.currentIndex().row() == index.row():
            painter.fillRect(option.rect, QColor(colours.selected))
        overflows = bool(chips) and chips[-1][-1][2].right() > option.rect.right()
        painter.setClipRect(option.rect.adjusted(0, 0, -16 * overflows, 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for words in chips:
            painter.setPen(colours.mark(case.verdict))
            painter.drawRoundedRect(words[0][2].united(words[-1][2]).toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            for mention, text, area in words:
                font = option.font
                font.setStrikeOut(mention in case.unshared)
                painter.setFont(font)
                painter.setPen(QColor(colours.bad if mention in case.unshared else colours.ink))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
        if overflows:
            painter.drawText(
                option.rect.adjusted(0, 0, -3, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, "…"
            )

    def editorEvent(self, event: QEvent, model: object, option: QStyleOptionViewItem, index: _Index) -> bool:
        if isinstance(event, QMouseEvent) and event.type() is QEvent.Type.MouseButtonRelease:
            words = (word for chip in self._layout(index, option.rect, option.fontMetrics) for word in chip)
            if mention := next((m for m, _, area in words if area.contains(event.position().toPoint())), None):
                self._panel.go_to(mention, is_gold=index.column() == 1)
                return True
        return False


class ClustersPanel(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self.cases: Sequence[ClusterCase] = ()
        self.table = LazyTable("Clusters", _WIDTHS, self._cells, self._colour)
        chips = _Chips(self)
        for column in (1, 2):
            self.table.setItemDelegateForColumn(column, chips)
            self.table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self._empty = label(role="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(self._empty)
        self.table.picked.connect(self._pick)
        for signal in (selection.view_changed, selection.document_changed, selection.project_changed):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        selection = self._selection
        if not self.isVisible():
            return
        self.cases = selection.link_cases.clusters
        self.table.set_count(len(self.cases))
        self._pages.setCurrentIndex(0 if self.cases else 1)
        if selection.run is None:
            self._empty.setText("Add a system to set its clusters against the gold's.")
        else:
            why = selection.run.scores.reason("coref.average.f1")
            self._empty.setText(
                f"Clusters cannot be compared: {why}."
                if why
                else "Neither side has a cluster in this document. Select a mention and press C to make one."
            )

    def clusters_at(self, row: int, column: int) -> tuple[tuple[Mention, ...], ...]:
        return self.cases[row].gold if column == 1 else self.cases[row].system

    def word(self, mention: Mention) -> str:
        return " ".join(self._selection.document.text_of(mention).split()) or mention.id

    def go_to(self, mention: Mention, is_gold: bool) -> None:
        selection = self._selection
        if is_gold:
            selection.select(selection.document_index, Focus(mention.key), reveal=True)
        else:
            selection.reveal_answer(selection.document_index, mention.key)

    def _pick(self, row: int) -> None:
        selection = self._selection
        cases = group_cases(selection.link_cases, selection.document, None, Unit.CLUSTER)
        selection.go_to_case(selection.document_index, cases[row])

    def _cells(self, row: int) -> list[str]:
        case = self.cases[row]

        def listed(clusters: tuple[tuple[Mention, ...], ...]) -> str:
            words = (
                [self.word(m) + (" (only here)" if m in case.unshared else "") for m in c[:_LISTED]]
                for c in clusters[:_LISTED]
            )
            return "\n".join(map(", ".join, words))

        return [f"{theme.GLYPHS[case.verdict]} {case.explanation}", listed(case.gold), listed(case.system)]

    def _colour(self, row: int, column: int) -> QColor:
        return theme.current().text(self.cases[row].verdict)
