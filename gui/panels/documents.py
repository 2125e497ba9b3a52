"""The list of documents, each with the current system's number of errors, or of the chosen cell's cases."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from ...core.scoring import Verdict
from ...core.storage.gold_files import GoldFiles
from ...core.text.wording import plural
from ..state.case_list import CaseList
from ..state.selection import Selection
from ..widgets import label, theme

_Index = QModelIndex | QPersistentModelIndex
_BAR_WIDTH = 32


class _Documents(QAbstractListModel):
    def __init__(self, selection: Selection, files: GoldFiles, cases: CaseList) -> None:
        super().__init__(selection)
        self._cases = cases
        self._selection = selection
        self.files = files
        self.counts: list[int | None] = []
        """Errors, or with no system the gold's mentions. None for a document that the system does not answer."""
        self.largest = 1
        self.recount()

    @property
    def counts_errors(self) -> bool:
        return self.unit == "error"

    @property
    def unit(self) -> str:
        return "case" if self._selection.query else "error" if self._selection.run else self._selection.project.noun

    def other_differences(self, row: int) -> str:
        """What the count of errors leaves out."""
        if not self.counts_errors:
            return ""
        judged = self._selection.filter(self._selection.run)
        if judged.links_differ(row):
            return "clusters or links differ"
        if not self.counts[row] and (title := judged.stricter_matching(row)):
            return f"some under “{title}”"
        return "other scored differences" if judged.attributes_differ(row) else ""

    def reset(self) -> None:
        self.beginResetModel()
        self.counts = [None] * len(self._selection.project.gold.documents)
        self.endResetModel()

    def recount(self, indices: Sequence[int] = ()) -> None:
        """With no indices, all."""
        everything = range(len(self._selection.project.gold.documents))
        self.counts = self.counts or [None] * len(everything)
        for index in indices or everything:
            self.counts[index] = self._count(index)
        largest, self.largest = self.largest, max(filter(None, self.counts), default=1)
        rows = indices if indices and largest == self.largest else everything
        self.dataChanged.emit(self.index(min(rows)), self.index(max(rows)))

    def _count(self, index: int) -> int | None:
        selection = self._selection
        if selection.query:
            return len(self._cases.by_document.get(index, ()))
        if selection.run is None:
            return len(selection.project.gold.documents[index].labels)
        count = selection.filter(selection.run).errors(index)
        return count if count or selection.run.predictions[index] else None

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.counts)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        project = self._selection.project
        document, count = project.gold.documents[index.row()], self.counts[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            # Titles that are addresses differ only at their ends, so the opening words say more.
            has_title = document.title and "://" not in document.title
            is_numbered = (
                document.id.isdecimal() and document.text and (project.capabilities.scope or not project.gold.has_ids)
            )
            opening = f"{document.id} · {(document.text or '')[:60]}" if is_numbered else document.id
            return " ".join((document.title if has_title else opening).split())
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            state = "not answered" if count is None else plural(count, self.unit)
            state += f", {others}" if (others := self.other_differences(index.row())) else ""
            text = f"{document.label}\n{state}" + (", unsaved edits" if self.files.is_unsaved(index.row()) else "")
            return theme.plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None


class _Row(QStyledItemDelegate):
    def __init__(self, model: _Documents) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        model, colours, metrics = self._model, theme.current(), option.fontMetrics
        count, area = model.counts[index.row()], option.rect.adjusted(6, 0, -6, 0)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(QColor(colours.selected))
            painter.drawRoundedRect(option.rect, 4, 4)
        bar_left = area.right() - metrics.horizontalAdvance(str(model.largest)) - _BAR_WIDTH - 8
        if count:
            painter.setBrush(colours.mark(Verdict.WRONG if model.counts_errors else Verdict.UNJUDGED))
            painter.setOpacity(0.7)
            painter.drawRoundedRect(
                QRectF(bar_left, area.center().y() - 2, max(3, _BAR_WIDTH * count / model.largest), 6), 2, 2
            )
            painter.setOpacity(1)
        figure, colour = "–" if count is None else str(count), colours.muted
        if count == 0 and model.counts_errors:
            figure, colour = ("◐", colours.neutral) if model.other_differences(index.row()) else ("✓", colours.good)
        painter.setPen(QColor(colour))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, figure)
        # Ids tend to differ at their ends, and titles at their starts.
        elision = Qt.TextElideMode.ElideRight if " " in index.data() else Qt.TextElideMode.ElideMiddle
        mark = " •" if model.files.is_unsaved(index.row()) else ""
        room = bar_left - area.left() - 6 - metrics.horizontalAdvance(mark)
        painter.setPen(QColor(colours.muted if count is None else colours.ink))
        painter.drawText(area, middle, metrics.elidedText(index.data(), elision, room) + mark)
        painter.restore()


class DocumentsPanel(QFrame):
    def __init__(self, selection: Selection, files: GoldFiles, cases: CaseList, benchmarks: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._selection = selection
        self.model = _Documents(selection, files, cases)
        self._unit = label(role="muted")
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Documents")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Row(self.model))
        heading = QHBoxLayout()
        heading.setContentsMargins(6, 2, 6, 0)
        heading.addWidget(label("Documents", "heading"), 1)
        heading.addWidget(self._unit)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(benchmarks)
        layout.addLayout(heading)
        layout.addWidget(self.list)
        self._recount()
        self._on_project_changed()
        self.list.selectionModel().currentChanged.connect(self._go_to)
        selection.documents_changed.connect(self.model.reset)
        selection.document_changed.connect(self._on_project_changed)
        selection.view_changed.connect(self._recount)
        selection.project_changed.connect(lambda event: self.model.recount(list(event.items)))
        cases.changed.connect(lambda: selection.query and self._recount())

    def _recount(self) -> None:
        self.model.recount()
        self._unit.setText(f"{self.model.unit}s")

    def _on_project_changed(self) -> None:
        self.list.setCurrentIndex(self.model.index(self._selection.document_index))

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._selection.document_index:
            self._selection.select(index.row(), reveal=True)
