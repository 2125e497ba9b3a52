"""Who changed what and when, newest first."""

import time

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedLayout, QWidget

from ...core.editing import Edit
from ...core.editing.log import Entry
from ...core.editing.replay import locate
from ...core.model.problems import counted
from ...core.project import Notice
from .. import theme
from ..selection import Selection
from ..widgets import button, empty_state
from .table import LazyTable


class HistoryPanel(QWidget):
    show_requested = Signal(Edit)
    revert_requested = Signal(Edit)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._project = selection.project
        self._entries: list[Entry] = []
        self._undone = 0
        self.table = LazyTable(
            "History", {"When": 150, "Who": 110, "Document": 200, "What": 0}, self._cells, self._colour
        )
        self.controls = button("Revert this edit", self._revert)
        self.controls.setToolTip("Take back the selected edit and keep the later ones")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(empty_state("No edits yet. Correct a label, and it is listed here."))
        self.table.picked.connect(self._pick)
        selection.project_changed.connect(self._follow)
        self._refresh()

    def _follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.EDITED:
            self._refresh()

    def _refresh(self) -> None:
        log = self._project.log
        self._entries, self._undone = log.entries[::-1], len(log.entries) - log.done
        self.table.set_count(len(self._entries))
        self._pages.setCurrentIndex(0 if self._entries else 1)
        self.controls.setEnabled(False)

    def _cells(self, row: int) -> list[str]:
        entry, documents = self._entries[row], self._project.gold.documents
        parts = entry.edit.parts
        place = locate(parts[0], documents) if len(parts) == 1 else None
        where = counted(len(parts), "document") if place is None else self._project.gold.at(place).label or "Entities"
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        return [when, entry.author, where, entry.edit.name + (" (undone)" if row < self._undone else "")]

    def _colour(self, row: int, column: int) -> QColor | None:
        return QColor(theme.current().muted) if row < self._undone else None

    def _pick(self, row: int) -> None:
        self.controls.setEnabled(row >= self._undone)
        self.show_requested.emit(self._entries[row].edit)

    def _revert(self) -> None:
        self.revert_requested.emit(self._entries[self.table.currentIndex().row()].edit)
