"""Who changed what and when, newest first."""

import time
from collections.abc import Sequence
from typing import overload

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from ...core.editing import Edit
from ...core.editing.replay import locate
from ...core.model.problems import counted
from ...core.project import Notice, Project
from ..selection import Selection
from ..widgets import button, empty_state
from .table import Row, Table


class _LogRows(Sequence[Row]):
    """Rows are made as they are shown, so a long history does not slow down each edit."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._entries = project.log.entries[::-1]
        self._undone = len(self._entries) - project.log.done

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        entry, is_undone, documents = self._entries[index], index < self._undone, self._project.gold.documents
        parts = entry.edit.parts
        place = locate(parts[0], documents) if len(parts) == 1 else None
        where = counted(len(parts), "document") if place is None else documents[place].label
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        cells = (when, entry.author, where, entry.edit.name + (" (undone)" if is_undone else ""))
        return Row(cells, (entry.edit, is_undone), "muted" if is_undone else "ink")


class HistoryPanel(QWidget):
    show_requested = Signal(Edit)
    revert_requested = Signal(Edit)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._project = selection.project
        self.table = Table("History", {"When": 150, "Who": 110, "Document": 200, "What": 200})
        self.controls = button("Revert this edit", lambda: self.revert_requested.emit(self.table.current_value()[0]))
        self.controls.setToolTip("Take back the selected edit and keep the later ones")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(empty_state("No edits yet. Correct a label, and it is listed here."))
        self.table.selectionModel().currentRowChanged.connect(self._row_changed)
        self.table.clicked.connect(self._row_changed)
        selection.project_changed.connect(self._follow)
        self.refresh()

    def _follow(self, notice: Notice) -> None:
        if notice.kind is Notice.Kind.EDITED:
            self.refresh()

    def refresh(self) -> None:
        self.table.rows.fill(_LogRows(self._project))
        self._pages.setCurrentIndex(0 if self._project.log.entries else 1)
        self.controls.setEnabled(False)

    def _row_changed(self) -> None:
        if current := self.table.current_value():
            self.controls.setEnabled(not current[1])
            self.show_requested.emit(current[0])
