"""Who changed what and when, newest first."""

import time

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QWidget

from ...core.editing import Edit
from ...core.editing.log import HistoryEntry
from ...core.project import ProjectEvent
from ...core.text.wording import plural
from ..commands.registry import CommandRegistry
from ..state.selection import Selection
from ..widgets import action_button, button, empty_state, theme
from .table import LazyTable


class HistoryPanel(QWidget):
    show_requested = Signal(Edit)
    revert_requested = Signal(Edit)

    def __init__(self, selection: Selection, actions: CommandRegistry) -> None:
        super().__init__()
        self._project = selection.project
        self._entries: list[HistoryEntry] = []
        self._undone = 0
        self.table = LazyTable(
            "History", {"When": 150, "Who": 110, "Document": 200, "What": 0}, self._cells, self._colour
        )
        self.revert_button = button("Revert this edit", self._revert)
        self.revert_button.setToolTip("Take back the selected edit and keep the later ones")
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch()
        row.addWidget(self.revert_button)
        row.addWidget(action_button("Write a patch…", actions["write_patch"]))
        row.addWidget(action_button("Impact report…", actions["write_impact"]))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(empty_state("No edits yet. Correct a label, and it is listed here."))
        self.table.picked.connect(self._pick)
        selection.project_changed.connect(self._on_project_changed)
        self._refresh()

    def selected_place(self) -> int | None:
        """In the log."""
        row = self.table.currentIndex().row()
        return None if row < 0 else len(self._entries) - 1 - row

    def _on_project_changed(self, event: ProjectEvent) -> None:
        if event.kind is ProjectEvent.Kind.EDITED:
            self._refresh()

    def _refresh(self) -> None:
        log = self._project.log
        self._entries, self._undone = log.entries[::-1], len(log.entries) - log.done
        self.table.set_count(len(self._entries))
        self._pages.setCurrentIndex(0 if self._entries else 1)
        self.revert_button.setEnabled(False)

    def _cells(self, row: int) -> list[str]:
        entry = self._entries[row]
        parts = entry.edit.parts
        place = self._project.places.index_of(parts[0]) if len(parts) == 1 else None
        where = (
            plural(len(parts), "document")
            if place is None
            else self._project.gold.title_of(self._project.gold.at(place)) or "Entities"
        )
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        why = f". {entry.edit.reason}" if entry.edit.reason else ""
        return [when, entry.author, where, entry.edit.name + (" (undone)" if row < self._undone else "") + why]

    def _colour(self, row: int, column: int) -> QColor | None:
        return QColor(theme.current().muted) if row < self._undone else None

    def _pick(self, row: int) -> None:
        self.revert_button.setEnabled(row >= self._undone)
        self.show_requested.emit(self._entries[row].edit)

    def _revert(self) -> None:
        self.revert_requested.emit(self._entries[self.table.currentIndex().row()].edit)
