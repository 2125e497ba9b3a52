from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QStackedLayout, QTableView, QWidget

from ..command import Actions
from ..selection import Selection
from ..widgets import ElidedLabel, button, empty_state
from .score_headers import FigureHeader, SystemHeader
from .score_model import ScoreModel, Slot


class ScoresPanel(QWidget):
    def __init__(self, selection: Selection, actions: Actions) -> None:
        super().__init__()
        self._selection = selection
        self.model = ScoreModel(selection)
        self.table = QTableView(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Scores")
        self._headers = FigureHeader(self.model, selection), SystemHeader(self.model, selection)
        self.table.setHorizontalHeader(self._headers[0])
        self.table.setVerticalHeader(self._headers[1])
        self.table.setModel(self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.addActions([actions[name] for name in ("add_systems", "remove_system", "compare")])
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.table)
        self._pages.addWidget(
            empty_state("There is no system to score. Add one, or drop its file here.", actions["add_systems"])
        )

        self.matching = QComboBox()
        self.matching.setAccessibleName("Matching")
        self.matching.setToolTip("What counts as correct: it decides the colours in the text and the ranks")
        for name, title in selection.project.task.matchings.items():
            self.matching.addItem(title, name)
        self.column_set = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.column_set.setAccessibleName("Columns")
        self.column_set.setToolTip("Which figures the table shows")
        self.controls = QWidget()
        row = QHBoxLayout(self.controls)
        row.setContentsMargins(0, 0, 0, 0)
        self.remark = ElidedLabel("A note on the figures")
        task = selection.project.task
        in_use = [
            o.title for o in (*task.file_options, *task.value_options) if getattr(task.options, o.field) is not None
        ]
        options = button(f"Options ({len(in_use)})…" if in_use else "Options…", actions["change_files"].trigger)
        options.setToolTip(
            f"In use: {', '.join(in_use)}" if in_use else "Tables, white list and the task's other options"
        )
        row.addWidget(self.remark, 1)
        for control in (self.matching, self.column_set, options):
            row.addWidget(control)
        self._chosen: Slot | None = None

        self.matching.activated.connect(lambda: selection.set_matching(self.matching.currentData()))
        self.column_set.textActivated.connect(self._choose_columns)
        self.table.clicked.connect(self._choose_cell)
        self.table.activated.connect(self._choose_cell)
        self._headers[0].sectionClicked.connect(self._sort)
        self._headers[1].sectionClicked.connect(lambda row: self._choose_cell(self.model.index(row, 0), False))
        selection.view_changed.connect(self._refresh)
        selection.project_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.model.refresh()
        for header in self._headers:
            header.fit()
            header.viewport().update()
        self._pages.setCurrentIndex(0 if self.model.runs else 1)
        self.controls.setEnabled(bool(self.model.runs))
        self.matching.setCurrentIndex(self.matching.findData(self._selection.matching))
        self.column_set.clear()
        self.column_set.addItems(self.model.set_names)
        self.column_set.setCurrentText(self.model.set_name)
        self.column_set.setVisible(bool(self.model.runs))
        self._show_remark()

    def _show_remark(self) -> None:
        """That of the cell clicked last, else the first in the current system's row. A missing figure goes first."""
        run = self._selection.run
        ordered = sorted(
            self.model.slots, key=lambda slot: (slot != self._chosen, not (run and run.scores.reason(slot.column.key)))
        )
        remarks = ((slot, self.model.remark(run, slot)) for slot in ordered if run)
        slot, text = next((pair for pair in remarks if pair[1]), (None, ""))
        self.remark.set_text(text, lead=f"{slot.column.group} {slot.column.title}: " if slot else "")

    def _choose_columns(self, name: str) -> None:
        self.model.set_name = name
        self._refresh()

    def _choose_cell(self, index: QModelIndex, with_matching: bool = True) -> None:
        run, slot, selection = self.model.runs[index.row()], self.model.slots[index.column()], self._selection
        if with_matching:
            self._chosen = slot
            selection.set_matching(slot.column.matching)
        selection.choose_run(run)

    def _sort(self, place: int) -> None:
        slot = self.model.slots[place]
        self.model.sorted_by = None if slot == self.model.sorted_by else slot
        self._selection.set_matching(slot.column.matching)
        self._refresh()
