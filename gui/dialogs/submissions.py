"""Each submission's test set, team, track and role."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.comparison.teams import Entry, Role
from ...core.text.names import short_names
from ..widgets import label, theme
from .form import choice_box

FILE, TEST_SET, TEAM, TRACK, ROLE = range(5)
_HINT = "Only entrants are ranked. A run that has one name on several test sets has one team, track and role."


class Submission(Struct, frozen=True):
    path: Path
    test_set: int | None
    """Its place among the session's projects; None if it is not scored."""
    name: str = ""
    """Of its run, if it has one."""
    entry: Entry = Entry("")


class SubmissionsDialog(QDialog):
    def __init__(self, parent: QWidget, submissions: Sequence[Submission], test_sets: list[str]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Submissions and teams")
        self._submissions, self._boxes = submissions, list[tuple[QComboBox, QComboBox]]()
        self.table = table = QTableWidget(len(submissions), 5)
        table.setWordWrap(False)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setAccessibleName("Submissions")
        table.setHorizontalHeaderLabels(["File", "Test set", "Team", "Track", "Role"])
        table.verticalHeader().hide()
        short = short_names(test_sets, 30)
        for row, each in enumerate(submissions):
            self._add_row(row, each, [*map(short.__getitem__, test_sets), "Not scored"])
        table.resizeColumnsToContents()
        table.horizontalHeader().setSectionResizeMode(FILE, QHeaderView.ResizeMode.Stretch)
        for column in (TEAM, TRACK):
            table.setColumnWidth(column, 130)
        table.setColumnHidden(TEST_SET, len(test_sets) < 2)
        table.itemChanged.connect(lambda item: self._pass_on(item.row()))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (label(_HINT, wraps=True), table, buttons):
            layout.addWidget(widget)
        self.resize(920, 520)

    def _add_row(self, row: int, submission: Submission, test_sets: list[str]) -> None:
        entry, place = submission.entry, len(test_sets) - 1 if submission.test_set is None else submission.test_set
        for column, text in ((FILE, submission.path.name), (TEAM, entry.team), (TRACK, entry.track)):
            self.table.setItem(row, column, item := QTableWidgetItem(text))
            if column == FILE or not submission.name:
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setToolTip(theme.plain_tooltip(str(submission.path)))
        boxes = (
            choice_box(test_sets, place),
            choice_box([role.capitalize() for role in Role], list(Role).index(entry.role)),
        )
        boxes[1].setEnabled(bool(submission.name))
        boxes[1].activated.connect(lambda: self._pass_on(row))
        self._boxes.append(boxes)
        for column, box in zip((TEST_SET, ROLE), boxes, strict=True):
            self.table.setCellWidget(row, column, box)

    def _text(self, row: int, column: int) -> str:
        item = self.table.item(row, column)
        return item.text().strip() if item else ""

    def _pass_on(self, row: int) -> None:
        """To the other files of the same run."""
        self.table.blockSignals(True)
        for other, each in enumerate(self._submissions):
            if other != row and each.name == self._submissions[row].name:
                self._boxes[other][1].setCurrentIndex(self._boxes[row][1].currentIndex())
                for column in (TEAM, TRACK):
                    self.table.setItem(other, column, QTableWidgetItem(self._text(row, column)))
        self.table.blockSignals(False)

    def chosen(self) -> list[Submission]:
        return [
            Submission(
                each.path,
                test_set.currentIndex() if test_set.currentIndex() < test_set.count() - 1 else None,
                each.name,
                Entry(
                    self._text(row, TEAM) or each.entry.team, self._text(row, TRACK), list(Role)[role.currentIndex()]
                ),
            )
            for row, (each, (test_set, role)) in enumerate(zip(self._submissions, self._boxes, strict=True))
        ]
