from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSizePolicy, QToolBar, QWidget

from .command import Actions
from .selection import Selection
from .widgets import literal

_GROUPS = (
    ("open", "save", "undo", "redo"),
    ("overlay", "labels"),
    ("show_all", "show_errors", "show_avoided", "show_differences"),
)


class Toolbar(QToolBar):
    def __init__(self, selection: Selection, actions: Actions, search_box: QWidget) -> None:
        super().__init__("Toolbar", movable=False, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._selection = selection
        self._actions = actions
        for group in _GROUPS:
            self.addActions([actions[name] for name in group])
            self.addSeparator()
        self.system = QComboBox(placeholderText="No system", minimumContentsLength=18)
        self.system.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.system.setAccessibleName("System")
        self.system.setToolTip(f"The system drawn over the text ({actions.key_text('next_system')})")
        self.system.activated.connect(self._choose)
        self.addWidget(self.system)
        self.addAction(actions["compare"])
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self.addWidget(search_box)
        selection.view_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run, rival, runs = self._selection.run, self._selection.rival, self._selection.runs
        self.system.clear()
        self.system.setPlaceholderText("Systems are hidden" if self._selection.is_blind else "No system")
        self.system.addItems([each.name for each in runs])
        self.system.setCurrentIndex(runs.index(run) if run else -1)
        self.system.setEnabled(bool(runs))
        name = self.fontMetrics().elidedText(rival.name, Qt.TextElideMode.ElideRight, 110) if rival else ""
        self._actions["compare"].setIconText(f"Beside {literal(name)}" if rival else "Compare with…")

    def _choose(self, row: int) -> None:
        self._selection.choose_run(self._selection.project.runs[row])
