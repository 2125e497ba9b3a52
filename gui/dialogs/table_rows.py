"""Which rows the score table has, and how they are grouped. Every change shows at once."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...core.reports.table_view import Grouping, NameFilter
from ..state.leaderboard import LeaderboardState
from ..widgets import ElidedLabel, button, label

GROUPINGS = {
    Grouping.BENCHMARK: "Group by benchmark",
    Grouping.SYSTEM: "Group by system",
    Grouping.NONE: "No groups",
    Grouping.MATRIX: "Systems against benchmarks",
}


class NameList(QWidget):
    def __init__(
        self, title: str, names: Iterable[str], chosen: NameFilter, changed: Callable[[NameFilter], None]
    ) -> None:
        super().__init__()
        self._filter, self._changed = chosen, changed
        self.pattern = QLineEdit(chosen.pattern, placeholderText="Regular expression", clearButtonEnabled=True)
        self.pattern.setAccessibleName(f"{title} whose names match")
        self.fault = ElidedLabel("What is wrong with the expression")
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self._items = [QListWidgetItem(name, self.list) for name in sorted(set(names), key=str.casefold)]
        for item in self._items:
            item.setCheckState(Qt.CheckState.Unchecked if item.text() in chosen.hidden else Qt.CheckState.Checked)
        heading = QHBoxLayout()
        heading.addWidget(label(title, "heading"), 1)
        heading.addWidget(button("All", lambda: self._tick_all(Qt.CheckState.Checked)))
        heading.addWidget(button("None", lambda: self._tick_all(Qt.CheckState.Unchecked)))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(heading)
        for each in (self.pattern, self.fault, self.list):
            layout.addWidget(each)
        self.pattern.textChanged.connect(self._apply)
        self.list.itemChanged.connect(self._apply)
        self._show_matches()

    def _tick_all(self, state: Qt.CheckState) -> None:
        self.list.blockSignals(True)
        for item in self._items:
            item.setCheckState(state)
        self.list.blockSignals(False)
        self._apply()

    def _apply(self) -> None:
        hidden = frozenset(item.text() for item in self._items if item.checkState() is Qt.CheckState.Unchecked)
        self._filter = replace(self._filter, pattern=self.pattern.text(), hidden=hidden)
        self._show_matches()
        self._changed(self._filter)

    def _show_matches(self) -> None:
        self.fault.set_text(f"Not used: {self._filter.fault}", is_warning=True)
        self.fault.setVisible(bool(self._filter.fault))
        for item in self._items:
            item.setHidden(not self._filter.matches(item.text()))


class RowsDialog(QDialog):
    def __init__(self, leaderboard: LeaderboardState, parent: QWidget) -> None:
        super().__init__(parent, modal=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Rows of the score table")
        view, projects = leaderboard.view, leaderboard.session.projects
        names = (run.name for project in projects for run in project.runs)
        self.systems = NameList("Systems", names, view.systems, lambda chosen: leaderboard.set_view(systems=chosen))
        self.benchmarks = NameList(
            "Benchmarks",
            (each.name for each in projects),
            view.benchmarks,
            lambda f: leaderboard.set_view(benchmarks=f),
        )
        self.grouping = QComboBox()
        self.grouping.setAccessibleName("Grouping")
        self.grouping.addItems(list(GROUPINGS.values()))
        self.grouping.setCurrentIndex(list(GROUPINGS).index(view.grouping))
        self.grouping.currentIndexChanged.connect(lambda place: leaderboard.set_view(grouping=list(GROUPINGS)[place]))
        self.deprecated = QCheckBox("Hide names with “deprecated”")
        self.deprecated.setChecked(view.hides_deprecated)
        self.deprecated.toggled.connect(lambda is_on: leaderboard.set_view(hides_deprecated=is_on))
        self.common = QCheckBox("Score only the documents that all shown systems answer")
        self.common.setChecked(view.common_only)
        self.common.toggled.connect(lambda is_on: leaderboard.set_view(common_only=is_on))
        close = button("Close", self.accept)
        close.setDefault(True)
        lists, footer, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        lists.addWidget(self.systems)
        lists.addWidget(self.benchmarks)
        footer.addWidget(self.grouping)
        footer.addStretch()
        footer.addWidget(close)
        layout.addLayout(lists)
        layout.addWidget(self.deprecated)
        layout.addWidget(self.common)
        layout.addLayout(footer)
        for each in (self.benchmarks, self.grouping):
            each.setVisible(len(projects) > 1)
        self.systems.pattern.setFocus()
        self.resize(600 if len(projects) > 1 else 420, 380)
